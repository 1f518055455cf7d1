package dev.molt.internal.reload.shape;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What patching needs to know of a class of the JDK, a library or the engine.
 *
 * @param members the access flags of its own fields and methods, by name and descriptor
 * @param overridable those of the methods that a subclass inherits from classes, and may override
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

    public static ForeignClass of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    private static ForeignClass read(Class<?> type) {
        Map<String, Integer> members = new HashMap<>();
        Map<String, Integer> overridable =
                new TreeMap<>(type.getSuperclass() == null ? Map.of() : of(type.getSuperclass()).overridable);
        for (Method method : type.getDeclaredMethods()) {
            String member = method.getName() + Type.getMethodDescriptor(method);
            int access = method.getModifiers();
            members.put(member, access);
            if (Access.isVirtual(access) && !Access.isPackagePrivate(access) && !method.isSynthetic()) {
                // Never pass finalize through, as the garbage collector tracks each object of a class that overrides
                // it.
                boolean open =
                        (access & (Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT)) == 0 && !member.equals("finalize()V");
                overridable.compute(
                        member,
                        (unused, inherited) -> open
                                ? access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) | Opcodes.ACC_SYNTHETIC
                                : null);
            }
        }
        for (Field field : type.getDeclaredFields()) {
            members.put(field.getName() + field.getType().descriptorString(), field.getModifiers());
        }
        return new ForeignClass(members, overridable);
    }
}
