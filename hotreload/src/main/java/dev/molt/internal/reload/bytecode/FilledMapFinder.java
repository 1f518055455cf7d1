package dev.molt.internal.reload.bytecode;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Searches code for {@link FilledMap}s: in loops, in the lambdas of {@code forEach}, and in streams that end in
 * {@code toMap}.
 */
final class FilledMapFinder {
    /**
     * How many chained calls, as in {@code values().stream().filter(..)}, are traced back. The limit also ends a trace
     * that goes in circles through a variable which a loop reassigns.
     */
    private static final int MOST_CALLS = 6;

    private static final String PUTS = "put|putIfAbsent|computeIfAbsent";

    /** The methods whose result has all the items of their receiver, or of their first argument if they are static. */
    private static final String KEEPS_ALL = "iterator|stream|of|asList|allOf|getEnumConstants|clone";

    /**
     * The variable of a loop over a table.
     *
     * @param start the instruction at which the variable gets its value
     * @param isEach whether the loop visits every row in order, with no {@code filter} or {@code sorted} before it
     */
    private record Row(Origin start, FieldName table, boolean isEach) {}

    private final Set<FieldName> tables;
    private final ValueTracer tracer;
    private final Set<FilledMap> found = new LinkedHashSet<>();

    FilledMapFinder(Set<FieldName> tables, ValueTracer tracer) {
        this.tables = tables;
        this.tracer = tracer;
    }

    List<FilledMap> findIn(List<ClassNode> users) {
        users.stream().flatMap(tracer::methodsOf).flatMap(ValueTracer::stepsOf).forEach(step -> {
            if (step.calls("forEach") && step.operandCount() == 2) {
                addLambda(step);
            } else if (step.calls("collect") && step.operandCount() == 2) {
                addCollected(step);
            } else {
                addPut(step, step.in(), this::rowOfLoop);
            }
        });
        return List.copyOf(found);
    }

    private void addLambda(Origin forEach) {
        Row rows = rowsOf(forEach, 0);
        for (Origin lambda : rows == null ? List.<Origin>of() : tracer.operand(forEach, 1)) {
            Handle target = ClassFiles.lambdaTarget(lambda.instruction());
            tracer.methodsOf(forEach.in().type())
                    .filter(body -> target != null
                            && body.method().name.equals(target.getName())
                            && body.method().desc.equals(target.getDesc()))
                    .flatMap(ValueTracer::stepsOf)
                    .forEach(step -> addPut(
                            step,
                            forEach.in(),
                            value -> rows != null && isLastParameter(value, step.in())
                                    ? new Row(step.in().at(0), rows.table, rows.isEach)
                                    : null));
        }
    }

    private void addCollected(Origin collect) {
        Row rows = rowsOf(collect, 0);
        if (rows != null && tracer.operand(collect, 1).stream().anyMatch(each -> each.calls("to\\w*Map"))) {
            fieldsGiven(collect)
                    .forEach(field -> found.add(new FilledMap(
                            field,
                            rows.table,
                            collect.in().call(),
                            new FilledMap.Computed(),
                            new FilledMap.Computed())));
        }
    }

    /**
     * Records a {@link FilledMap} if the instruction is a call such as {@code put} whose key comes from the loop's
     * variable. {@code rowOf} returns the {@link Row} for a value that is the loop's variable, and otherwise null.
     */
    private void addPut(Origin put, Invocation filler, Function<Origin, @Nullable Row> rowOf) {
        if (!put.calls(PUTS) || put.operandCount() != 3 || !isOfTheJdk(put)) {
            return;
        }
        for (Origin key : tracer.operand(put, 1)) {
            Row row = rowBehind(key, rowOf, 0);
            if (row == null) {
                continue;
            }
            FilledMap.Value keyKind = keyOf(key, rowOf);
            FilledMap.Value value = !(keyKind instanceof FilledMap.Computed) && row.isEach && isStraight(row.start, put)
                    ? valueOf(put, rowOf)
                    : new FilledMap.Computed();
            tracer.operand(put.in().fromAnyCall().at(put.index()), 0).stream()
                    .flatMap(map -> map.instruction() instanceof FieldInsnNode
                            ? Stream.ofNullable(tracer.fieldOf(map.instruction()))
                            : fieldsGiven(map))
                    .forEach(field -> found.add(new FilledMap(field, row.table, filler.call(), keyKind, value)));
        }
    }

    /**
     * Returns the fields to which a newly created map is assigned, either by the method that creates it or by one of
     * that method's callers.
     */
    private Stream<FieldName> fieldsGiven(Origin map) {
        return Stream.concat(
                        Stream.of(map.in()), tracer.callsOf(map.in()).stream().map(Origin::in))
                .flatMap(ValueTracer::stepsOf)
                .filter(store -> ClassFiles.isFieldStore(store.instruction())
                        && tracer.operand(store, store.operandCount() - 1).stream()
                                .anyMatch(value -> value.instruction() == map.instruction()))
                .map(store -> tracer.fieldOf(store.instruction()))
                .filter(Objects::nonNull);
    }

    private FilledMap.Value keyOf(Origin key, Function<Origin, @Nullable Row> rowOf) {
        if (rowOf.apply(key) != null) {
            return new FilledMap.WholeRow();
        }
        Origin operand = only(tracer.operand(key, 0));
        Row row = operand == null ? null : rowOf.apply(operand);
        if (operand != null && key.instruction() instanceof MethodInsnNode call && isBoxing(call)) {
            return keyOf(operand, rowOf);
        } else if (row != null && key.opcode() == Opcodes.GETFIELD) {
            return new FilledMap.OfRow(((FieldInsnNode) key.instruction()).name);
        }
        return row != null && key.calls("name") && row.table.equals(FieldName.constantsOf(row.table.owner()))
                ? new FilledMap.RowName()
                : new FilledMap.Computed();
    }

