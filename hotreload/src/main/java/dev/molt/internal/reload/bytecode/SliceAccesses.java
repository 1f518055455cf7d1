package dev.molt.internal.reload.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Checks that the calls and field accesses of a {@link Slice} are safe on a live object: they must repeat no side
 * effect, and overwrite no state. It replaces an unsafe instruction where it can, and otherwise refuses the slice.
 */
final class SliceAccesses {
    /** Matches the calls that are assumed to only look something up or compute it, and so are safe to run again. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(java/lang/|java/util/|java/math/|org/joml/|dev/molt/Color\\.|dev/molt/internal/|\\[).*|.*\\.((get|is|has)([A-Z]\\w*)?|actor|world|name|first|all|find|position|ticker|input|size|length|values|ordinal)\\(.*\\)[^V].*");

    private final MethodNode method;
    private final Slice slice;
    private final SliceEdit edit;
    private final Statements statements;
    private final Flow flow;
    private final Map<AbstractInsnNode, List<AbstractInsnNode>> substitutes;

    /**
     * Creates a checker for the slice's statements. If an instruction is unsafe to run again on a live object, but safe
     * code can take its place, the checker puts that code into {@code substitutes}.
     */
    SliceAccesses(
            MethodNode method, Slice slice, SliceEdit edit, Map<AbstractInsnNode, List<AbstractInsnNode>> substitutes) {
        this.method = method;
        this.slice = slice;
        this.edit = edit;
        this.substitutes = substitutes;
        statements = slice.statements;
        flow = statements.flow;
    }

    /**
     * Checks the statement's calls and field accesses, and refuses the slice if one is unsafe. The calls are skipped if
     * {@code hasCheckedCalls}, which says that {@link LambdaFills} has checked them already.
     */
    void check(Statements.Statement statement, boolean hasCheckedCalls) {
        for (AbstractInsnNode instruction : statement.code()) {
            if (instruction instanceof MethodInsnNode call && !hasCheckedCalls) {
                checkCall(call);
            } else if (instruction instanceof FieldInsnNode store && ClassFiles.isFieldStore(store)) {
                checkStore(store, statement);
            } else if (instruction instanceof FieldInsnNode read && !isInitializer(statement)) {
                checkRead(read, statement);
            }
        }
    }

    private void checkCall(MethodInsnNode call) {
        if (!HARMLESS.matcher(call.owner + "." + call.name + call.desc).matches()
                && edit.helperOf(call) == null
                && edit.hasRunBefore(call)) {
            slice.refuse("with a call of " + (call.name.equals("<init>") ? "a constructor" : "'" + call.name + "'")
                    + " that the old code has made already");
        }
    }

    private void checkStore(FieldInsnNode store, Statements.Statement statement) {
        boolean isStatic = store.getOpcode() == Opcodes.PUTSTATIC;
        boolean isOwn = isStatic || flow.holdsThis(0) && flow.isStoreIntoThis(store);
        if (isOwn && !edit.isNewField(store) && canLeaveOut(store, statement)) {
            AbstractInsnNode dropValue =
                    new InsnNode(Type.getType(store.desc).getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
            substitutes.put(store, isStatic ? List.of(dropValue) : List.of(dropValue, new InsnNode(Opcodes.POP)));
        } else if (isOwn && !edit.isNewField(store)) {
            slice.refuse("together with the old field '" + store.name + "'");
        } else if (!isOwn && edit.isNewField(store)) {
            slice.refuse("in another object");
        }
    }

    /**
     * Whether the statement can be run on a live object without {@code store}, its assignment to a field that existed
     * before the save. For example, if only {@code max} is new, {@code hp = max = 30} can run as {@code max = 30}. The
     * value must be a primitive or a string, and must not come from a call or a static field, which could give another
     * result now. No statement of the slice may read the field that {@code store} assigns.
     */
    private boolean canLeaveOut(FieldInsnNode store, Statements.Statement statement) {
        return !slice.runsWhole
                && (store.desc.length() == 1 || store.desc.equals("Ljava/lang/String;"))
                && statement.code().stream()
                        .noneMatch(each -> each instanceof MethodInsnNode && !Slice.doesNothing(each)
                                || each.getOpcode() == Opcodes.GETSTATIC)
                && statements.all.stream()
                        .filter(slice::keeps)
                        .flatMap(each -> each.code().stream())
                        .noneMatch(each -> each instanceof FieldInsnNode read
                                && !ClassFiles.isFieldStore(read)
                                && read.name.equals(store.name));
    }

    /** Whether the statement is a new field's initializer, which is allowed to read the object's current state. */
    private boolean isInitializer(Statements.Statement statement) {
        return method.name.equals("<init>") && statement.last() instanceof FieldInsnNode store && edit.isLate(store);
    }

    /** Handles a read of an old field of this object, whose value or content the game may have changed since set-up. */
    private void checkRead(FieldInsnNode read, Statements.Statement statement) {
        if (read.getOpcode() != Opcodes.GETFIELD
                || !flow.holdsThis(0)
                || !Flow.isThis(flow.operand(read, 1))
                || edit.isNewField(read)) {
            return;
        }
        boolean isReference = read.desc.length() > 1;
        boolean isAssigned = edit.mayHaveChanged(read);
        AbstractInsnNode constant = isAssigned ? constantIn(read) : null;
        AbstractInsnNode reader = isReference ? ContentAccess.readerOf(read, statement, flow) : null;
        if (constant != null) {
            substitutes.put(read, List.of(new InsnNode(Opcodes.POP), constant));
        } else if (isAssigned || reader != null && mayReadChangedContent(reader, read)) {
            if (isReference && edit.keepsInitialValue(read)) {
                slice.assumeUnchanged(read);
            } else if (isAssigned || !ContentAccess.iterates(requireNonNull(reader))) {
                // The slice may loop over a collection that the game has changed, as the new field then matches the
                // collection's present items. Any other read of changed state is refused.
                slice.refuse("from '" + read.name + "', which the game may have changed since");
            }
        }
    }

    private boolean mayReadChangedContent(AbstractInsnNode reader, FieldInsnNode read) {
        return reader instanceof FieldInsnNode part && edit.scriptNamed(part.owner) != null
                ? !edit.isNewField(part) && edit.mayHaveChanged(part)
                : edit.mayBeModified(read);
    }

    /**
     * The constant that the method has just given the field, such as 30 in {@code hp = 30; most = hp;}. Null if there
     * is none.
     */
    private @Nullable AbstractInsnNode constantIn(FieldInsnNode read) {
        List<Statements.Statement> stores = statements.all.stream()
                .filter(other -> other.code().stream()
                        .anyMatch(
                                each -> ClassFiles.isFieldStore(each) && ((FieldInsnNode) each).name.equals(read.name)))
                .toList();
        Statements.Statement store = stores.size() == 1 ? stores.get(0) : null;
        return store != null
                        && store.end() <= flow.indexOf(read)
                        && store.code().size() == 3
                        && Flow.isThis(store.code().get(0))
                        && isConstant(store.code().get(1))
                        && statements.all.stream().noneMatch(other -> statements.spans(other, store))
                ? store.code().get(1)
                : null;
    }

    private boolean isConstant(AbstractInsnNode value) {
        if (!(value instanceof FieldInsnNode read)) {
            return value.getOpcode() <= Opcodes.LDC;
        }
        ClassNode owner = edit.scriptNamed(read.owner);
        FieldNode field = owner == null ? null : ClassFiles.field(owner, read.name);
        return field != null && (field.access & Opcodes.ACC_FINAL) != 0;
    }
}
