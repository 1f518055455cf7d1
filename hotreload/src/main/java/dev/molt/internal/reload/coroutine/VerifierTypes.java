package dev.molt.internal.reload.coroutine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The types of one method's variables and operands before each instruction, in the notation of ASM's
 * {@link AnalyzerAdapter}: a {@code long} or {@code double} takes two entries, and an object that is not constructed
 * yet is the label of its {@code new}. They follow from the compiler's stack map frames, so no class has to be loaded.
 */
final class VerifierTypes {
    private record State(List<Object> locals, List<Object> stack) {}

    private final MethodNode method;
    private final @Nullable State[] states;
    private final Map<Object, AbstractInsnNode> allocations = new HashMap<>();

    /** Works out the types at each instruction. ASM must have read the method with {@code EXPAND_FRAMES}. */
    VerifierTypes(ClassNode type, MethodNode method) {
        this.method = method;
        AbstractInsnNode[] code = method.instructions.toArray();
        states = new State[code.length];
        AnalyzerAdapter adapter = new AnalyzerAdapter(type.name, method.access, method.name, method.desc, null);
        for (int i = 0; i < code.length; i++) {
            if (code[i].getOpcode() >= 0 && adapter.locals != null) {
                widenToDeclared(adapter.locals, i);
                states[i] = new State(List.copyOf(adapter.locals), List.copyOf(adapter.stack));
            }
            code[i].accept(adapter);
            if (code[i].getOpcode() == Opcodes.NEW && adapter.stack != null) {
                allocations.put(adapter.stack.get(adapter.stack.size() - 1), code[i]);
            }
        }
    }

    /**
     * Whether the instruction at that index can be executed. Labels, line numbers, stack map frames and dead code
     * cannot.
     */
    boolean runs(int index) {
        return states[index] != null;
    }

    List<Object> locals(int index) {
        return requireNonNull(states[index]).locals;
    }

    List<Object> stack(int index) {
        return requireNonNull(states[index]).stack;
    }

    /**
     * If {@code type} is the verifier's type for an object whose constructor has not run yet, returns the {@code new}
     * instruction that allocated the object. Otherwise returns null.
     */
    @Nullable
    AbstractInsnNode allocationOf(Object type) {
        if (!(type instanceof Label label)) {
            return null;
        }
        AbstractInsnNode known = allocations.get(label);
        return known != null
                ? known
                : Arrays.stream(method.instructions.toArray())
                        .filter(each -> each instanceof LabelNode node && node.getLabel() == label)
                        .map(VerifierTypes::firstRealFrom)
                        .findFirst()
                        .orElseThrow();
    }

    /** The source's variable in that slot, or null if it is free or holds a temporary of the compiler's. */
    @Nullable
    LocalVariableNode variable(int slot, int index) {
        for (LocalVariableNode local :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == slot
                    && method.instructions.indexOf(local.start) <= index
                    && index < method.instructions.indexOf(local.end)) {
                return local;
            }
        }
        return null;
    }

    static AbstractInsnNode firstRealFrom(AbstractInsnNode node) {
        AbstractInsnNode real = node;
        while (real.getOpcode() < 0) {
            real = real.getNext();
        }
        return real;
    }

    /** Converts to the notation of a {@code FrameNode}, in which each value takes one entry. */
    static List<Object> compact(List<Object> types) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < types.size(); i += sizeOf(types.get(i))) {
            values.add(types.get(i));
        }
        return values;
    }

    static int sizeOf(Object type) {
        return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
    }

    /**
     * Gives each reference variable in {@code locals} its declared type. For {@code List<Foe> foes = new
     * ArrayList<>()}, the verifier's type is {@code ArrayList}, and this method makes it {@code List}. A resumed
     * coroutine casts the saved value to that type, so the value still fits if an edit changes the initializer's class.
     */
    private void widenToDeclared(List<Object> locals, int index) {
        for (int slot = 0; slot < locals.size(); slot++) {
            boolean isReference = locals.get(slot) instanceof String || Opcodes.NULL.equals(locals.get(slot));
            LocalVariableNode variable = isReference ? variable(slot, index) : null;
            if (variable != null && Type.getType(variable.desc).getSort() >= Type.ARRAY) {
                locals.set(slot, Type.getType(variable.desc).getInternalName());
            }
        }
    }
}
