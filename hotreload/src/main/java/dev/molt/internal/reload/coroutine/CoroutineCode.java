package dev.molt.internal.reload.coroutine;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.WaitingCall;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Fingerprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The analysis of one coroutine method: the points at which it can resume, and the values that it must save at each.
 * {@link CoroutineRewriter} and a later reload both analyse the same bytecode, so they agree on the numbers of the
 * points and on the order of the values.
 */
public final class CoroutineCode {
    final ClassNode type;
    final MethodNode method;
    final AbstractInsnNode[] code;
    final VerifierTypes types;
    final ControlFlow flow;

    /**
     * The first local variable slot after those that the method itself uses. The rewritten method keeps its
     * {@code CoroutineFrame} there. The next slot holds the number of the point at which to resume, and later slots
     * hold the values saved from the operand stack.
     */
    final int frameSlot;

    private final String id;
    private final List<ResumePoint> points = new ArrayList<>();
    private final List<CodeStep> steps = new ArrayList<>();

    /**
     * Analyses the method, which ASM must have read with {@code EXPAND_FRAMES}. This may modify the method's
     * instructions, as it applies {@link LateAllocation} to them.
     */
    public CoroutineCode(ClassNode type, MethodNode method) {
        this.type = type;
        this.method = method;
        id = WaitingCall.methodId(String.valueOf(type.sourceFile), type.name, method.name, method.desc);
        VerifierTypes asCompiled = new VerifierTypes(type, method);
        types = LateAllocation.applyTo(method, asCompiled) ? new VerifierTypes(type, method) : asCompiled;
        code = method.instructions.toArray();
        flow = new ControlFlow(method);
        frameSlot = method.maxLocals;
        for (int i = 0; i < code.length; i++) {
            if (types.runs(i) && CoroutineMarks.mayWait(code[i])) {
                addPoint(i, (MethodInsnNode) code[i]);
            }
        }
        findSteps(List.copyOf(points));
    }

    /**
     * Returns the string that identifies this method in a waiting {@code CoroutineFrame}. It is made of the source
     * file, the class, and the method's name and descriptor.
     */
    public String id() {
        return id;
    }

    public String className() {
        return type.name;
    }

    public String name() {
        return method.name;
    }

    public String descriptor() {
        return method.desc;
    }

