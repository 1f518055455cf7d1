package dev.molt.internal.reload.coroutine;

import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds out whether an instruction runs while a lock is held. It looks for an exception handler around the instruction
 * that releases a lock, as {@code synchronized} and {@code finally} blocks have.
 */
final class HeldLocks {
    /** A handler that releases a lock does so among its first few instructions. */
    private static final int LOOK_AHEAD = 6;

    private HeldLocks() {}

    /** Whether the instruction is synchronized, or in a {@code try} whose {@code finally} unlocks a {@code Lock}. */
    static boolean at(MethodNode method, AbstractInsnNode instruction) {
        InsnList code = method.instructions;
        int index = code.indexOf(instruction);
        return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0
                || method.tryCatchBlocks.stream()
                        .anyMatch(block -> block.type == null
                                && code.indexOf(block.start) <= index
                                && index < code.indexOf(block.end)
                                && releases(block.handler));
    }

    private static boolean releases(LabelNode handler) {
        return Stream.<AbstractInsnNode>iterate(handler, Objects::nonNull, AbstractInsnNode::getNext)
                .filter(each -> each.getOpcode() >= 0)
                .limit(LOOK_AHEAD)
                .takeWhile(each -> each.getOpcode() != Opcodes.MONITORENTER && each.getOpcode() != Opcodes.ATHROW)
                .anyMatch(each -> each.getOpcode() == Opcodes.MONITOREXIT
                        || each instanceof MethodInsnNode call
                                && call.owner.startsWith("java/util/concurrent/locks/")
                                && call.name.startsWith("unlock"));
    }
}
