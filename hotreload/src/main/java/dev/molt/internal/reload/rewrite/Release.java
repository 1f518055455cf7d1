package dev.molt.internal.reload.rewrite;

import dev.molt.internal.core.shipped.ScriptExit;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Prepares a class for a built game. */
public final class Release {
    private Release() {}

    /**
     * Returns the class with its calls of {@code System.exit} and the like redirected to {@link ScriptExit}, and
     * without its local-variable tables. Line numbers stay, for stack traces.
     */
    public static byte[] forShipping(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        dropLocals(type);
        type.methods.forEach(method -> GuardRewriter.redirectExits(method, Type.getInternalName(ScriptExit.class)));
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    static void dropLocals(ClassNode type) {
        type.methods.forEach(method -> method.localVariables = null);
    }
}
