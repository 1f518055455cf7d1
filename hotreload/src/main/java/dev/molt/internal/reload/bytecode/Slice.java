package dev.molt.internal.reload.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The statements of a constructor or another set-up method that give some new fields their values, with the
 * conditions, loops and variables that they need. They can run alone, on an object that the old code has set up. For
 * example, if {@code tag} is new, the slice of {@code hp = 30; tag = name();} is the second statement.
 */
public final class Slice {
    /** Begins the name of the method that holds a slice. */
    public static final String METHOD_PREFIX = "molt$setUp$";

    /** Calls that look something up or work it out, and so may be made again. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(java/lang/|java/util/|java/math/|org/joml/|dev/molt/Color\\.|dev/molt/internal/|\\[).*|.*\\.((get|is|has)([A-Z]\\w*)?|actor|world|name|first|all|find|position|ticker|input|size|length|values|ordinal)\\(.*\\)[^V].*");

    private final ClassNode type;
    private final MethodNode method;
    private final Fills fills;

    /** Whether another slice calls the method as it is, with its parameters: a helper, or the body of a {@code forEach}. */
    private final boolean runsWhole;

    /** The statements that set or fill new fields, with their uses of those fields. */
    private final Map<Statements.Statement, List<FieldInsnNode>> setters = new LinkedHashMap<>();

    /**
     * Maps each read of an existing field to the constant that the method has just assigned to it. In {@code size = 4;
     * cells = new int[size];}, the read of {@code size} maps to 4.
     */
    private final Map<AbstractInsnNode, AbstractInsnNode> constants = new HashMap<>();

    private final SliceEdit edit;
    private final Statements statements;
    private final Flow flow;
    private final Set<Statements.Statement> kept = new HashSet<>();

    /** For each load of a variable whose value an old field keeps, the store into that field. */
    private final Map<AbstractInsnNode, FieldInsnNode> keepers = new HashMap<>();

    private @Nullable String obstacle;

    /** The method must have expanded frames. */
    public Slice(ClassNode type, MethodNode method, SliceEdit edit) {
        this(type, method, edit, false);
    }

    private Slice(ClassNode type, MethodNode method, SliceEdit edit, boolean runsWhole) {
        this.type = type;
        this.method = method;
        this.edit = edit;
        this.runsWhole = runsWhole;
        statements = new Statements(type, method);
        flow = statements.flow;
        fills = new Fills(method, statements, edit::scriptNamed);
        int superCall = flow.superCall();
        for (Statements.Statement statement : statements.all) {
            List<FieldInsnNode> fields = statement.start() > superCall ? newFieldsOf(statement) : List.of();
            if (!fields.isEmpty()) {
                setters.put(statement, fields);
            }
        }
        kept.addAll(setters.keySet());
        int size = 0;
        while (size != kept.size()) {
            size = kept.size();
            List.copyOf(kept).forEach(this::keepVariablesOf);
            statements.all.stream().filter(this::steersKeptCode).toList().forEach(kept::add);
        }
        statements.all.stream().filter(kept::contains).forEach(this::check);
    }

    /** Null unless the method does nothing but set or fill new fields, so that another slice can simply call it. */
    public static @Nullable Slice ofWholeMethod(ClassNode type, MethodNode method, SliceEdit edit) {
        Slice slice = new Slice(type, method, edit, true);
        return !slice.isEmpty() && slice.isWholeMethod() ? slice : null;
    }

    public boolean isEmpty() {
        return kept.isEmpty();
    }

    /** Why the statements cannot run alone, as a phrase such as "from the parameter 'name'"; null if they can. */
    public @Nullable String obstacle() {
        return obstacle;
    }

    /** The uses of the new fields that the statements set or fill, in order. */
    public List<FieldInsnNode> fields() {
        return setters.values().stream().flatMap(List::stream).toList();
    }

    /** Whether the method has a {@code forEach}, whose lambda may set a field that the method itself does not name. */
    public static boolean hasLoopBody(MethodNode method) {
        return Arrays.stream(method.instructions.toArray()).anyMatch(Fills::isLoopBody);
    }

    /** The line of the first statement that sets a new field. */
    public int line() {
        return flow.line(setters.keySet().iterator().next().start());
    }

