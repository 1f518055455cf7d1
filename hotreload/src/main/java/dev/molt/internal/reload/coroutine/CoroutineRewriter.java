package dev.molt.internal.reload.coroutine;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.CoroutineFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a coroutine method resumable. It keeps its name, its signature, its variables' slots and its lines, so stack
 * traces and debuggers see the source. The method {@code a(); Wait.frames(n); b();} becomes:
 *
 * <pre>{@code
 *     frame = CoroutineFrame.enter(...);
 *     switch (frame.takePoint()) { case 1: n = frame.intAt(0); goto wait1; }
 *     a();
 *     CoroutineFrame.frames(n, frame);
 * wait1:
 *     if (frame.mustWait()) { frame.waitAt(1, ...); frame.save(0, n); return; }
 *     b();
 * }</pre>
 *
 * <p>Points that keep the same variables share the code that saves and restores them.
 */
public final class CoroutineRewriter {
    private static final String FRAME = Type.getInternalName(CoroutineFrame.class);

    /** The most that the added code puts on the operand stack. */
    private static final int EXTRA_STACK = 5;

    private final CoroutineCode code;
    private final MethodNode method;
    private final Map<List<Object>, List<ResumePoint>> pointsByLocals = new LinkedHashMap<>();
    private final Map<Integer, LabelNode> targets = new HashMap<>();
    private final Map<List<Object>, LabelNode> saves = new HashMap<>();

    private CoroutineRewriter(CoroutineCode code) {
        this.code = code;
        method = code.method;
    }

    /**
     * Rewrites a class for a test or a built game, and adds no member. The class must have its {@link CoroutineMarks},
     * and have been read with {@code EXPAND_FRAMES}.
     */
    public static void rewrite(ClassNode type) {
        for (CoroutineCode code : coroutinesOf(type)) {
            new CoroutineRewriter(code)
                    .run(code.points().stream()
                            .filter(point -> point.call() != null)
                            .toList());
        }
    }

    /**
     * Rewrites a class as {@link #rewrite} does, with two additions for reloading. A coroutine can also resume at the
     * start of a {@link CodeStep}, and each {@link LoneExpression} gets a method that evaluates it.
     */
    public static void rewriteForReloading(ClassNode type) {
        for (CoroutineCode code : coroutinesOf(type)) {
            type.methods.addAll(LoneExpression.copiesOf(code));
            new CoroutineRewriter(code).run(code.points());
        }
    }

    private static List<CoroutineCode> coroutinesOf(ClassNode type) {
        return type.methods.stream()
                .filter(CoroutineMarks::isResumable)
                .map(method -> new CoroutineCode(type, method))
                .toList();
    }

    private void run(List<ResumePoint> points) {
        for (AbstractInsnNode instruction : code.code) {
            if (instruction instanceof FrameNode frame) {
                frame.local = withFrame(frame.local);
            }
        }
        for (ResumePoint point : points) {
            pointsByLocals
                    .computeIfAbsent(localsAt(point), unused -> new ArrayList<>())
                    .add(point);
            targets.put(point.number(), new LabelNode());
        }
        // Handle the points at the starts of statements first. If a statement begins with a call that waits, the
        // statement's resume point must come before the code that is inserted for that call.
        points.stream().filter(point -> point.call() == null).forEach(this::addEntry);
        points.stream().filter(point -> point.call() != null).forEach(this::addWait);
        method.instructions.insert(prologue(points));
        method.maxLocals = code.frameSlot + 2 + method.maxStack;
        method.maxStack += EXTRA_STACK;
    }

    private void addEntry(ResumePoint point) {
        AbstractInsnNode first = code.code[point.index()];
        method.instructions.insertBefore(first, targetOf(point));
        for (AbstractInsnNode each = first.getPrevious();
                each != null && each.getOpcode() < 0;
                each = each.getPrevious()) {
            if (each instanceof FrameNode) {
                return;
            }
        }
        method.instructions.insertBefore(first, frame(localsAt(point), List.of()));
    }

