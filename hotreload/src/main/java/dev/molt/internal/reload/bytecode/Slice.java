package dev.molt.internal.reload.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The statements of a constructor or another set-up method that give some new fields their values, with the
 * conditions, loops and variables that they need. They can run alone, on an object that the old code has set up. For
 * example, if {@code tag} is new, the slice of {@code hp = 30; tag = name();} is the second statement.
 */
public final class Slice {
    public static final String METHOD_PREFIX = "molt$setUp$";

    /** Method references are followed only this deep, as a recursive method may pass itself to {@code forEach}. */
    private static final int MOST_REFERENCES = 4;

    final Statements statements;
    final Fills fills;

    private final ClassNode type;
    private final MethodNode method;

    /**
     * Whether this is the slice of a helper method or a {@code forEach} body. Such a method is not copied. The calling
     * slice runs all of it, and passes it its arguments.
     */
    final boolean runsWhole;

    /** The number of lambdas and helper methods between the set-up method and this one. */
    private final int depth;

    /** The statements that assign new fields or modify the objects in them, with their accesses to those fields. */
    private final Map<Statements.Statement, List<FieldInsnNode>> setters = new LinkedHashMap<>();

    /**
     * The statements included only because their lambdas modify the object in a new field, or in a local variable that
     * the slice assigns.
     */
    private final Map<Statements.Statement, LambdaFills> keptForLambdas = new HashMap<>();

    /** Replacement code for single instructions, such as a field read in place of the load of a parameter. */
    private final Map<AbstractInsnNode, List<AbstractInsnNode>> substitutes = new HashMap<>();

    /** The reads of fields that existed before the save, and must still have their initial values for the slice. */
    private final List<FieldInsnNode> assumedUnchanged = new ArrayList<>();

    /** One entry for each use of a constructor's parameter whose value must come from its callers. */
    private final List<ConstructorCalls.Argument> arguments = new ArrayList<>();

    private final SliceEdit edit;
    private final Flow flow;
    private final Set<Statements.Statement> kept = new HashSet<>();

    /** The slice's statements for which {@link #keepVariablesOf} has added the code that sets their variables. */
    private final Set<Statements.Statement> followed = new HashSet<>();

    private @Nullable String obstacle;

    /** The statement that sets a new field from a parameter whose value cannot be found. Messages show its line. */
    private Statements.@Nullable Statement refusedSetter;

    private Slice(ClassNode type, MethodNode method, SliceEdit edit, int depth, List<TryCatchBlockNode> handlers) {
        this.type = type;
        this.method = method;
        this.edit = edit;
        this.depth = depth;
        runsWhole = depth > 0;
        statements = new Statements(type, method, handlers);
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
        handlers.forEach(block -> kept.add(requireNonNull(statements.of(Statements.nextReal(block.handler)))));
        do {
            keepWhatIsNeeded();
        } while (keepFillingLambdas(superCall));
        SliceAccesses accesses = new SliceAccesses(method, this, edit, substitutes);
        statements.all.stream().filter(kept::contains).forEach(statement -> check(statement, accesses));
    }

    /** Computes the method's slice. The class must have been read with ASM's {@code EXPAND_FRAMES}. */
    public static Slice of(ClassNode type, MethodNode method, SliceEdit edit) {
        Slice plain = new Slice(type, method, edit, 0, List.of());
        List<TryCatchBlockNode> handlers = method.tryCatchBlocks.stream()
                .filter(block -> block.type != null && plain.keepsAllOf(block))
                .toList();
        if (handlers.isEmpty()) {
            return plain;
        }
        // Leaving catch blocks out is safe, because an uncaught exception in a slice only makes the save wait. So
        // include them only if they set a new field or a variable that the slice needs, and do not throw.
        Slice whole = new Slice(type, method, edit, 0, handlers);
        boolean givesValue = plain.obstacle != null || whole.setters.size() > plain.setters.size();
        return givesValue
                        && whole.obstacle == null
                        && whole.kept.stream().noneMatch(each -> each.last().getOpcode() == Opcodes.ATHROW)
                ? whole
                : plain;
    }

