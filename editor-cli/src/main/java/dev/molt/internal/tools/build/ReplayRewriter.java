package dev.molt.internal.tools.build;

import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.script.ScriptStatics;
import dev.molt.internal.reload.rewrite.ChanceRewriter;
import dev.molt.internal.reload.rewrite.ColliderRewriter;
import dev.molt.internal.reload.rewrite.HashRewriter;
import dev.molt.internal.reload.rewrite.VectorRewriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a script's class for a built game or a test, so that its clock, random numbers and hash codes can be
 * recorded and replayed, as they can under hot reloading.
 */
final class ReplayRewriter {
    private static final String RUNTIME = Type.getInternalName(ScriptChance.class);

    private ReplayRewriter() {}

    /**
     * Rewrites the class in place. Returns true if that added members to it, which changes its default
     * {@code serialVersionUID}.
     */
    static boolean rewrite(ClassNode type, GameClasses classes) {
        ChanceRewriter.rewrite(type);
        for (MethodNode method : type.methods) {
            ColliderRewriter.rewrite(method);
            HashRewriter.reportClones(method, RUNTIME);
            HashRewriter.hashConstantsByName(method);
            HashRewriter.hashForeignKeysByName(method, name -> !classes.has(name));
            if (method.name.equals("<clinit>") || method.name.equals(ScriptStatics.INITIALIZER)) {
                reportInitialization(type, method);
            }
        }
        VectorRewriter.bridgeReferences(type);
        VectorRewriter.reportWrites(type, classes::has);
        return HashRewriter.addHashField(type);
    }

    private static void reportInitialization(ClassNode type, MethodNode initializer) {
        for (AbstractInsnNode instruction : initializer.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                initializer.instructions.insertBefore(
                        instruction, new MethodInsnNode(Opcodes.INVOKESTATIC, RUNTIME, "endInitializer", "()V"));
            }
        }
        initializer.instructions.insert(
                new MethodInsnNode(Opcodes.INVOKESTATIC, RUNTIME, "beginInitializer", "(Ljava/lang/Class;)V"));
        initializer.instructions.insert(new LdcInsnNode(Type.getObjectType(type.name)));
    }
}
