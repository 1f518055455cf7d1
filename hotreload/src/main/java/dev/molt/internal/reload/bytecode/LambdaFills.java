package dev.molt.internal.reload.bytecode;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Analyses the lambdas that one statement of set-up code runs at once, to find which objects they modify, or
 * <em>fill</em>, and whether they are safe to run again. For example, the statement {@code names.stream().peek(name ->
 * seen.add(name)).toList()} fills {@code seen}, and does nothing else.
 */
final class LambdaFills {
    /** How many levels of nested calls are inspected to prove that a lambda's code has no side effects. */
    private static final int MOST_CALLS = 3;

    /**
     * Matches the JDK's and the engine's methods that have no side effects, apart from those of the lambdas that are
     * passed to them.
     */
    private static final Pattern ONLY_READS = Pattern.compile("dev/molt/internal/.*"
            + "|java/util/(stream/|Optional|Objects\\.|Comparator\\.).*"
            + "|java/lang/(String|Math|Boolean|Byte|Short|Character|Integer|Long|Float|Double|Enum)\\.(?!random).*"
            + "|java/.*\\.(forEach|stream|of|asList|keySet|values|entrySet|iterator|hasNext|next|size|get|getKey|getValue"
            + "|getOrDefault|isEmpty|contains\\w*|indexOf|equals|getClass)");

    private final Fills fills;
    private final Flow flow;
    private final SliceEdit edit;
    private final Statements.Statement statement;
    private final List<EagerLambdas.Lambda> lambdas;
    private final List<FieldInsnNode> setByAnonymous;

    /** The {@link Slice} of each of the statement's lambdas whose body is in the class that is being analysed. */
    private final Map<EagerLambdas.Lambda, Slice> bodies = new LinkedHashMap<>();

    /**
     * Analyses the statement's lambdas. Given the method that a lambda runs, {@code sliceOf} returns its {@link Slice},
     * the statements in it that set up new fields. It returns null if that method cannot be analysed.
     */
    LambdaFills(
            ClassNode type,
            Fills fills,
            Flow flow,
            SliceEdit edit,
            Statements.Statement statement,
            Function<Handle, @Nullable Slice> sliceOf,
            Function<ClassNode, Stream<FieldInsnNode>> newFieldsOf) {
        this.fills = fills;
        this.flow = flow;
        this.edit = edit;
        this.statement = statement;
        EagerLambdas eager = new EagerLambdas(type, flow, edit::scriptNamed);
        lambdas = eager.runBy(statement.code());
        setByAnonymous = eager.classesRunBy(statement.code()).stream()
                .flatMap(newFieldsOf)
                .toList();
        lambdas.forEach(lambda ->
                Optional.ofNullable(sliceOf.apply(lambda.target())).ifPresent(body -> bodies.put(lambda, body)));
    }

    /**
     * Returns the instructions by which the statement's lambdas assign newly added fields, or modify the objects in
     * them.
     */
    List<FieldInsnNode> newFields() {
        return Stream.of(
                        setByAnonymous.stream(),
                        bodies.values().stream().flatMap(body -> body.fields().stream()),
                        filledCaptures().flatMap(this::newFieldsBehind))
                .flatMap(each -> each)
                .toList();
    }

    /**
     * Returns the instructions that load the captured local variables whose objects the lambdas modify. Only objects
     * that the enclosing method has created count, as in {@code var seen = new HashSet<>()}.
     */
    Stream<VarInsnNode> filledVariables() {
        return filledCaptures().filter(this::isMadeHere).map(VarInsnNode.class::cast);
    }