    /**
     * Returns the method's slice if the method does nothing but set or fill new fields, so that another slice can
     * simply call it. Otherwise returns null.
     */
    public static @Nullable Slice ofWholeMethod(ClassNode type, MethodNode method, SliceEdit edit) {
        Slice slice = new Slice(type, method, edit, 1, List.of());
        return !slice.isEmpty() && slice.isWholeMethod() ? slice : null;
    }

    public boolean isEmpty() {
        return kept.isEmpty();
    }

    /** Why the statements cannot run alone, as a phrase such as "from the parameter 'name'"; null if they can. */
    public @Nullable String obstacle() {
        return obstacle;
    }

    /** Returns, in order, the field accesses by which the slice assigns new fields or modifies their objects. */
    public List<FieldInsnNode> fields() {
        return setters.values().stream().flatMap(List::stream).toList();
    }

    /**
     * Returns the source line to show in a message. That is the line of the statement that causes the
     * {@link #obstacle}, if that is known, and otherwise of the first statement that sets a new field.
     */
    public int line() {
        return flow.line(namedSetter().start());
    }

    /** The name of the new field that is set on that {@link #line}. */
    public String fieldName() {
        return requireNonNull(setters.get(namedSetter())).get(0).name;
    }

    private Statements.Statement namedSetter() {
        return refusedSetter != null
                ? refusedSetter
                : setters.keySet().iterator().next();
    }

    /** Returns the reads of pre-existing fields that must still hold their initial values for the slice to run. */
    public List<FieldInsnNode> assumedUnchanged() {
        return assumedUnchanged;
    }

    /** The constructor arguments that must be found for each live object, to call the result of {@link #toMethod}. */
    public List<ConstructorCalls.Argument> arguments() {
        return arguments;
    }

    /**
     * Returns a new private method that runs the slice's statements. It has all the constructor's parameters if the
     * statements need any of them, and otherwise has none.
     */
    public MethodNode toMethod(String name) {
        return new SliceWriter(method, statements, kept, this::isExit, substitutes, !arguments.isEmpty()).write(name);
    }

    void assumeUnchanged(FieldInsnNode field) {
        assumedUnchanged.add(field);
    }

    boolean keeps(Statements.Statement statement) {
        return kept.contains(statement);
    }

    Callee asCallee() {
        return new Callee(type, method);
    }

    /**
     * Whether the slice has all statements of the try block, apart from those that do nothing. Only then would the
     * catch block run in the slice exactly when it runs in the original method.
     */
    private boolean keepsAllOf(TryCatchBlockNode block) {
        List<Statements.Statement> tried = statements.all.stream()
                .filter(each -> each.start() > flow.indexOf(block.start) && each.start() < flow.indexOf(block.end))
                .toList();
        return tried.stream().anyMatch(kept::contains)
                && tried.stream()
                        .allMatch(each ->
                                kept.contains(each) || each.code().stream().allMatch(Slice::doesNothing));
    }

    private void keepWhatIsNeeded() {
        int size = 0;
        while (size != kept.size()) {
            size = kept.size();
            List.copyOf(kept).stream().filter(followed::add).forEach(this::keepVariablesOf);
            statements.all.stream().filter(this::steersKeptCode).toList().forEach(kept::add);
        }
    }

    /**
     * Adds to the slice each statement whose lambdas modify the object in a new field, or in a local variable that the
     * slice assigns, as {@code cards.forEach(deck::add)} modifies {@code deck}. Returns whether it added any.
     */
    private boolean keepFillingLambdas(int superCall) {
        int size = kept.size();
        for (Statements.Statement statement :
                EagerLambdas.makesAny(type, method) ? statements.all : List.<Statements.Statement>of()) {
            if (statement.start() > superCall && !kept.contains(statement)) {
                LambdaFills lambdas =
                        new LambdaFills(type, fills, flow, edit, statement, this::bodyOf, this::newFieldsOf);
                List<FieldInsnNode> fields = lambdas.newFields();
                if (!fields.isEmpty()) {
                    setters.put(statement, fields);
                }
                if (!fields.isEmpty() || lambdas.filledVariables().anyMatch(this::isNeeded)) {
                    kept.add(statement);
                    keptForLambdas.put(statement, lambdas);
                }
            }
        }
        return kept.size() > size;
    }

