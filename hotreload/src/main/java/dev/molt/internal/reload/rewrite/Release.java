package dev.molt.internal.reload.rewrite;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Removes debug data for a release build. That is the only change made to the classes of a built game. */
public final class Release {
    private Release() {}

    /** Drops the local-variable tables. Line numbers stay, for stack traces. */
    public static byte[] withoutLocals(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        dropLocals(type);
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    static void dropLocals(ClassNode type) {
        type.methods.forEach(method -> method.localVariables = null);
    }
}
