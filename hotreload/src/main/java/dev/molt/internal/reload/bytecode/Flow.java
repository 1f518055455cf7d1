package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** One method's operand stack before each instruction, and which instruction put each value there. */
final class Flow {
    final AbstractInsnNode[] code;

    private final MethodNode method;
    private final @Nullable Frame<SourceValue>[] frames;

    Flow(ClassNode owner, MethodNode method) {
        this.method = method;
        code = method.instructions.toArray();
        try {
            frames = new Analyzer<>(new SourceInterpreter()).analyze(owner.name, method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(
                    "The compiler's code for " + owner.name + "." + method.name + " is unsound", e);
        }
    }

    int indexOf(AbstractInsnNode instruction) {
        return method.instructions.indexOf(instruction);
    }

    /** The number of values on the stack before that instruction; -1 in dead code. */
    int height(int index) {
        Frame<SourceValue> frame = index < frames.length ? frames[index] : null;
        return frame == null ? -1 : frame.getStackSize();
    }

    /**
     * The instruction that produced the value at that stack position, ignoring copies and casts. Returns null if that
     * depends on the branch taken.
     */
    @Nullable
    AbstractInsnNode source(int index, int position) {
        Frame<SourceValue> frame = frames[index];
        if (frame == null || position < 0 || frame.getStack(position).insns.size() != 1) {
            return null;
        }
        AbstractInsnNode source = frame.getStack(position).insns.iterator().next();
        boolean copies = source.getOpcode() == Opcodes.DUP
                || source.getOpcode() == Opcodes.CHECKCAST
                || source instanceof MethodInsnNode call
                        && call.name.equals("requireNonNull")
                        && call.desc.startsWith("(Ljava/lang/Object;)");
        return copies ? source(indexOf(source), height(indexOf(source)) - 1) : source;
    }

    /**
     * The {@link #source} of the value that lies so far down the stack before the instruction. The top is at depth 1.
     */
    @Nullable
    AbstractInsnNode operand(AbstractInsnNode instruction, int depth) {
        int index = indexOf(instruction);
        return source(index, height(index) - depth);
    }

    /** The instructions that may have put the value at that stack position. */
    Set<AbstractInsnNode> sources(int index, int position) {
        Frame<SourceValue> frame = frames[index];
        return frame == null || position < 0 ? Set.of() : frame.getStack(position).insns;
    }

    /**
     * Returns the store instructions whose value the local variable in that slot may hold, just before the instruction
     * at {@code index}. The set is empty for a parameter that has not been assigned.
     */
    Set<AbstractInsnNode> storesOf(int index, int slot) {
        Frame<SourceValue> frame = frames[index];
        return frame == null || slot >= frame.getLocals() ? Set.of() : frame.getLocal(slot).insns;
    }

    /** The first instruction after {@code index} that takes the value at that position off the stack, or -1. */
    int consumer(int index, int position) {
        for (int i = index + 1; i < code.length; i++) {
            if (code[i].getOpcode() == Opcodes.GOTO && indexOf(((JumpInsnNode) code[i]).label) > i) {
                i = indexOf(((JumpInsnNode) code[i]).label);
            } else if (height(i) - taken(i) <= position) {
                return height(i) < 0 ? -1 : i;
            }
        }
        return -1;
    }

    /**
     * How many stack values the instruction consumes. It covers only calls and the instructions that store, return,
     * throw or drop an object, and gives 0 for all others.
     */
    int taken(int index) {
        AbstractInsnNode instruction = code[index];
        if (instruction instanceof MethodInsnNode call) {
            return Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return Type.getArgumentCount(dynamic.desc);
        }
        return switch (instruction.getOpcode()) {
            case Opcodes.ASTORE, Opcodes.PUTSTATIC, Opcodes.ARETURN, Opcodes.POP, Opcodes.ATHROW -> 1;
            case Opcodes.PUTFIELD -> 2;
            case Opcodes.AASTORE -> 3;
            default -> 0;
        };
    }

    /** In a constructor, the index of its {@code super(...)} or {@code this(...)} call; else -1. */
    int superCall() {
        for (int i = 0; i < code.length && method.name.equals("<init>"); i++) {
            if (code[i] instanceof MethodInsnNode call
                    && call.name.equals("<init>")
                    && isThis(source(i, height(i) - taken(i)))) {
                return i;
            }
        }
        return -1;
    }

    /** The name of the local variable that an instruction loads or stores. */
    @Nullable
    String localName(VarInsnNode access) {
        // A variable's scope begins just after its first store.
        int at = indexOf(access) + (access.getOpcode() >= Opcodes.ISTORE ? 1 : 0);
        for (LocalVariableNode local :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == access.var && indexOf(local.start) <= at && at <= indexOf(local.end)) {
                return local.name;
            }
        }
        return null;
    }

