package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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

    /** Tells the slice what is new. */
    public interface Edit {
        boolean isNewField(FieldInsnNode field);

        /** Whether the field's initializer is evaluated by itself, so that a constructor's slice leaves it out. */
        boolean hasOwnInitializer(FieldInsnNode field);

        /** Whether the old code made a call that this one stands for, so that its effect is there already. */
        boolean hasRunBefore(MethodInsnNode call);
    }

    /** Calls that look something up or work it out, and so may be made again. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(java/lang/|java/util/|java/math/|org/joml/|dev/molt/Color\\.|dev/molt/internal/|\\[).*|.*\\.((get|is|has)([A-Z]\\w*)?|actor|world|name|first|all|find|position|ticker|input|size|length|values|ordinal)\\(.*\\)[^V].*");

    private final MethodNode method;
    private final Edit edit;
    private final Statements statements;
    private final Flow flow;
    private final Set<Statements.Statement> kept = new HashSet<>();

    /** For each load of a variable whose value an old field keeps, the store into that field. */
    private final Map<AbstractInsnNode, FieldInsnNode> keepers = new HashMap<>();

    private @Nullable String obstacle;

    /** The method must have expanded frames. */
    public Slice(ClassNode type, MethodNode method, Edit edit) {

        this.method = method;
        this.edit = edit;
        statements = new Statements(type, method);
        flow = statements.flow;
        statements.all.stream()
                .filter(statement -> statement.start() > flow.superCall() && setsNewField(statement))
                .forEach(kept::add);
        int size = 0;
        while (size != kept.size()) {
            size = kept.size();
            List.copyOf(kept).forEach(this::keepVariablesOf);
            statements.all.stream().filter(this::steersKeptCode).toList().forEach(kept::add);
        }
        statements.all.stream().filter(kept::contains).forEach(this::check);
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
        return statements.all.stream()
                .filter(kept::contains)
                .flatMap(statement -> Stream.concat(newStores(statement), Stream.ofNullable(filledField(statement))))
                .toList();
    }

    /** The line of the first statement that sets a new field. */
    public int line() {
        return flow.line(flow.indexOf(fields().get(0)));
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

    private boolean setsNewField(Statements.Statement statement) {
        boolean isInitializer = method.name.equals("<init>")
                && statement.last() instanceof FieldInsnNode store
                && edit.hasOwnInitializer(store);
        return !isInitializer && (newStores(statement).findAny().isPresent() || filledField(statement) != null);
    }

    private Stream<FieldInsnNode> newStores(Statements.Statement statement) {
        return statement.code().stream()
                .filter(Slice::isStore)
                .map(FieldInsnNode.class::cast)
                .filter(edit::isNewField);
    }

    /** The new field whose object the statement works on, as in {@code slots[i] = x} or {@code names.add(x)}. */
    private @Nullable FieldInsnNode filledField(Statements.Statement statement) {
        List<AbstractInsnNode> code = statement.code();
        AbstractInsnNode first = code.size() > 1 && code.get(0) instanceof VarInsnNode load && isThis(load.var)
                ? code.get(1)
                : code.get(0);
        return first instanceof FieldInsnNode read && !isStore(read) && edit.isNewField(read) && fills(statement, read)
                ? read
                : null;
    }

    /** Whether the statement changes the object which that instruction puts at the bottom of the stack. */
    private boolean fills(Statements.Statement statement, AbstractInsnNode first) {
        if (first instanceof FieldInsnNode read
                        && (Type.getType(read.desc).getSort() < Type.ARRAY || read.desc.equals("Ljava/lang/String;"))
                || flow.height(flow.indexOf(first) + 1) != 1) {
            return false;
        }
        AbstractInsnNode last = statement.last();
        AbstractInsnNode effect = last.getOpcode() == Opcodes.POP || last.getOpcode() == Opcodes.POP2
                ? statement.code().get(statement.code().size() - 2)
                : last;
        return effect.getOpcode() == Opcodes.PUTFIELD
                || effect.getOpcode() >= Opcodes.IASTORE && effect.getOpcode() <= Opcodes.SASTORE
                || effect instanceof MethodInsnNode call
                        && (call.getOpcode() != Opcodes.INVOKESTATIC || call.owner.startsWith("java/util/"));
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
            FieldInsnNode keeper = use instanceof VarInsnNode ? keeperOf(slot, stores) : null;
            if (keeper != null) {
                keepers.put(use, keeper);
            } else if (isParameter(slot)) {
                refuse("from the parameter '" + (use instanceof VarInsnNode load ? flow.localName(load) : "")
                        + "', which no field keeps");
            } else {
                stores.forEach(store -> Optional.ofNullable(statements.of(store))
                        .ifPresentOrElse(kept::add, () -> refuse("from a variable that a catch block sets")));
                statements.all.stream()
                        .filter(other -> isLoadOf(other.code().get(0), slot, stores)
                                && other.code().get(0).getOpcode() == Opcodes.ALOAD
                                && fills(other, other.code().get(0)))
                        .forEach(kept::add);
            }
        }
    }

    /** The store of {@code this.old = variable}, for a variable that is assigned only once. */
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
                .filter(store -> !edit.isNewField(store))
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
        if (!isExit(statement)
                && statement.last().getOpcode() >= Opcodes.IRETURN
                && statement.last().getOpcode() < Opcodes.RETURN) {
            refuse("in a return statement");
        }
        for (AbstractInsnNode instruction : isExit(statement) ? List.<AbstractInsnNode>of() : statement.code()) {
            if (instruction instanceof MethodInsnNode call
                    && !HARMLESS.matcher(call.owner + "." + call.name + call.desc)
                            .matches()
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
            }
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
                && newStores(statement).findAny().isEmpty();
    }

    private static boolean isStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.PUTFIELD || instruction.getOpcode() == Opcodes.PUTSTATIC;
    }
}