    private boolean isNeeded(VarInsnNode variable) {
        Set<AbstractInsnNode> stores = flow.storesOf(flow.indexOf(variable), variable.var);
        return stores.stream().anyMatch(store -> kept.contains(statements.of(store)));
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
                .flatMap(target -> Stream.ofNullable(bodyOf(target)));
    }

    /**
     * Returns the slice of the method that a lambda runs. Returns null if another class declares that method, if it has
     * no body, or if method references are nested too deeply.
     */
    private @Nullable Slice bodyOf(Handle target) {
        MethodNode body = target.getOwner().equals(type.name)
                        && (depth < MOST_REFERENCES || ClassFiles.isLambdaBody(target.getName()))
                ? ClassFiles.method(type, target.getName(), target.getDesc())
                : null;
        if (body == null || body.instructions.size() == 0) {
            return null;
        }
        Slice slice = new Slice(type, body, edit, depth + 1, List.of());
        assumedUnchanged.addAll(slice.assumedUnchanged);
        return slice;
    }

    /** The field accesses by which an anonymous class's methods assign new fields or modify their objects. */
    private Stream<FieldInsnNode> newFieldsOf(ClassNode anonymous) {
        return anonymous.methods.stream()
                .filter(each -> !each.name.startsWith("<") && depth < MOST_REFERENCES)
                .flatMap(each -> new Slice(anonymous, each, edit, depth + 1, List.of()).fields().stream());
    }

    private Stream<Slice> helpersOf(Statements.Statement statement) {
        return Stream.ofNullable(statement.last() instanceof MethodInsnNode call ? edit.helperOf(call) : null);
    }

    private boolean isWholeMethod() {
        return statements.all.stream()
                .allMatch(statement ->
                        kept.contains(statement) || statement.code().stream().allMatch(Slice::doesNothing));
    }

    /** Whether the instruction is a bare return, or a call that Molt has inserted, as for the time limit. */
    static boolean doesNothing(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.RETURN
                || instruction instanceof MethodInsnNode call && call.owner.startsWith("dev/molt/internal/");
    }

    private Stream<FieldInsnNode> newStores(Statements.Statement statement) {
        return statement.code().stream()
                .filter(ClassFiles::isFieldStore)
                .map(FieldInsnNode.class::cast)
                .filter(edit::isNewField);
    }

    private boolean steersKeptCode(Statements.Statement statement) {
        if (statement.start() <= flow.superCall() || kept.contains(statement)) {
            return false;
        }
        boolean isSpanned = kept.stream().anyMatch(other -> statements.spans(other, statement));
        if (isExit(statement)) {
            // Keep a throw statement only if a branch or loop in the slice contains it. Any other usually validates an
            // argument, and that check passed when the object was first set up.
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
            if (slot < 0 || flow.holdsThis(slot)) {
                continue;
            }
            Set<AbstractInsnNode> stores = flow.storesOf(flow.indexOf(use), slot);
            List<AbstractInsnNode> read =
                    use instanceof VarInsnNode && !runsWhole ? readOfKeeper(slot, stores) : List.of();
            if (!read.isEmpty()) {
                substitutes.put(use, read);
            } else if (flow.isParameter(slot) && !runsWhole) {
                takeFromCallers(use, stores, statement);
            } else {
                stores.forEach(store -> Optional.ofNullable(statements.of(store))
                        .ifPresentOrElse(kept::add, () -> refuse("from a variable that a catch block sets")));
                statements.all.stream()
                        .filter(other -> other.code().stream().anyMatch(each -> flow.isLoadOf(each, slot, stores))
                                && fills.targetsOf(other).stream().anyMatch(each -> flow.isLoadOf(each, slot, stores)))
                        .forEach(kept::add);
            }
        }
    }