    private void addWait(ResumePoint point) {
        MethodInsnNode call = requireNonNull(point.call());
        List<SavedValue> onStack =
                point.values().stream().filter(SavedValue::isOnTheStack).toList();
        InsnList before = new InsnList();
        if (point.isWait()) {
            before.add(loadFrame());
            before.add(new MethodInsnNode(
                    Opcodes.INVOKESTATIC, FRAME, call.name, call.desc.replace(")", "L" + FRAME + ";)")));
        }
        // A breakpoint is set on a line's first instruction. This NOP ensures that the coroutine resumes after that
        // instruction, as the breakpoint would otherwise hit each time the coroutine wakes.
        before.add(new InsnNode(Opcodes.NOP));
        for (int i = onStack.size() - 1; i >= 0; i--) {
            before.add(access(Opcodes.ISTORE, onStack.get(i)));
        }
        before.add(targetOf(point));
        before.add(frame(localsAt(point), List.of()));
        onStack.forEach(value -> before.add(access(Opcodes.ILOAD, value)));
        if (!point.isWait()) {
            before.add(loadFrame());
            before.add(frameCall("beginCall", "()V"));
        }
        method.instructions.insertBefore(call, before);
        method.instructions.insert(call, returnIfWaiting(point));
        call.invisibleTypeAnnotations = null;
        if (point.isWait()) {
            method.instructions.remove(call);
        }
    }

    private InsnList returnIfWaiting(ResumePoint point) {
        List<Object> stack = point.withRole(SavedValue.Role.OPERAND).stream()
                .map(SavedValue::verifierType)
                .collect(Collectors.toCollection(ArrayList::new));
        Type result = Type.getReturnType(requireNonNull(point.call()).desc);
        if (result.getSort() != Type.VOID) {
            stack.add(verifierTypeOf(result));
        }
        InsnList out = new InsnList();
        LabelNode goOn = new LabelNode();
        out.add(loadFrame());
        out.add(frameCall(point.isWait() ? "mustWait" : "calleeWaits", "()Z"));
        out.add(new JumpInsnNode(Opcodes.IFEQ, goOn));
        for (int i = stack.size() - 1; i >= 0; i--) {
            out.add(new InsnNode(VerifierTypes.sizeOf(stack.get(i)) == 2 ? Opcodes.POP2 : Opcodes.POP));
        }
        out.add(loadFrame());
        Stream.of(point.number(), point.line(), point.referenceCount())
                .forEach(number -> out.add(new LdcInsnNode(number)));
        out.add(frameCall("waitAt", "(III)V"));
        out.add(new JumpInsnNode(Opcodes.GOTO, saves.computeIfAbsent(localsAt(point), unused -> addSave(point))));
        out.add(goOn);
        out.add(frame(localsAt(point), stack));
        // This NOP separates the stack map frame just added from any that the next instruction has, as two frames
        // cannot share a bytecode offset.
        out.add(new InsnNode(Opcodes.NOP));
        return out;
    }

