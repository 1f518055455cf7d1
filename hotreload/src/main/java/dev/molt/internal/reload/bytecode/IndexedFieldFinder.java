package dev.molt.internal.reload.bytecode;

import dev.molt.internal.reload.bytecode.IndexedField.Kind;
import dev.molt.internal.reload.bytecode.IndexedField.Maker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Searches code for {@link IndexedField}s. If a call passes a table's size or an ordinal to a method, that method is
 * searched again with those arguments. A lambda's body is searched in the same way, with its captured values as the
 * arguments.
 */
final class IndexedFieldFinder {
    /**
     * How many operators, such as {@code +} or {@code []}, a value is traced back through. The limit also ends a trace
     * that goes in circles, as for {@code n = n + 1} in a loop.
     */
    private static final int MOST_OPERATORS = 6;

    private record Tie(FieldName field, FieldName table, Kind kind) {}

    private final Set<FieldName> tables;
    private final ValueTracer tracer;
    private final Deque<Invocation> open = new ArrayDeque<>();
    private final Map<Tie, Set<Maker>> ties = new LinkedHashMap<>();

    /** The fields that keep a table's size, each with the only instruction that assigns it. */
    private final Map<FieldName, Origin> counts = new HashMap<>();

    IndexedFieldFinder(Set<FieldName> tables, ValueTracer tracer) {
        this.tables = tables;
        this.tracer = tracer;
    }

    List<IndexedField> findIn(List<ClassNode> users) {
        users.stream().flatMap(tracer::methodsOf).forEach(open::add);
        while (!open.isEmpty()) {
            ValueTracer.stepsOf(open.remove()).forEach(this::inspect);
        }
        // Leave out an int field that holds a table's size, unless its class also has an array for that table. The
        // field may be, say, the number of enemies that start() has spawned, which must not change when the table
        // grows.
        return ties.entrySet().stream()
                .filter(each -> each.getKey().kind != Kind.COUNT || hasArrayBeside(each.getKey()))
                .map(each -> new IndexedField(
                        each.getKey().field,
                        each.getKey().table,
                        each.getKey().kind,
                        each.getValue().stream().anyMatch(maker -> maker.source() == Maker.Source.OTHER)
                                ? each.getValue()
                                : Set.of()))
                .toList();
    }

    private boolean hasArrayBeside(Tie count) {
        return ties.keySet().stream()
                .anyMatch(tie -> tie.kind == Kind.ARRAY
                        && tie.table.equals(count.table)
                        && tie.field.owner().equals(count.field.owner()));
    }

    private void inspect(Origin step) {
        if (step.usesItem()) {
            addIndexed(step, Kind.ARRAY);
            addOrdinalHolders(step);
        } else if (step.opcode() == Opcodes.ISHL || step.opcode() == Opcodes.LSHL) {
            addBits(step);
        } else if (ClassFiles.isFieldStore(step.instruction())) {
            addAssigned(step);
        } else if (step.instruction() instanceof MethodInsnNode call) {
            if (step.usesListItem()) {
                addIndexed(step, Kind.OTHER_CONTAINER);
            }
            if (handsOnPosition(step, call)) {
                open.addAll(tracer.calleesOf(step));
            }
        } else if (ClassFiles.lambdaTarget(step.instruction()) != null) {
            open.addAll(tracer.calleesOf(step));
        }
    }

    private boolean handsOnPosition(Origin step, MethodInsnNode call) {
        Type[] parameters = Type.getArgumentTypes(call.desc);
        int first = step.operandCount() - parameters.length;
        return !call.owner.startsWith("java/")
                && IntStream.range(0, parameters.length)
                        .filter(i -> parameters[i].getDescriptor().matches("[IBS]|\\[.*"))
                        .mapToObj(i -> tracer.operand(step, first + i))
                        .flatMap(List::stream)
                        .flatMap(value -> Stream.concat(enumsOf(List.of(value)).stream(), tablesSizing(value, 0)))
                        .anyMatch(tables::contains);
    }

    /**
     * Records a field whose array or list is indexed by an enum's ordinal, as {@code counts} is in
     * {@code counts[ore.ordinal()]}.
     */
    private void addIndexed(Origin access, Kind kind) {
        for (FieldName table : enumsOf(tracer.operand(access, 1))) {
            for (Origin container : tracer.operand(access, 0)) {
                fieldsHolding(container, 0)
                        .forEach(field -> tie(field, table, container.readsItem() ? Kind.OTHER_CONTAINER : kind));
            }
        }
    }

