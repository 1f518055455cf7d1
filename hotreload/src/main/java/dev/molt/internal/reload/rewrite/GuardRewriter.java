package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.runtime.Checkpoint;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Adds the watchdog's checks wherever a script could loop for ever, and redirects calls of {@code System.exit}. */
final class GuardRewriter {

    private GuardRewriter() {}

    /**
     * Inserts a call of {@link Checkpoint#check} at the method's entry, before each backward jump and at the start of
     * each catch block. The last ensures that a script cannot catch the time limit's exception and carry on.
     */
    static void addChecks(MethodNode method) {
        InsnList code = method.instructions;
        if (code.size() == 0) {
            return;
        }
        Set<AbstractInsnNode> checked = new LinkedHashSet<>();
        Set<LabelNode> behind = new HashSet<>();
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof LabelNode label) {
                behind.add(label);
            } else if (InitializerFinder.targetsOf(instruction).stream().anyMatch(behind::contains)) {
                checked.add(instruction);
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            // Add no check to handlers without an exception type, which are those of finally and synchronized. They
            // always rethrow. A synchronized block's handler also covers itself, so a check there would loop for ever.
            if (block.type != null) {
                AbstractInsnNode first = block.handler;
                while (first.getOpcode() < 0) {
                    first = first.getNext();
                }
                checked.add(first);
            }
        }
        checked.forEach(instruction -> code.insertBefore(instruction, check()));
        code.insert(check());
    }

    /**
     * Sends {@code System.exit}, {@code Runtime.exit} and {@code Runtime.halt} to the static methods of those names in
     * {@code owner}.
     */
    static void redirectExits(MethodNode method, String owner) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && isExit(call.owner, call.name)) {
                method.instructions.set(
                        call, new MethodInsnNode(Opcodes.INVOKESTATIC, owner, call.name, exitDescriptor(call.owner)));
            } else if (instruction instanceof InvokeDynamicInsnNode dynamic
                    && dynamic.bsmArgs.length > 1
                    && dynamic.bsmArgs[1] instanceof Handle target
                    && isExit(target.getOwner(), target.getName())) {
                dynamic.bsmArgs[1] = new Handle(
                        Opcodes.H_INVOKESTATIC, owner, target.getName(), exitDescriptor(target.getOwner()), false);
            }
        }
    }

    private static boolean isExit(String owner, String name) {
        return (owner.equals("java/lang/System") || owner.equals("java/lang/Runtime"))
                && (name.equals("exit") || name.equals("halt"));
    }

    private static String exitDescriptor(String owner) {
        return owner.equals("java/lang/System") ? "(I)V" : "(Ljava/lang/Runtime;I)V";
    }

    private static AbstractInsnNode check() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(Checkpoint.class), "check", "()V");
    }
}