    /** Appends the code that saves the point's values and returns. It lies outside every {@code try}. */
    private LabelNode addSave(ResumePoint point) {
        InsnList out = method.instructions;
        LabelNode start = new LabelNode();
        out.add(start);
        out.add(frame(localsAt(point), List.of()));
        for (SavedValue value : point.values()) {
            if (!value.isAlwaysNull()) {
                out.add(loadFrame());
                out.add(new LdcInsnNode(value.index()));
                out.add(access(Opcodes.ILOAD, value));
                out.add(frameCall("save", "(I" + storedType(value) + ")V"));
            }
        }
        Type result = Type.getReturnType(method.desc);
        if (result.getSort() != Type.VOID) {
            out.add(new InsnNode(
                    switch (result.getSort()) {
                        case Type.LONG -> Opcodes.LCONST_0;
                        case Type.FLOAT -> Opcodes.FCONST_0;
                        case Type.DOUBLE -> Opcodes.DCONST_0;
                        case Type.ARRAY, Type.OBJECT -> Opcodes.ACONST_NULL;
                        default -> Opcodes.ICONST_0;
                    }));
        }
        out.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));
        return start;
    }

    private InsnList prologue(List<ResumePoint> points) {
        InsnList out = new InsnList();
        out.add(new LdcInsnNode(code.id()));
        out.add(new LdcInsnNode(points.stream()
                .filter(point -> point.call() != null)
                .mapToInt(ResumePoint::primitiveCount)
                .max()
                .orElse(0)));
        out.add(new LdcInsnNode(points.stream()
                .filter(point -> point.call() != null)
                .mapToInt(ResumePoint::referenceCount)
                .max()
                .orElse(0)));
        out.add(new MethodInsnNode(Opcodes.INVOKESTATIC, FRAME, "enter", "(Ljava/lang/String;II)L" + FRAME + ";"));
        out.add(new VarInsnNode(Opcodes.ASTORE, code.frameSlot));
        out.add(loadFrame());
        out.add(frameCall("takePoint", "()I"));
        out.add(new VarInsnNode(Opcodes.ISTORE, code.frameSlot + 1));

        List<Object> parameters = new ArrayList<>(code.isStatic() ? List.of() : List.of(code.type.name));
        Arrays.stream(Type.getArgumentTypes(method.desc)).forEach(type -> parameters.add(verifierTypeOf(type)));
        List<Object> atEntry = withFrame(parameters);
        atEntry.add(Opcodes.INTEGER);
        Map<List<Object>, LabelNode> restores = new HashMap<>();
        pointsByLocals.keySet().forEach(locals -> restores.put(locals, new LabelNode()));
        LabelNode start = new LabelNode();
        out.add(switchOnPoint(points, point -> requireNonNull(restores.get(localsAt(point))), start));
        pointsByLocals.forEach((locals, sharing) -> {
            out.add(restores.get(locals));
            out.add(frame(atEntry, List.of()));
            sharing.get(0).values().forEach(value -> restore(value, out));
            out.add(switchOnPoint(sharing.subList(1, sharing.size()), this::targetOf, targetOf(sharing.get(0))));
        });
        out.add(start);
        out.add(frame(atEntry, List.of()));
        out.add(new InsnNode(Opcodes.NOP));
        return out;
    }

    private InsnList switchOnPoint(
            List<ResumePoint> points, Function<ResumePoint, LabelNode> target, LabelNode otherwise) {
        InsnList out = new InsnList();
        if (points.isEmpty()) {
            out.add(new JumpInsnNode(Opcodes.GOTO, otherwise));
        } else {
            out.add(new VarInsnNode(Opcodes.ILOAD, code.frameSlot + 1));
            out.add(new LookupSwitchInsnNode(
                    otherwise,
                    points.stream().mapToInt(ResumePoint::number).toArray(),
                    points.stream().map(target).toArray(LabelNode[]::new)));
        }
        return out;
    }

    private void restore(SavedValue value, InsnList out) {
        if (value.isAlwaysNull()) {
            out.add(new InsnNode(Opcodes.ACONST_NULL));
        } else {
            Type stored = storedType(value);
            out.add(loadFrame());
            out.add(new LdcInsnNode(value.index()));
            out.add(frameCall((value.isPrimitive() ? stored.getClassName() : "reference") + "At", "(I)" + stored));
            if (!value.isPrimitive()) {
                out.add(new TypeInsnNode(Opcodes.CHECKCAST, (String) value.verifierType()));
            }
        }
        out.add(access(Opcodes.ISTORE, value));
    }

    /** The variables of the stack map frame at a point. */
    private List<Object> localsAt(ResumePoint point) {
        int size = point.values().stream()
                .mapToInt(value -> value.slot() + value.type().getSize())
                .max()
                .orElse(0);
        List<Object> slots = new ArrayList<>(Collections.nCopies(Math.max(size, code.frameSlot + 1), Opcodes.TOP));
        if (!code.isStatic()) {
            slots.set(0, code.type.name);
        }
        slots.set(code.frameSlot, FRAME);
        point.values().forEach(value -> slots.set(value.slot(), value.verifierType()));
        return VerifierTypes.compact(slots);
    }

    private List<Object> withFrame(List<Object> locals) {
        List<Object> all = new ArrayList<>(locals);
        all.addAll(Collections.nCopies(
                code.frameSlot - locals.stream().mapToInt(VerifierTypes::sizeOf).sum(), Opcodes.TOP));
        all.add(FRAME);
        return all;
    }

    private LabelNode targetOf(ResumePoint point) {
        return requireNonNull(targets.get(point.number()));
    }

    private VarInsnNode loadFrame() {
        return new VarInsnNode(Opcodes.ALOAD, code.frameSlot);
    }

    private static MethodInsnNode frameCall(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, FRAME, name, descriptor);
    }

    private static VarInsnNode access(int opcode, SavedValue value) {
        return new VarInsnNode(storedType(value).getOpcode(opcode), value.slot());
    }

    private static Type storedType(SavedValue value) {
        return value.isPrimitive() ? SavedValue.typeOf(value.verifierType()) : Type.getType(Object.class);
    }

    private static FrameNode frame(List<Object> locals, List<Object> stack) {
        return new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), stack.size(), stack.toArray());
    }

    private static Object verifierTypeOf(Type type) {
        return switch (type.getSort()) {
            case Type.LONG -> Opcodes.LONG;
            case Type.FLOAT -> Opcodes.FLOAT;
            case Type.DOUBLE -> Opcodes.DOUBLE;
            case Type.ARRAY, Type.OBJECT -> type.getInternalName();
            default -> Opcodes.INTEGER;
        };
    }
}