    /** A private method without parameters that runs the statements. */
    public MethodNode toMethod(String name) {
        MethodNode slice = new MethodNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | method.access & Opcodes.ACC_STATIC,
                name,
                "()V",
                null,
                null);
        slice.maxLocals = method.maxLocals;
        Map<LabelNode, LabelNode> labels = new HashMap<>();
        Arrays.stream(flow.code)
                .filter(LabelNode.class::isInstance)
                .forEach(label -> labels.put((LabelNode) label, new LabelNode()));
        Set<Integer> targets = kept.stream()
                .flatMap(statement -> statements.targetsOf(statement).boxed())
                .collect(Collectors.toSet());
        FrameNode due = null;
        boolean isReached = true;
        for (int i = 0; i < flow.code.length; i++) {
            AbstractInsnNode instruction = flow.code[i];
            Statements.Statement statement = statements.of(instruction);
            if (instruction instanceof FrameNode frame) {
                // Two stack map frames cannot stand at one offset, so where the code between them is left out, only
                // the later is kept.
                due = targets.contains(flow.indexOf(Statements.nextReal(frame)))
                        ? keptPartOf((FrameNode) frame.clone(labels), i)
                        : due;
            } else if (instruction.getOpcode() < 0) {
                slice.instructions.add(instruction.clone(labels));
            } else if (statement != null
                    && kept.contains(statement)
                    && (!isExit(statement) || instruction == statement.last())) {
                Optional.ofNullable(due).ifPresent(slice.instructions::add);
                due = null;
                copy(instruction, isExit(statement), slice, labels);
                isReached = Statements.fallsThrough(instruction);
            }
        }
        if (due != null || isReached) {
            Optional.ofNullable(due).ifPresent(slice.instructions::add);
            slice.visitInsn(Opcodes.RETURN);
        }
        // A line that has no code after it would be refused.
        while (slice.instructions.getLast().getOpcode() < 0) {
            slice.instructions.remove(slice.instructions.getLast());
        }
        return slice;
    }

    private void copy(AbstractInsnNode instruction, boolean exits, MethodNode slice, Map<LabelNode, LabelNode> labels) {
        FieldInsnNode keeper = keepers.get(instruction);
        if (exits) {
            slice.visitInsn(Opcodes.RETURN);
        } else if (constants.containsKey(instruction)) {
            slice.visitInsn(Opcodes.POP);
            slice.instructions.add(requireNonNull(constants.get(instruction)).clone(labels));
        } else if (keeper != null) {
            slice.visitVarInsn(Opcodes.ALOAD, 0);
            slice.visitFieldInsn(Opcodes.GETFIELD, keeper.owner, keeper.name, keeper.desc);
        } else {
            slice.instructions.add(instruction.clone(labels));
        }
    }

    /** The frame without the variables that the slice does not set. */
    private FrameNode keptPartOf(FrameNode frame, int index) {
        List<Object> locals = new ArrayList<>();
        int slot = 0;
        for (Object local : frame.local) {
            int size = Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
            Set<AbstractInsnNode> stores = flow.storesOf(index, slot);
            boolean isSet = isThis(slot)
                    || !isParameter(slot)
                            && !stores.isEmpty()
                            && stores.stream().allMatch(store -> kept.contains(statements.of(store)));
            locals.addAll(isSet ? List.of(local) : Collections.nCopies(size, Opcodes.TOP));
            slot += size;
        }
        frame.local = locals;
        return frame;
    }

    private List<FieldInsnNode> newFieldsOf(Statements.Statement statement) {
        if (method.name.equals("<init>")
                && statement.last() instanceof FieldInsnNode store
                && edit.hasOwnInitializer(store)) {
            return List.of();
        }
        return Stream.of(
                        newStores(statement),
                        fills.originsOf(statement)
                                .filter(FieldInsnNode.class::isInstance)
                                .map(FieldInsnNode.class::cast)
                                .filter(edit::isNewField),
                        Stream.concat(loopBodiesOf(statement), helpersOf(statement))
                                .flatMap(body -> body.fields().stream()))
                .flatMap(each -> each)
                .toList();
    }

    /** The slices of the lambdas, and of the class's methods, that the statement hands to a {@code forEach}. */
    private Stream<Slice> loopBodiesOf(Statements.Statement statement) {
        return statement.code().stream()
                .filter(Fills::isLoopBody)
                .map(lambda -> requireNonNull(ClassFiles.lambdaTarget(lambda)))
                // A method may hand itself to forEach, so within a loop body only lambdas are followed.
                .filter(target -> target.getOwner().equals(type.name)
                        && (!runsWhole || ClassFiles.isLambdaBody(target.getName())))
                .map(target -> ClassFiles.method(type, target.getName(), target.getDesc()))
                .filter(body -> body != null && body.instructions.size() > 0)
                .map(body -> new Slice(type, requireNonNull(body), edit, true));
    }

    private Stream<Slice> helpersOf(Statements.Statement statement) {
        return Stream.ofNullable(statement.last() instanceof MethodInsnNode call ? edit.helperOf(call) : null);
    }

    private boolean isWholeMethod() {
        return statements.all.stream()
                .allMatch(statement ->
                        kept.contains(statement) || statement.code().stream().allMatch(Slice::doesNothing));
    }

    /** Molt puts a call for its time limit into each method. */
    private static boolean doesNothing(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.RETURN
                || instruction instanceof MethodInsnNode call && call.owner.startsWith("dev/molt/internal/");
    }

    private Stream<FieldInsnNode> newStores(Statements.Statement statement) {
        return statement.code().stream()
                .filter(Slice::isStore)
                .map(FieldInsnNode.class::cast)
                .filter(edit::isNewField);
    }

    private boolean steersKeptCode(Statements.Statement statement) {
        if (statement.start() <= flow.superCall() || kept.contains(statement)) {
            return false;
        }
        boolean isSpanned = kept.stream().anyMatch(other -> statements.spans(other, statement));
        if (isExit(statement)) {
            // The old code got past its checks of the arguments, so those are left out.
            return isSpanned
                    || statement.last().getOpcode() != Opcodes.ATHROW
                            && kept.stream().anyMatch(other -> other.start() > statement.start());
        }
        return kept.stream()
                .anyMatch(other -> statements.spans(statement, other)
                        || statements
                                .targetsOf(other)
                                .anyMatch(target -> target > statement.start() && target < statement.end()));
    }

    private void keepVariablesOf(Statements.Statement statement) {
        for (AbstractInsnNode use : isExit(statement) ? List.<AbstractInsnNode>of() : statement.code()) {
            int slot = use instanceof IincInsnNode step
                    ? step.var
                    : use instanceof VarInsnNode load && load.getOpcode() < Opcodes.ISTORE ? load.var : -1;
            if (slot < 0 || isThis(slot)) {
                continue;
            }
            Set<AbstractInsnNode> stores = flow.storesOf(flow.indexOf(use), slot);
            FieldInsnNode keeper = use instanceof VarInsnNode && !runsWhole ? keeperOf(slot, stores) : null;
            if (keeper != null) {
                keepers.put(use, keeper);
            } else if (isParameter(slot) && !runsWhole) {
                refuse("from the parameter '" + (use instanceof VarInsnNode load ? flow.localName(load) : "")
                        + "', which no field keeps");
            } else {
                stores.forEach(store -> Optional.ofNullable(statements.of(store))
                        .ifPresentOrElse(kept::add, () -> refuse("from a variable that a catch block sets")));
                statements.all.stream()
                        .filter(other -> other.code().stream().anyMatch(each -> isLoadOf(each, slot, stores))
                                && fills.targetsOf(other).stream().anyMatch(each -> isLoadOf(each, slot, stores)))
                        .forEach(kept::add);
            }
        }
    }

    /** The store of {@code this.old = variable}, for a variable that is assigned only once and a field that stays so. */
    private @Nullable FieldInsnNode keeperOf(int slot, Set<AbstractInsnNode> stores) {
        if (stores.size() > (isParameter(slot) ? 0 : 1) || !isThis(0)) {
            return null;
        }
        return statements.all.stream()
                .map(Statements.Statement::code)
                .filter(code -> code.size() == 3
                        && Flow.isThis(code.get(0))
                        && isLoadOf(code.get(1), slot, stores)
                        && code.get(2).getOpcode() == Opcodes.PUTFIELD)
                .map(code -> (FieldInsnNode) code.get(2))
                .filter(store -> !edit.isNewField(store) && !edit.mayHaveChanged(store))
                .findFirst()
                .orElse(null);
    }

    private boolean isLoadOf(AbstractInsnNode instruction, int slot, Set<AbstractInsnNode> stores) {
        return instruction instanceof VarInsnNode load
                && load.getOpcode() < Opcodes.ISTORE
                && load.var == slot
                && flow.storesOf(flow.indexOf(load), slot).equals(stores);
    }

    private void check(Statements.Statement statement) {
        Stream.concat(loopBodiesOf(statement), helpersOf(statement))
                .filter(body -> !body.isEmpty())
                .forEach(body -> {
                    if (!body.isWholeMethod()) {
                        refuse("in a forEach that does other work too");
                    }
                    Optional.ofNullable(body.obstacle).ifPresent(this::refuse);
                });
        if (!isExit(statement)
                && statement.last().getOpcode() >= Opcodes.IRETURN
                && statement.last().getOpcode() < Opcodes.RETURN) {
            refuse("in a return statement");
        }
        for (AbstractInsnNode instruction : isExit(statement) ? List.<AbstractInsnNode>of() : statement.code()) {
            if (instruction instanceof MethodInsnNode call
                    && !HARMLESS.matcher(call.owner + "." + call.name + call.desc)
                            .matches()
                    && edit.helperOf(call) == null
                    && edit.hasRunBefore(call)) {
                refuse("with a call of " + (call.name.equals("<init>") ? "a constructor" : "'" + call.name + "'")
                        + " that the old code has made already");
            } else if (instruction instanceof FieldInsnNode store && isStore(store)) {
                boolean isOwn = store.getOpcode() == Opcodes.PUTSTATIC || isThis(0) && isStoreIntoThis(store);
                if (isOwn && !edit.isNewField(store)) {
                    refuse("together with the old field '" + store.name + "'");
                } else if (!isOwn && edit.isNewField(store)) {
                    refuse("in another object");
                }
            } else if (instruction instanceof FieldInsnNode read && !isInitializer(statement)) {
                checkRead(read);
            }
        }
    }

    /** An initializer is worked out on the live state, wherever it runs. */
    private boolean isInitializer(Statements.Statement statement) {
        return method.name.equals("<init>") && statement.last() instanceof FieldInsnNode store && edit.isLate(store);
    }

    /** In {@code hp = 30; most = hp;} the live {@code hp} is no longer what set-up saw, so the 30 takes its place. */
    private void checkRead(FieldInsnNode read) {
        int index = flow.indexOf(read);
        if (read.getOpcode() != Opcodes.GETFIELD
                || read.desc.length() > 1
                || !isThis(0)
                || !Flow.isThis(flow.source(index, flow.height(index) - 1))
                || edit.isNewField(read)
                || !edit.mayHaveChanged(read)) {
            return;
        }
        List<Statements.Statement> stores = statements.all.stream()
                .filter(other -> other.code().stream()
                        .anyMatch(each -> isStore(each) && ((FieldInsnNode) each).name.equals(read.name)))
                .toList();
        Statements.Statement store = stores.size() == 1 ? stores.get(0) : null;
        if (store != null
                && store.end() <= index
                && store.code().size() == 3
                && Flow.isThis(store.code().get(0))
                && store.code().get(1).getOpcode() <= Opcodes.LDC
                && statements.all.stream().noneMatch(other -> statements.spans(other, store))) {
            constants.put(read, store.code().get(1));
        } else {
            refuse("from '" + read.name + "', which the game may have changed since");
        }
    }

    private boolean isStoreIntoThis(FieldInsnNode store) {
        int index = flow.indexOf(store);
        AbstractInsnNode receiver = flow.source(index, flow.height(index) - 2);
        // In "a = b = 1" the receiver of b lies under a copy of the value.
        return Flow.isThis(receiver)
                || receiver != null
                        && receiver.getOpcode() >= Opcodes.DUP_X1
                        && receiver.getOpcode() <= Opcodes.DUP2_X2;
    }

    private void refuse(String reason) {
        obstacle = obstacle == null ? reason : obstacle;
    }

    private boolean isThis(int slot) {
        return slot == 0 && (method.access & Opcodes.ACC_STATIC) == 0;
    }

    private boolean isParameter(int slot) {
        return slot
                < (Type.getArgumentsAndReturnSizes(method.desc) >> 2)
                        - ((method.access & Opcodes.ACC_STATIC) == 0 ? 0 : 1);
    }

    private boolean isExit(Statements.Statement statement) {
        int opcode = statement.last().getOpcode();
        return (opcode == Opcodes.ATHROW || opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
                && !(runsWhole && setters.containsKey(statement))
                && newStores(statement).findAny().isEmpty();
    }

    private static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.PUTFIELD || instruction.getOpcode() == Opcodes.PUTSTATIC;
    }
}
