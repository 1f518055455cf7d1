package dev.molt.internal.reload.rewrite;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Copies the parts of a static initializer into methods of their own, so that a reload can run an edited part again.
 */
final class SetUpCopies {
    private static final int ACCESS = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

    private SetUpCopies() {}

    /**
     * Adds a method for the class's static blocks, and one for each enum constant. Call it before the static
     * initializer is rewritten. An interface gets none: it has no blocks, and its fields cannot be assigned again.
     */
    static void addTo(ClassNode type, Collection<InitializerFinder.Found> initializers) {
        MethodNode original = ClassFiles.method(type, "<clinit>", "()V");
        if (original == null || (type.access & Opcodes.ACC_INTERFACE) != 0) {
            return;
        }
        StaticBlocks.InitializerSplit parts = StaticBlocks.partsOf(type, initializers);
        if (parts.hasBlocks()) {
            MethodNode blocks =
                    copy(original, parts.blocks(), new MethodNode(ACCESS, StaticBlocks.METHOD, "()V", null, null));
            blocks.visitInsn(Opcodes.RETURN);
            type.methods.add(blocks);
        }
        parts.constants().forEach((name, code) -> {
            if ((requireNonNull(ClassFiles.field(type, name)).access & Opcodes.ACC_ENUM) != 0) {
                MethodNode constant = copy(
                        original,
                        new HashSet<>(code),
                        new MethodNode(ACCESS, Initializer.METHOD_PREFIX + name, "()Ljava/lang/Object;", null, null));
                constant.visitInsn(Opcodes.ARETURN);
                type.methods.add(constant);
            }
        });
    }

    /**
     * Whether the try block covers any instruction of {@code part}. One that does not must be left out of the copy,
     * because the JVM rejects an empty try block. That happens if the block held only a field's initializer.
     */
    private static boolean guardsAny(TryCatchBlockNode block, Set<AbstractInsnNode> part) {
        for (AbstractInsnNode each = block.start; each != block.end; each = each.getNext()) {
            if (each.getOpcode() >= 0 && part.contains(each)) {
                return true;
            }
        }
        return false;
    }

    private static MethodNode copy(MethodNode original, Set<AbstractInsnNode> part, MethodNode copy) {
        Map<LabelNode, LabelNode> labels = new HashMap<>() {
            @Override
            public LabelNode get(Object label) {
                return computeIfAbsent((LabelNode) label, unused -> new LabelNode());
            }
        };
        AbstractInsnNode lastFrame = null;
        for (AbstractInsnNode instruction : original.instructions) {
            if (part.contains(instruction)) {
                // Two stack map frames cannot stand at one offset. If the code between them was left out, keep only the
                // later one.
                if (instruction instanceof FrameNode && lastFrame != null) {
                    copy.instructions.remove(lastFrame);
                }
                copy.instructions.add(instruction.clone(labels));
                lastFrame = instruction instanceof FrameNode
                        ? copy.instructions.getLast()
                        : instruction.getOpcode() < 0 ? lastFrame : null;
            }
        }
        for (TryCatchBlockNode block : original.tryCatchBlocks) {
            if (part.contains(block.handler) && guardsAny(block, part)) {
                copy.tryCatchBlocks.add(new TryCatchBlockNode(
                        labels.get(block.start), labels.get(block.end), labels.get(block.handler), block.type));
            }
        }
        return copy;
    }
}
