package dev.molt.internal.reload.shape;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Questions about a member's access flags. */
public final class Access {
    private Access() {}

    public static boolean isStatic(int access) {
        return (access & Opcodes.ACC_STATIC) != 0;
    }

    public static boolean isPrivate(int access) {
        return (access & Opcodes.ACC_PRIVATE) != 0;
    }

    public static boolean isAbstract(int access) {
        return (access & Opcodes.ACC_ABSTRACT) != 0;
    }

    /**
     * Whether a method with these flags can override or be overridden. Null stands for a missing method, and gives
     * false.
     */
    public static boolean isVirtual(@Nullable Integer access) {
        return access != null && (access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0;
    }

    public static boolean isPackagePrivate(int access) {
        return visibility(access) == 1;
    }

    /**
     * Whether all code that may use a member with the flags {@code wanted} may use one with the flags {@code given}.
     */
    public static boolean isAsVisible(int given, int wanted) {
        return visibility(given) >= visibility(wanted);
    }

    /**
     * Whether code that was compiled for a field with the flags {@code wanted} can use one with the flags
     * {@code given}.
     */
    public static boolean servesAsField(int given, int wanted) {
        // A static field's "final" does not matter. Molt removes that modifier when it loads the class, except from
        // constants, and no code assigns those.
        int forbids = isStatic(wanted) ? 0 : given & ~wanted & Opcodes.ACC_FINAL;
        return isAsVisible(given, wanted) && forbids == 0 && (wanted & ~given & Opcodes.ACC_VOLATILE) == 0;
    }

    private static int visibility(int access) {
        if ((access & Opcodes.ACC_PUBLIC) != 0) {
            return 3;
        }
        return (access & Opcodes.ACC_PROTECTED) != 0 ? 2 : isPrivate(access) ? 0 : 1;
    }
}