    /**
     * Handles the use of a parameter that is not stored in any field. If the constructor's callers show its value, it
     * is added to {@link #arguments}. Otherwise it becomes the slice's obstacle.
     */
    private void takeFromCallers(AbstractInsnNode use, Set<AbstractInsnNode> stores, Statements.Statement statement) {
        String name = use instanceof VarInsnNode load ? String.valueOf(flow.localName(load)) : "";
        int position =
                use instanceof VarInsnNode load && stores.isEmpty() ? asCallee().parameterAt(load.var) : -1;
        List<ConstructorCalls.Way> ways = position >= 0 && method.name.equals("<init>")
                ? edit.waysToArgument(method, position, ContentAccess.readsOnlyFixedParts(use, statement, flow, edit))
                : List.of();
        if (!ways.isEmpty()) {
            arguments.add(new ConstructorCalls.Argument(position, name, ways));
        } else if (obstacle == null) {
            refusedSetter = setters.containsKey(statement) ? statement : null;
            refuse(withoutArgument(name));
        }
    }

    /** Returns the {@link #obstacle} text for a slice that needs that parameter, when its value cannot be found. */
    public static String withoutArgument(String parameter) {
        return "from the parameter '" + parameter + "', which no field keeps";
    }

    /**
     * Returns instructions that read a variable's value from the field in which it was stored, as by
     * {@code this.name = name}. The list is empty if no field holds the value.
     */
    private List<AbstractInsnNode> readOfKeeper(int slot, Set<AbstractInsnNode> stores) {
        if (stores.size() > (flow.isParameter(slot) ? 0 : 1) || !flow.holdsThis(0)) {
            return List.of();
        }
        Keepers keepers = new Keepers(statements, edit);
        FieldInsnNode own =
                keepers.ownField(each -> flow.isLoadOf(each, slot, stores)).orElse(null);
        if (own != null) {
            return List.of(
                    new VarInsnNode(Opcodes.ALOAD, 0),
                    new FieldInsnNode(Opcodes.GETFIELD, own.owner, own.name, own.desc));
        }
        int position = asCallee().parameterAt(slot);
        List<FieldInsnNode> path = position < 0 ? List.of() : keepers.pathTo(slot);
        return path.isEmpty() ? List.of() : edit.readOf(path, Type.getArgumentTypes(method.desc)[position]);
    }

    private void check(Statements.Statement statement, SliceAccesses accesses) {
        Optional.ofNullable(keptForLambdas.get(statement))
                .map(LambdaFills::obstacle)
                .ifPresent(this::refuse);
        Stream.concat(loopBodiesOf(statement), helpersOf(statement))
                .filter(body -> !body.isEmpty())
                .forEach(body -> {
                    if (!body.isWholeMethod()) {
                        refuse("in a forEach that does other work too");
                    }
                    assumedUnchanged.addAll(body.assumedUnchanged);
                    Optional.ofNullable(body.obstacle).ifPresent(this::refuse);
                });
        if (!isExit(statement)
                && !runsWhole
                && statement.last().getOpcode() >= Opcodes.IRETURN
                && statement.last().getOpcode() < Opcodes.RETURN) {
            refuse("in a return statement");
        }
        if (!isExit(statement)) {
            accesses.check(statement, keptForLambdas.containsKey(statement));
        }
    }

    void refuse(String reason) {
        obstacle = obstacle == null ? reason : obstacle;
    }

    private boolean isExit(Statements.Statement statement) {
        int opcode = statement.last().getOpcode();
        return (opcode == Opcodes.ATHROW || opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
                && !(runsWhole && setters.containsKey(statement))
                && newStores(statement).findAny().isEmpty();
    }
}
