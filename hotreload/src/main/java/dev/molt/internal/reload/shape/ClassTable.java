package dev.molt.internal.reload.shape;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Where each member of a patched class lives. A member is given by its name and descriptor, such as {@code update(F)V}.
 *
 * @param loaded the access flags of the members that the JVM has, including the {@link Spares#passThroughs}
 * @param fields where each field of the source is stored
 * @param companions the companion of each method that was ever moved to one, by {@link #staticForm}. A method never
 *     moves back, as live method references would go on calling the companion
 * @param dispatchers the loaded methods that choose what to run by their receiver's class, because the JVM knows
 *     nothing of added overrides
 * @param isOutsideNest whether it is a nested class that a patch has added. The JVM gives such a class no access to its
 *     outer class's private members
 */
public record ClassTable(
        String name,
        Map<String, Integer> loaded,
        Map<String, FieldHome> fields,
        Map<String, String> companions,
        Set<String> dispatchers,
        boolean isOutsideNest) {

    /** The table of a class as it is first loaded. */
    public static ClassTable of(ClassNode type, Map<String, Integer> passThroughs, boolean isOutsideNest) {
        ClassTable table = new ClassTable(
                type.name,
                new HashMap<>(passThroughs),
                new HashMap<>(),
                new HashMap<>(),
                new HashSet<>(),
                isOutsideNest);
        table.loaded.putAll(ClassFiles.members(type));
        type.fields.forEach(field -> table.fields.put(field.name + field.desc, FieldHome.of(field, 0)));
        return table;
    }

    /**
     * Copies the table for the next patch to fill in, with no fields yet. The table of a finished patch never changes.
     */
    public ClassTable draft() {
        return new ClassTable(
                name, loaded, new HashMap<>(), new HashMap<>(companions), new HashSet<>(dispatchers), isOutsideNest);
    }

    /**
     * The method's name and descriptor in a companion, where it is static and takes {@code this} as its first
     * parameter. For example, {@code hit(I)V} of {@code Door} becomes {@code hit(LDoor;I)V}.
     */
    public String staticForm(String member, int access) {
        return Access.isStatic(access) ? member : member.replace("(", "(L" + name + ";");
    }

    /** The name of the companion class that holds the method's code, or null if the code is in the class itself. */
    public @Nullable String companionOf(String member, int access) {
        return companions.isEmpty() ? null : companions.get(staticForm(member, access));
    }

    /**
     * Whether the loaded class has that method with modifiers that fit the source's, so that a patch can put the new
     * code into it. A method that was loaded as private, for example, cannot hold a public one.
     */
    public boolean hasRoomFor(String member, int access) {
        int mustAgree = Opcodes.ACC_STATIC
                | Opcodes.ACC_PRIVATE
                | Opcodes.ACC_ABSTRACT
                | Opcodes.ACC_NATIVE
                | Opcodes.ACC_SYNCHRONIZED;
        Integer slot = loaded.get(member);
        return slot != null
                && ((slot ^ access) & mustAgree) == 0
                && Access.isAsVisible(slot, access)
                && !dispatchers.contains(member);
    }

    /**
     * Whether the loaded class itself has all the given members as the source declares them, so that none was added,
     * moved or renamed by a patch. {@code members} maps each name and descriptor to its access flags.
     */
    public boolean hasAllInPlace(Map<String, Integer> members) {
        return members.entrySet().stream()
                .filter(member -> (member.getValue() & Opcodes.ACC_SYNTHETIC) == 0)
                .allMatch(member -> {
                    FieldHome home = fields.get(member.getKey());
                    return home == null
                            ? isInPlace(member.getKey(), member.getValue())
                            : !home.isInCells()
                                    && member.getKey().equals(home.name() + home.descriptor())
                                    && Access.servesAsField(
                                            requireNonNull(loaded.get(member.getKey())), member.getValue());
                });
    }

    /**
     * Whether the loaded class itself has this method or constructor with its current code. The loaded modifiers may
     * differ from the source's.
     */
    public boolean isInPlace(String member, int access) {
        return hasRoomFor(member, access) && companionOf(member, access) == null;
    }
}