    /**
     * Returns why the statement cannot be run again on a live object, as a phrase for a message. Returns null if it
     * can.
     */
    @Nullable
    String obstacle() {
        if (!setByAnonymous.isEmpty()) {
            return "in an anonymous class";
        }
        return statement.code().stream().allMatch(each -> changesNothing(each, 0) || callsItsLambda(each))
                        && lambdas.stream().allMatch(this::onlyFills)
                ? bodies.values().stream()
                        .map(Slice::obstacle)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null)
                : "in a lambda, and that statement does other work too";
    }

    private Stream<AbstractInsnNode> filledCaptures() {
        return lambdas.stream().flatMap(lambda -> {
            List<@Nullable AbstractInsnNode> captures = flow.argumentsOf(lambda.site());
            return IntStream.range(0, captures.size())
                    .filter(position -> fillsCapture(lambda, position))
                    .mapToObj(captures::get)
                    .flatMap(Stream::ofNullable);
        });
    }

    private boolean fillsCapture(EagerLambdas.Lambda lambda, int position) {
        Slice body = bodies.get(lambda);
        if (body != null) {
            return body.statements.all.stream().anyMatch(each -> fillsCapture(body, each, position));
        }
        // The lambda's body is not available, so judge by the method's name and return type whether it modifies its
        // receiver. For example, "deck::add" modifies deck, and "deck::contains" does not.
        return position == 0
                && lambda.target().getTag() != Opcodes.H_INVOKESTATIC
                && (lambda.returnsNothing() || Fills.adds(lambda.target().getName()));
    }

    private static boolean fillsCapture(Slice body, Statements.Statement statement, int position) {
        int slot = body.asCallee().slotOf(position);
        return body.fills
                .originsOf(statement)
                .anyMatch(origin -> origin instanceof VarInsnNode load && load.var == slot);
    }

    private boolean onlyFills(EagerLambdas.Lambda lambda) {
        List<@Nullable AbstractInsnNode> captures = flow.argumentsOf(lambda.site());
        List<Integer> own = IntStream.range(0, captures.size())
                .filter(i -> Stream.ofNullable(captures.get(i))
                        .anyMatch(capture -> isMadeHere(capture)
                                || newFieldsBehind(capture).findAny().isPresent()))
                .boxed()
                .toList();
        Slice body = bodies.get(lambda);
        if (body == null) {
            Handle target = lambda.target();
            return own.contains(0) && target.getTag() != Opcodes.H_INVOKESTATIC
                    || changesNothing(
                            new MethodInsnNode(
                                    Opcodes.INVOKEVIRTUAL, target.getOwner(), target.getName(), target.getDesc()),
                            0);
        }
        return body.statements.all.stream()
                .allMatch(each -> body.keeps(each)
                        || own.stream().anyMatch(position -> fillsCapture(body, each, position))
                        || each.code().stream().allMatch(instruction -> changesNothing(instruction, 0)));
    }

    private boolean callsItsLambda(AbstractInsnNode instruction) {
        return instruction.getOpcode() == Opcodes.INVOKEINTERFACE
                && flow.valuesOf(flow.argumentsOf(instruction).get(0))
                        .anyMatch(value -> lambdas.stream().anyMatch(lambda -> lambda.site() == value));
    }

    /**
     * Whether the instruction is safe to run again, because it has no side effects. It is also false for a read of a
     * primitive instance field that the game may have changed, as the lambda could then behave differently than it did
     * the first time.
     */
    private boolean changesNothing(AbstractInsnNode instruction, int depth) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof FieldInsnNode field) {
            return opcode == Opcodes.GETSTATIC
                    || opcode == Opcodes.GETFIELD && (field.desc.length() > 1 || !edit.mayHaveChanged(field));
        } else if (instruction instanceof MethodInsnNode call) {
            Callee helper = Callee.of(call, edit::scriptNamed);
            return helper == null
                    ? ONLY_READS.matcher(call.owner + "." + call.name).matches()
                    : depth < MOST_CALLS && changesNothing(helper, depth + 1);
        }
        return opcode < Opcodes.IASTORE || opcode > Opcodes.SASTORE;
    }

    /**
     * Whether the helper method has no side effects. Its calls of the lambdas that are passed to it are allowed,
     * because those lambdas are checked separately.
     */
    private boolean changesNothing(Callee helper, int depth) {
        Flow inner = new Flow(helper.type(), helper.method());
        Set<String> functions = lambdas.stream()
                .map(lambda -> Type.getReturnType(lambda.site().desc).getInternalName())
                .collect(Collectors.toSet());
        return Arrays.stream(inner.code)
                .allMatch(each -> each instanceof MethodInsnNode call
                        ? call.getOpcode() == Opcodes.INVOKEINTERFACE
                                        && functions.contains(call.owner)
                                        && inner.argumentsOf(call).get(0) instanceof VarInsnNode load
                                        && inner.storesOf(inner.indexOf(load), load.var)
                                                .isEmpty()
                                || changesNothing(call, depth)
                        // If the helper method creates a lambda or an anonymous object itself, assume that it has side
                        // effects, as the code in those is not checked.
                        : !EagerLambdas.makesAny(helper.type(), helper.method()) && changesNothing(each, depth));
    }

    private Stream<FieldInsnNode> newFieldsBehind(AbstractInsnNode capture) {
        return fills.originsOf(List.of(capture))
                .filter(FieldInsnNode.class::isInstance)
                .map(FieldInsnNode.class::cast)
                .filter(edit::isNewField);
    }

    private boolean isMadeHere(AbstractInsnNode capture) {
        return capture instanceof VarInsnNode
                && flow.valuesOf(capture)
                        .anyMatch(value -> value.getOpcode() >= Opcodes.NEW && value.getOpcode() <= Opcodes.ANEWARRAY
                                || value.getOpcode() == Opcodes.MULTIANEWARRAY);
    }
}
