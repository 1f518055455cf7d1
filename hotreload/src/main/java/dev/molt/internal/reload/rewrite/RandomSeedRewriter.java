package dev.molt.internal.reload.rewrite;

import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a seed to each {@code new Random()} in a script, so that a rewound game gets the same random numbers again. */
final class RandomSeedRewriter {
    private static final Set<String> GENERATORS = Set.of("java/util/Random", "java/util/SplittableRandom");

    private RandomSeedRewriter() {}

    static void seedGenerators(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call
                        && GENERATORS.contains(call.owner)
                        && call.name.equals("<init>")
                        && call.desc.equals("()V")) {
                    method.instructions.insertBefore(call, new LdcInsnNode(Type.getObjectType(type.name)));
                    method.instructions.insertBefore(call, RuntimeCalls.call("seed", "(Ljava/lang/Class;)J"));
                    call.desc = "(J)V";
                }
            }
        }
    }
}
