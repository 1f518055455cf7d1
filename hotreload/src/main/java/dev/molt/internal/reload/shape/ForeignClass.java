package dev.molt.internal.reload.shape;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What patching needs to know of a class of the JDK, a library or the engine.
 *
 * @param members the access flags of its own fields and methods, by name and descriptor
 * @param overridable the access flags of the methods that a subclass may override, from this class and its superclasses
 *     but not from interfaces
 */
public record ForeignClass(Map<String, Integer> members, Map<String, Integer> overridable) {
    private static final ClassValue<ForeignClass> BY_CLASS = new ClassValue<>() {
        @Override
        protected ForeignClass computeValue(Class<?> type) {
            try {
                return read(type);
            } catch (LinkageError optionalDependency) {
                return new ForeignClass(Map.of(), Map.of());
            }
        }
    };

    /** The classes whose members this thread is listing by reflection. */
    private static final ThreadLocal<Set<Class<?>>> READING = ThreadLocal.withInitial(HashSet::new);

    public static ForeignClass of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    private static ForeignClass read(Class<?> type) {
        Map<String, Integer> members = membersOf(type);
        Map<String, Integer> overridable =
                new TreeMap<>(type.getSuperclass() == null ? Map.of() : of(type.getSuperclass()).overridable);
        members.forEach((member, access) -> {
            if (member.indexOf('(') > 0
                    && Access.isVirtual(access)
                    && !Access.isPackagePrivate(access)
                    && (access & Opcodes.ACC_SYNTHETIC) == 0) {
                // Leave out finalize. Script classes get a generated override of each method listed here, and the
                // garbage collector must track every object of a class that overrides finalize.
                boolean open =
                        (access & (Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT)) == 0 && !member.equals("finalize()V");
                overridable.compute(
                        member,
                        (unused, inherited) -> open
                                ? access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) | Opcodes.ACC_SYNTHETIC
                                : null);
            }
        });
        return new ForeignClass(members, overridable);
    }

    private static Map<String, Integer> membersOf(Class<?> type) {
        Map<String, Integer> members = new HashMap<>();
        if (!READING.get().add(type)) {
            // This is a recursive call, so read the class file instead of using reflection again. Reflection loads the
            // types in the class's signatures. In a plain program one may be a subclass, and to load that, Molt asks
            // for this class's members.
            members.putAll(ClassFiles.members(ClassFiles.readDeclarations(ClassFiles.bytesOf(type))));
            members.keySet().removeIf(member -> member.startsWith("<"));
            return members;
        }
        try {
            for (Method method : type.getDeclaredMethods()) {
                members.put(method.getName() + Type.getMethodDescriptor(method), method.getModifiers());
            }
            for (Field field : type.getDeclaredFields()) {
                members.put(field.getName() + field.getType().descriptorString(), field.getModifiers());
            }
            return members;
        } finally {
            READING.get().remove(type);
        }
    }
}