    /**
     * Returns the instruction that produced each value which this instruction consumes, beginning with the receiver. An
     * entry is null if the producer depends on the branch taken.
     */
    List<@Nullable AbstractInsnNode> argumentsOf(AbstractInsnNode instruction) {
        int index = indexOf(instruction);
        List<@Nullable AbstractInsnNode> arguments = new ArrayList<>();
        for (int i = taken(index); i > 0; i--) {
            arguments.add(source(index, height(index) - i));
        }
        return arguments;
    }

    /**
     * If {@code source} loads an object from a local variable, returns the instructions that produced the values which
     * the variable may hold. Otherwise returns {@code source} itself, or nothing if it is null.
     */
    Stream<AbstractInsnNode> valuesOf(@Nullable AbstractInsnNode source) {
        return source instanceof VarInsnNode load && load.getOpcode() == Opcodes.ALOAD
                ? storesOf(indexOf(load), load.var).stream()
                        .flatMap(store -> Stream.ofNullable(source(indexOf(store), height(indexOf(store)) - 1)))
                : Stream.ofNullable(source);
    }

    boolean isLoadOf(AbstractInsnNode instruction, int slot, Set<AbstractInsnNode> stores) {
        return instruction instanceof VarInsnNode load
                && load.getOpcode() < Opcodes.ISTORE
                && load.var == slot
                && storesOf(indexOf(load), slot).equals(stores);
    }

    boolean isStoreIntoThis(FieldInsnNode store) {
        AbstractInsnNode receiver = operand(store, 2);
        // In a chained assignment such as "a = b = 1", the compiler copies the value below b's receiver. That
        // instruction then appears as the receiver's source, so look at what it found on the stack.
        boolean wasMoved =
                receiver != null && (receiver.getOpcode() == Opcodes.DUP_X1 || receiver.getOpcode() == Opcodes.DUP2_X1);
        return isThis(receiver != null && wasMoved ? operand(receiver, 2) : receiver);
    }

    boolean holdsThis(int slot) {
        return slot == 0 && (method.access & Opcodes.ACC_STATIC) == 0;
    }

    boolean isParameter(int slot) {
        return slot < (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - (holdsThis(0) ? 0 : 1);
    }

    /** Whether the slot holds a parameter or a variable at that instruction. */
    boolean isLive(int slot, int index) {
        return isParameter(slot)
                || Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of()).stream()
                        .anyMatch(local ->
                                local.index == slot && indexOf(local.start) <= index && index < indexOf(local.end));
    }

    boolean hasHandlerIn(int start, int end) {
        return method.tryCatchBlocks.stream()
                .anyMatch(block -> start <= indexOf(block.handler) && indexOf(block.handler) < end);
    }

    int line(int index) {
        for (int i = index; i >= 0; i--) {
            if (code[i] instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 1;
    }

    static boolean isThis(@Nullable AbstractInsnNode instruction) {
        return instruction instanceof VarInsnNode load && load.getOpcode() == Opcodes.ALOAD && load.var == 0;
    }
}