    /**
     * Records the fields that this array access shows to hold an enum's ordinals. Examples are {@code current} in
     * {@code Gun.values()[current]}, and {@code map} in {@code map[x][y] = tile.ordinal()}.
     */
    private void addOrdinalHolders(Origin access) {
        for (Origin array : tracer.operand(access, 0)) {
            FieldName table = enumListedBy(array);
            if (table != null && tables.contains(table)) {
                tracer.operand(access, 1).stream()
                        .flatMap(index -> fieldsHolding(index, 0))
                        .forEach(field -> tie(field, table, Kind.ORDINAL));
            } else if (access.operandCount() == 3) {
                for (FieldName listed : enumsOf(tracer.operand(access, 2))) {
                    fieldsHolding(array, 0).forEach(field -> tie(field, listed, Kind.ORDINAL));
                }
            }
        }
    }

    /**
     * If the array comes from an enum's {@code values()}, directly or through a static field, returns the name that
     * {@link FieldName#constantsOf} gives for that enum. Otherwise returns null.
     */
    private @Nullable FieldName enumListedBy(Origin array) {
        if (array.opcode() != Opcodes.GETSTATIC || !((FieldInsnNode) array.instruction()).desc.startsWith("[L")) {
            return array.calls("values") ? tracer.tableOf(array) : null;
        }
        FieldName field = tracer.fieldOf(array.instruction());
        String descriptor = ((FieldInsnNode) array.instruction()).desc;
        FieldName table =
                FieldName.constantsOf(Type.getType(descriptor.substring(1)).getInternalName());
        return field != null
                        && tables.contains(table)
                        && tracer.usesOf(field, descriptor).stream()
                                .filter(use -> ClassFiles.isFieldStore(use.instruction()))
                                .flatMap(store -> valuesOf(store).stream())
                                .allMatch(value -> table.equals(tracer.tableOf(value)))
                ? table
                : null;
    }

    /**
     * Records a field that has a bit for each enum constant, as {@code keys} does in
     * {@code keys |= 1 << key.ordinal()}.
     */
    private void addBits(Origin shift) {
        Origin next = shift.in()
                .at(shift.in()
                        .flow()
                        .indexOf(Statements.nextReal(shift.instruction().getNext())));
        if (next.opcode() >= Opcodes.IAND && next.opcode() <= Opcodes.LXOR) {
            for (FieldName table : enumsOf(tracer.operand(shift, 1))) {
                tracer.operand(next, 0).stream()
                        .flatMap(mask -> Stream.ofNullable(tracer.fieldOf(mask.instruction())))
                        .forEach(field -> tie(field, table, Kind.BITS));
            }
        }
    }

    /** Finds the field that is given an ordinal, a table's size, or an array of that size. */
    private void addAssigned(Origin store) {
        FieldName field = tracer.fieldOf(store.instruction());
        String descriptor = ((FieldInsnNode) store.instruction()).desc;
        if (field == null || !descriptor.matches("[IBS]|\\[.*|Ljava/lang/Object;")) {
            return;
        }
        for (Origin value : valuesOf(store)) {
            enumsOf(List.of(value)).forEach(table -> tie(field, table, Kind.ORDINAL, store));
            for (FieldName table :
                    tablesSizing(value, 0).filter(tables::contains).toList()) {
                if (value.isNewArray()) {
                    tie(field, table, value.operandCount() == 1 ? Kind.ARRAY : Kind.OTHER_CONTAINER, store);
                } else if (descriptor.equals("I") && keepsCount(field, store) && isJustSize(value)) {
                    tie(field, table, Kind.COUNT, store);
                }
            }
        }
    }

