package dev.molt.internal.reload.agent;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.rewrite.PlainRewriter;
import dev.molt.internal.reload.runtime.PatchGate;
import java.lang.instrument.ClassDefinition;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a plain program's threads away from the static fields that a static block fills. A commit empties those fields
 * while it runs the block again, so a thread that read one meanwhile would find a table without its entries.
 */
public final class StaticUsers {
    private static final long LONGEST_NANOS = 2_000_000_000L;
    private static final long POLL_NANOS = 2_000_000;

    private final Generation generation;
    private final Redefiner redefiner;

    public StaticUsers(Generation generation, Redefiner redefiner) {
        this.generation = generation;
        this.redefiner = redefiner;
    }

    /**
     * Keeps other threads from using these static fields until the commit ends. It makes the classes that use them wait
     * at the {@link PatchGate}, and returns once no thread is inside a method that uses one. Throws {@link SaveWaits}
     * if a thread stays in such a method.
     */
    public void hold(List<Field> fields) {
        Map<String, Field> users = gateUsersOf(fields);
        long end = System.nanoTime() + LONGEST_NANOS;
        for (Optional<SaveWaits> use = runningUse(users); use.isPresent(); use = runningUse(users)) {
            if (System.nanoTime() - end > 0) {
                throw use.get();
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    /**
     * Redefines the classes that use any of the fields, so that their methods wait at the {@link PatchGate}. Returns a
     * map from each method that uses one, written as {@code game.Shop.price}, to a field that it uses.
     */
    private Map<String, Field> gateUsersOf(List<Field> fields) {
        // Code may name an inherited field by a subclass.
        Set<String> owners = fields.stream()
                .map(field -> ScriptLoader.internalName(field.getDeclaringClass()))
                .distinct()
                .flatMap(owner -> generation.program().family(owner).stream())
                .collect(Collectors.toSet());
        Map<String, Field> users = new HashMap<>();
        List<ClassDefinition> gated = new ArrayList<>();
        for (ScriptLoader loader : generation.loaders()) {
            for (LoadedFile file : loader.files()) {
                if (owners.stream()
                        .anyMatch(owner -> file.classNames().contains(owner)
                                || file.unit().file().mentions(owner))) {
                    file.code().classes().forEach((name, bytes) -> {
                        ClassNode type = ClassFiles.read(bytes);
                        Map<String, Field> own = gateUsesIn(type, fields, owners);
                        users.putAll(own);
                        if (!own.isEmpty()) {
                            gated.add(new ClassDefinition(
                                    loader.load(name), loader.fitted(file, ClassFiles.write(type))));
                        }
                    });
                }
            }
        }
        redefiner.redefine(gated);
        return users;
    }

    /**
     * Inserts a check of the {@link PatchGate} before each use of the fields in this class, and returns the methods
     * that have such a use. If a commit runs a static block again and aborts it for holding up other threads too long,
     * the check ends the block before it can write to the program's live values.
     */
    private static Map<String, Field> gateUsesIn(ClassNode type, List<Field> fields, Set<String> owners) {
        Map<String, Field> users = new HashMap<>();
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                fields.stream()
                        .filter(field -> uses(instruction, field, owners))
                        .forEach(field -> {
                            users.put(type.name.replace('/', '.') + "." + method.name, field);
                            method.instructions.insertBefore(instruction, PlainRewriter.askingGate(method.name));
                        });
            }
        }
        return users;
    }

    /**
     * Whether the instruction reads or writes that static field. For a field that a patch has added, such an
     * instruction is an {@code invokedynamic} with the field's name.
     */
    private static boolean uses(AbstractInsnNode instruction, Field field, Set<String> owners) {
        return instruction instanceof FieldInsnNode use
                        && (use.getOpcode() == Opcodes.GETSTATIC || use.getOpcode() == Opcodes.PUTSTATIC)
                        && use.name.equals(field.getName())
                        && owners.contains(use.owner)
                || instruction instanceof InvokeDynamicInsnNode linked && linked.name.equals(field.getName());
    }

    private static Optional<SaveWaits> runningUse(Map<String, Field> users) {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(each -> each.getKey() != Thread.currentThread() && !PatchGate.holds(each.getValue()))
                .flatMap(each -> Arrays.stream(each.getValue())
                        .flatMap(frame -> Optional.ofNullable(
                                users.get(frame.getClassName() + "." + frame.getMethodName()))
                                .map(field -> new SaveWaits(
                                        field,
                                        "a static block must fill '" + field.getName() + "' again, and the thread '"
                                                + each.getKey().getName() + "' stays in " + frame.getMethodName()
                                                + ", which uses it"))
                                .stream()))
                .findFirst();
    }
}