    public boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }

    public int slotCount() {
        return frameSlot;
    }

    public ResumePoint point(int number) {
        return points.get(number - 1);
    }

    public List<CodeStep> steps() {
        return steps;
    }

    /** Returns the position in {@link #steps} of the step that contains the instruction at {@code index}. */
    public int stepOf(int index) {
        return IntStream.range(0, steps.size())
                .filter(i -> index < steps.get(i).end())
                .findFirst()
                .orElseThrow();
    }

    /**
     * Returns the indexes of the {@link CodeStep}s (statements or conditions) that can run directly after the one at
     * index {@code step}, not counting exceptions.
     */
    public Set<Integer> stepsAfter(int step) {
        CodeStep from = steps.get(step);
        Set<Integer> following = new TreeSet<>();
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> open = new ArrayDeque<>(flow.next(from.start()));
        while (!open.isEmpty()) {
            int index = open.pop();
            if (steps.stream().anyMatch(each -> each.start() == index)) {
                following.add(stepOf(index));
            } else if (seen.add(index)) {
                open.addAll(flow.next(index));
            }
        }
        return following;
    }

    /** Whether the coroutine may still read that saved variable or operand after it resumes at {@code point}. */
    public boolean isNeeded(ResumePoint point, SavedValue value) {
        return value.isOnTheStack()
                ? value.role() != SavedValue.Role.ARGUMENT
                : flow.isRead(value.slot(), point.index());
    }

    /** Whether the call is a statement of its own, so that nothing uses its result. */
    public boolean isStatement(ResumePoint point) {
        int following = VerifierTypes.firstRealFrom(code[point.index() + 1]).getOpcode();
        return point.withRole(SavedValue.Role.OPERAND).isEmpty()
                && (requireNonNull(point.call()).desc.endsWith(")V")
                        || following == Opcodes.POP
                        || following == Opcodes.POP2);
    }

    /** If the method's whole body is one call of another coroutine, as in {@code () -> walk()}, returns that call. */
    public Optional<ResumePoint> onlyCall() {
        return steps.size() == 2
                        && steps.get(1).opcodes().equals(List.of(Opcodes.RETURN))
                        && steps.get(0).waits().size() == 1
                ? Optional.of(steps.get(0).waits().get(0)).filter(point -> point.callsCoroutine() && isStatement(point))
                : Optional.empty();
    }

    /** Whether that value on the stack is simply {@code this}. */
    public boolean isThis(ResumePoint point, SavedValue value) {
        return !isStatic()
                && LoneExpression.of(this, point, value)
                        .filter(load -> load.slotsRead().equals(Set.of(0)))
                        .isPresent();
    }

    /**
     * Returns the indexes of the store instructions that may have given the variable its first value. There is usually
     * one, and none for a parameter.
     */
    public List<Integer> declarationsOf(ResumePoint point, SavedValue value) {
        return flow.lastBefore(
                point.index(),
                IntStream.range(0, code.length)
                        .filter(i -> flow.isStore(i, value.slot()) && types.variable(value.slot(), i) == null)
                        .boxed()
                        .toList());
    }

    /** Whether the local variable is assigned again anywhere after its declaration, as a loop counter is. */
    public boolean isReassigned(SavedValue value) {
        return IntStream.range(0, code.length)
                .filter(i -> assigns(i, value.slot()))
                .mapToObj(i -> types.variable(value.slot(), i))
                .anyMatch(variable -> variable != null && variable.name.equals(value.name()));
    }

    /**
     * Whether the expression always runs before the point, and none of the variables that it reads is assigned in
     * between.
     */
    public boolean keepsInputs(LoneExpression expression, ResumePoint point) {
        List<Integer> events = IntStream.range(0, code.length)
                .filter(i -> i == expression.start()
                        || expression.slotsRead().stream().anyMatch(slot -> assigns(i, slot)))
                .boxed()
                .toList();
        return flow.lastBefore(point.index(), events).equals(List.of(expression.start()));
    }

    /**
     * Returns the variable's position in the parameter list counted from the end, so that the last parameter is 0.
     * Returns -1 if the variable is not a parameter.
     */
    public int parametersAfter(SavedValue variable) {
        Type[] parameters = Type.getArgumentTypes(method.desc);
        int slot = isStatic() ? 0 : 1;
        for (int i = 0; i < parameters.length; i++) {
            if (slot == variable.slot()) {
                return parameters.length - 1 - i;
            }
            slot += parameters[i].getSize();
        }
        return -1;
    }

    public boolean hasVariable(String name) {
        return method.localVariables != null
                && method.localVariables.stream().anyMatch(local -> local.name.equals(name));
    }

    /** The instructions in a range, without labels, line numbers and frames. */
    public List<AbstractInsnNode> instructions(int start, int end) {
        return IntStream.range(start, end)
                .filter(types::runs)
                .mapToObj(i -> code[i])
                .toList();
    }

    /**
     * Returns the names of the local variables that the instructions from {@code start} up to {@code end} use, in
     * order. A variable that the compiler generated has an empty name.
     */
    public List<String> variablesIn(int start, int end) {
        List<String> names = new ArrayList<>();
        for (int i = start; i < end; i++) {
            int slot =
                    code[i] instanceof VarInsnNode use ? use.var : code[i] instanceof IincInsnNode step ? step.var : -1;
            if (slot >= 0) {
                // A variable's scope begins just after its first store.
                LocalVariableNode variable = types.variable(slot, i);
                variable = variable == null && flow.isStore(i, slot) ? types.variable(slot, i + 1) : variable;
                names.add(variable == null ? "" : variable.name);
            }
        }
        return names;
    }

    /** The code in a range as text, without the names of variables and the bodies of lambdas. */
    public String namelessText(int start, int end) {
        return Fingerprint.exact(instructions(start, end), type.name);
    }

    /**
     * Returns the index of the first instruction of the statement that ends at index {@code last}. A statement such as
     * {@code x = a ? b : c} counts as a whole, although it consists of several {@link CodeStep}s.
     */
    public int statementStart(int last) {
        int start = emptyStackBefore(last);
        for (int i = start - 1; i >= 0; i--) {
            int known = start;
            if (flow.jumpsFrom(i).stream().anyMatch(target -> target > known && target <= last)) {
                start = emptyStackBefore(i);
            }
        }
        return start;
    }

    List<ResumePoint> points() {
        return points;
    }

    /**
     * Returns the index at which the code begins that computes the value at that height of the operand stack, as the
     * stack is before the instruction at {@code index}.
     */
    int operandStart(int index, int height) {
        int start = index;
        while (start > 0 && !(types.runs(start) && types.stack(start).size() <= height)) {
            start--;
        }
        return start;
    }

    static int lineOf(@Nullable AbstractInsnNode instruction) {
        for (AbstractInsnNode each = instruction; each != null; each = each.getPrevious()) {
            if (each instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 1;
    }

    private boolean assigns(int index, int slot) {
        return flow.isStore(index, slot) || code[index] instanceof IincInsnNode step && step.var == slot;
    }

    private int emptyStackBefore(int index) {
        return operandStart(index, 0);
    }

    private void findSteps(List<ResumePoint> waits) {
        Set<AbstractInsnNode> handlers = method.tryCatchBlocks.stream()
                .map(block -> VerifierTypes.firstRealFrom(block.handler))
                .collect(Collectors.toSet());
        int[] starts = IntStream.range(0, code.length)
                .filter(i -> types.runs(i) && (types.stack(i).isEmpty() || handlers.contains(code[i])))
                .toArray();
        for (int i = 0; i < starts.length; i++) {
            int start = starts[i];
            int end = i + 1 < starts.length ? starts[i + 1] : code.length;
            if (code[start].getOpcode() == Opcodes.GOTO) {
                continue;
            }
            boolean isEntry = types.stack(start).isEmpty()
                    && !HeldLocks.at(method, code[start])
                    && types.locals(start).stream().noneMatch(Label.class::isInstance);
            List<AbstractInsnNode> own = instructions(start, end);
            steps.add(new CodeStep(
                    start,
                    end,
                    textOf(start, end),
                    namelessText(start, end),
                    Fingerprint.outline(own, type.name),
                    own.stream().map(CoroutineCode::generalOpcode).toList(),
                    isEntry ? addPoint(start, null) : null,
                    waits.stream()
                            .filter(wait -> start <= wait.index() && wait.index() < end)
                            .toList()));
        }
    }

    private static int generalOpcode(AbstractInsnNode instruction) {
        return Math.max(instruction.getOpcode(), Opcodes.LDC);
    }

    private String textOf(int start, int end) {
        StringBuilder text = new StringBuilder(namelessText(start, end)).append(variablesIn(start, end));
        for (AbstractInsnNode instruction : instructions(start, end)) {
            Handle target = ClassFiles.lambdaTarget(instruction);
            if (target != null) {
                MethodNode body = ClassFiles.isLambdaBody(target.getName())
                        ? ClassFiles.method(type, target.getName(), target.getDesc())
                        : null;
                text.append(body == null ? target.getName() : Fingerprint.exact(body.instructions, type.name));
            }
        }
        return text.toString();
    }

    private ResumePoint addPoint(int index, @Nullable MethodInsnNode call) {
        List<SavedValue> values = new ArrayList<>();
        List<Object> locals = types.locals(index);
        for (int slot = isStatic() ? 0 : 1; slot < locals.size(); slot++) {
            if (!Opcodes.TOP.equals(locals.get(slot))) {
                LocalVariableNode variable = types.variable(slot, index);
                SavedValue.Role role = variable == null ? SavedValue.Role.TEMPORARY : SavedValue.Role.VARIABLE;
                add(values, role, slot, variable == null ? "" : variable.name, locals.get(slot), variable);
            }
        }
        if (call != null) {
            addStack(values, index, call);
        }
        ResumePoint point = new ResumePoint(points.size() + 1, index, lineOf(code[index]), call, values);
        points.add(point);
        return point;
    }

    /**
     * Adds the values on the operand stack that must be saved at this call. For a call of another coroutine, they
     * include its receiver and arguments, because resuming makes the same call again.
     */
    private void addStack(List<SavedValue> values, int index, MethodInsnNode call) {
        List<Object> stack = types.stack(index);
        int arguments = stack.size() - (Type.getArgumentsAndReturnSizes(call.desc) >> 2) + 1;
        int operands = arguments - (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        int kept = CoroutineMarks.isWait(call) ? operands : stack.size();
        for (int height = 0; height < kept; height += VerifierTypes.sizeOf(stack.get(height))) {
            Object verifierType = stack.get(height);
            int slot = frameSlot + 2 + height;
            if (height < operands) {
                int end = operandStart(index, height + VerifierTypes.sizeOf(verifierType));
                add(
                        values,
                        SavedValue.Role.OPERAND,
                        slot,
                        textOf(operandStart(index, height), end),
                        verifierType,
                        null);
            } else {
                add(
                        values,
                        height < arguments ? SavedValue.Role.RECEIVER : SavedValue.Role.ARGUMENT,
                        slot,
                        "",
                        verifierType,
                        null);
            }
        }
    }

    private static void add(
            List<SavedValue> values,
            SavedValue.Role role,
            int slot,
            String name,
            Object verifierType,
            @Nullable LocalVariableNode variable) {
        Type declared = variable == null ? SavedValue.typeOf(verifierType) : Type.getType(variable.desc);
        boolean isPrimitive = declared.getSort() < Type.ARRAY;
        int index = (int) values.stream()
                .filter(other -> !other.isAlwaysNull() && other.isPrimitive() == isPrimitive)
                .count();
        String signature = variable == null || variable.signature == null ? "" : variable.signature;
        values.add(new SavedValue(role, slot, name, verifierType, declared, signature, index));
    }
}