    /**
     * Whether {@code store} is the field's only assignment and is in set-up code, as {@code count = WAVES.length} may
     * be. If so, the field is recorded as holding a table's size, and the classes that use it are queued to be searched
     * again.
     */
    private boolean keepsCount(FieldName field, Origin store) {
        if (!counts.containsKey(field) && store.in().method().name.matches("<(cl)?init>|start|onCreated")) {
            List<Origin> uses = tracer.usesOf(field, "I");
            if (uses.stream()
                            .filter(use -> ClassFiles.isFieldStore(use.instruction()))
                            .count()
                    == 1) {
                counts.put(field, store.in().fromAnyCall().at(store.index()));
                uses.stream()
                        .map(use -> use.in().type())
                        .distinct()
                        .flatMap(tracer::methodsOf)
                        .forEach(open::add);
            }
        }
        return counts.containsKey(field);
    }

    /**
     * Returns the tables whose sizes the value is computed from, such as {@code WAVES} for {@code WAVES.length + 1}. If
     * the value is a new array, this applies to its length.
     */
    private Stream<FieldName> tablesSizing(Origin value, int depth) {
        if (value.isSize()) {
            return tracer.operand(value, 0).stream().map(tracer::tableOf).filter(Objects::nonNull);
        }
        Origin count = counts.get(tracer.fieldOf(value.instruction()));
        boolean isArithmetic = value.opcode() >= Opcodes.IADD && value.opcode() <= Opcodes.I2S
                || value.instruction() instanceof MethodInsnNode call && call.owner.equals("java/lang/Math");
        if (depth >= MOST_OPERATORS || count == null && !isArithmetic && !value.isNewArray()) {
            return Stream.empty();
        }
        Stream<Origin> operands = count != null
                ? valuesOf(count).stream()
                : IntStream.range(0, value.operandCount()).boxed().flatMap(i -> tracer.operand(value, i).stream());
        return operands.flatMap(operand -> tablesSizing(operand, depth + 1));
    }

    private boolean isJustSize(Origin value) {
        return value.isSize() || counts.containsKey(tracer.fieldOf(value.instruction()));
    }

    /**
     * Returns the source of each value that the store may assign, following parameters to all callers of its method. If
     * the value is a new array, it gives the source of the array's length.
     */
    private Set<Maker> makersOf(Origin store, FieldName table) {
        return valuesOf(store.in().fromAnyCall().at(store.index())).stream()
                .filter(value -> value.opcode() != Opcodes.ACONST_NULL)
                .flatMap(value -> value.isNewArray() && value.operandCount() == 1
                        ? tracer.operand(value, 0).stream()
                        : Stream.of(value))
                .flatMap(value -> {
                    Origin count = counts.get(tracer.fieldOf(value.instruction()));
                    return count == null ? Stream.of(value) : valuesOf(count).stream();
                })
                .map(value -> new Maker(
                        sourceOf(value, table),
                        value.constant() instanceof Integer constant ? constant : null,
                        value.in().keptIn()))
                .collect(Collectors.toSet());
    }

    private Maker.Source sourceOf(Origin value, FieldName table) {
        if (tablesSizing(value, 0).anyMatch(table::equals)) {
            return value.isSize() ? Maker.Source.SIZE : Maker.Source.TABLE;
        }
        return enumsOf(List.of(value)).contains(table) ? Maker.Source.TABLE : Maker.Source.OTHER;
    }

    private List<Origin> valuesOf(Origin store) {
        return tracer.operand(store, store.operandCount() - 1);
    }

    /** The field that the value is read from. For {@code grid[x][y]} that is {@code grid}. */
    private Stream<FieldName> fieldsHolding(Origin value, int depth) {
        return value.readsItem() && depth < MOST_OPERATORS
                ? tracer.operand(value, 0).stream().flatMap(array -> fieldsHolding(array, depth + 1))
                : Stream.ofNullable(tracer.fieldOf(value.instruction()));
    }

    private List<FieldName> enumsOf(List<Origin> values) {
        return values.stream()
                .map(value -> value.instruction() instanceof FieldInsnNode id && id.desc.equals("I")
                        ? tracer.fieldOf(id)
                        : value.ordinalOf())
                .filter(Objects::nonNull)
                .filter(tables::contains)
                .toList();
    }

    private Set<Maker> tie(FieldName field, FieldName table, Kind kind) {
        return ties.computeIfAbsent(new Tie(field, table, kind), unused -> new HashSet<>());
    }

    private void tie(FieldName field, FieldName table, Kind kind, Origin store) {
        tie(field, table, kind).addAll(makersOf(store, table));
    }
}