    private FilledMap.Value valueOf(Origin put, Function<Origin, @Nullable Row> rowOf) {
        Origin value = only(tracer.operand(put.in().fromAnyCall().at(put.index()), 2));
        String box = "";
        if (value != null && value.instruction() instanceof MethodInsnNode call && isBoxing(call)) {
            box = call.owner;
            value = only(tracer.operand(value, 0));
        }
        Object constant = value == null ? null : value.constant();
        if (constant != null && box.equals("java/lang/Boolean")) {
            return new FilledMap.Constant(!constant.equals(0));
        } else if (constant != null && (box.isEmpty() || box.equals(Type.getInternalName(constant.getClass())))) {
            return new FilledMap.Constant(constant);
        } else if (value != null
                && isNewEmpty(value)
                && value.in().method() == put.in().method()
                && value.index() > statementStart(put)) {
            return new FilledMap.Empty(((TypeInsnNode) value.instruction()).desc.replace('/', '.'));
        } else if (value != null
                && value.opcode() == Opcodes.GETFIELD
                && tracer.operand(value, 0).stream().allMatch(owner -> rowOf.apply(owner) != null)) {
            return new FilledMap.OfRow(((FieldInsnNode) value.instruction()).name);
        }
        return new FilledMap.Computed();
    }

    /**
     * Returns the index of the first instruction of the statement that contains {@code step}. It is used to check that
     * a map's value is created by the {@code put} statement itself, as in {@code map.put(key, new ArrayList<>())}. A
     * collection that was created earlier may be shared by all entries, or may have items already.
     */
    private static int statementStart(Origin step) {
        int index = step.index();
        while (step.in().flow().height(index) > 0) {
            index--;
        }
        return index;
    }

    private static boolean isNewEmpty(Origin value) {
        return value.opcode() == Opcodes.NEW
                && ((TypeInsnNode) value.instruction()).desc.matches("java/util/\\w*(List|Set|Map|Deque)")
                && value.in().at(value.index() + 2).instruction() instanceof MethodInsnNode constructor
                && constructor.desc.equals("()V");
    }

    /**
     * Returns the loop variable that the key is, or is computed from, such as {@code ore} for {@code ore.name()}.
     * Returns null if there is none.
     */
    private @Nullable Row rowBehind(Origin key, Function<Origin, @Nullable Row> rowOf, int depth) {
        Row row = rowOf.apply(key);
        boolean isDerived = key.opcode() == Opcodes.GETFIELD || key.instruction() instanceof MethodInsnNode;
        Origin operand = row == null && isDerived && depth < MOST_CALLS && key.operandCount() == 1
                ? only(tracer.operand(key, 0))
                : null;
        return operand == null ? row : rowBehind(operand, rowOf, depth + 1);
    }

    private @Nullable Row rowOfLoop(Origin value) {
        boolean isCounted = (value.readsItem() || value.usesListItem())
                && tracer.operand(value, 1).stream()
                        .allMatch(index -> index.opcode() == Opcodes.ILOAD && ValueTracer.parameterOf(index) < 0);
        Row rows = isCounted || value.calls("next") && value.operandCount() == 1 ? rowsOf(value, 0) : null;
        return rows == null ? null : new Row(value, rows.table, rows.isEach);
    }

    /**
     * Traces the instruction's first operand back to one of the tables, through calls such as {@code stream()} and
     * {@code filter(..)}. Returns null if the operand comes from anywhere else.
     */
    private @Nullable Row rowsOf(Origin user, int depth) {
        Origin source = depth < MOST_CALLS && user.operandCount() > 0 ? only(tracer.operand(user, 0)) : null;
        if (source == null) {
            return null;
        }
        FieldName table = source.instruction() instanceof LdcInsnNode load && load.cst instanceof Type type
                ? FieldName.constantsOf(type.getInternalName())
                : tracer.tableOf(source);
        if (table != null) {
            return tables.contains(table) ? new Row(user, table, true) : null;
        }
        return Optional.ofNullable(source.calls(KEEPS_ALL + "|filter|sorted") ? rowsOf(source, depth + 1) : null)
                .map(rows -> new Row(user, rows.table, rows.isEach && source.calls(KEEPS_ALL)))
                .orElse(null);
    }

    /** Whether both instructions are in the same method, with no jump or switch between them. */
    private static boolean isStraight(Origin from, Origin to) {
        return from.in().method() == to.in().method()
                && IntStream.range(from.index(), to.index())
                        .mapToObj(to.in()::at)
                        .noneMatch(step -> step.instruction() instanceof JumpInsnNode
                                || step.opcode() == Opcodes.TABLESWITCH
                                || step.opcode() == Opcodes.LOOKUPSWITCH);
    }

    private static boolean isLastParameter(Origin value, Invocation lambda) {
        int receivers = (lambda.method().access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        return value.in().method() == lambda.method()
                && ValueTracer.parameterOf(value) == Type.getArgumentCount(lambda.method().desc) + receivers - 1;
    }

    private static boolean isOfTheJdk(Origin call) {
        return ((MethodInsnNode) call.instruction()).owner.startsWith("java/util/");
    }

    private static boolean isBoxing(MethodInsnNode call) {
        return call.name.equals("valueOf") && call.desc.matches("\\(.\\)Ljava/lang/(?!String)\\w+;");
    }

    private static @Nullable Origin only(List<Origin> origins) {
        return origins.size() == 1 ? origins.get(0) : null;
    }
}
