package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Records;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.bytecode.IndexedField.Maker;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link IndexedField}, such as an array indexed by {@code ordinal()}, in step with its edited enum or table.
 * For example, if {@code GEM} is inserted between {@code COIN} and {@code KEY}, the counts {@code [5, 1]} become {@code
 * [5, 0, 1]}. If that cannot be done safely, the save waits.
 */
final class IndexedArrays {
    /**
     * A field that is sized or indexed by an edited enum or static array or list (an {@link EditedTable}), the
     * objects that have it, and each one's value before the edit.
     *
     * @param doubtful has a bit for each holder whose value may not depend on the table after all, such as an array
     *     whose length was passed to the constructor as a literal
     */
    private record Use(
            IndexedField code,
            EditedTable table,
            FieldPair field,
            List<Object> holders,
            List<@Nullable Object> values,
            BitSet doubtful) {}

    private final List<Use> uses = new ArrayList<>();

    /**
     * The fields that are assigned a new object whose constructor argument may set an array's size, as {@code bag} is
     * in {@code bag = new Bag(ITEMS.length)}. See {@link #makersOf}.
     */
    private final Map<FieldName, FieldPair> keepers = new HashMap<>();

    /** Selects the fields to update from those {@code found}. Call it before the new code is installed. */
    IndexedArrays(List<IndexedField> found, Map<FieldName, EditedTable> tables, ClassMapping mapping) {
        for (IndexedField indexed : found) {
            FieldPair field = FieldPair.of(indexed.field(), mapping);
            if (field != null && !isSetAnew(indexed, field)) {
                EditedTable table = requireNonNull(tables.get(indexed.table()));
                uses.add(new Use(indexed, table, field, new ArrayList<>(), new ArrayList<>(), new BitSet()));
                indexed.makers().stream()
                        .flatMap(maker -> Stream.ofNullable(maker.keptIn()))
                        .forEach(name -> keepers.computeIfAbsent(name, unused -> FieldPair.of(name, mapping)));
            }
        }
    }

    /** Returns the classes whose live instances must be passed to {@link #readOldValues}. */
    Stream<Class<?>> classes() {
        return Stream.concat(uses.stream().map(Use::field), keepers.values().stream())
                .flatMap(FieldPair::classes);
    }

    /**
     * Whether the field depends on the positions in an edited enum, array or list, as an array indexed by
     * {@code ordinal()} does, so that {@link #apply} updates it.
     */
    boolean concerns(Field field) {
        return uses.stream()
                .anyMatch(use -> use.field.owner().type() == field.getDeclaringClass()
                        && use.field.now().name().equals(field.getName()));
    }

    /**
     * Records each field's value before the edit. The lists that it fills are passed to {@code carried}, so that a swap
     * replaces the old objects in them.
     */
    void readOldValues(List<Object> objects, Consumer<Object> carried) {
        Map<@Nullable Object, Set<FieldName>> keptIn = new IdentityHashMap<>();
        keepers.forEach((name, keeper) -> keeper.holdersAmong(objects)
                .forEach(holder -> keptIn.computeIfAbsent(
                                OpenField.of(keeper.oldField()).get(holder), unused -> new HashSet<>())
                        .add(name)));
        for (Use use : uses) {
            Field field = use.field.oldField();
            Initializer initializer = SourceFacts.initializerOf(field);
            for (Object holder : use.field.holdersAmong(objects)) {
                Object value = OpenField.of(field).get(holder);
                // Skip a field that still holds exactly what its initializer gives. It has no game state to keep, so
                // its elements are not rearranged, and the initializer decides its value as it would after a restart.
                boolean isAsWritten = initializer != null
                        && initializer.standsAlone()
                        && initializer.isTimeless()
                        && Likeness.isAlike(value, InitialValue.orZero(field, holder));
                List<Maker> makers = makersOf(use, value, keptIn.getOrDefault(holder, Set.of()));
                long others = makers.stream()
                        .filter(maker -> maker.source() == Maker.Source.OTHER)
                        .count();
                if (value != null && !isAsWritten && (use.code.makers().isEmpty() || others < makers.size())) {
                    use.doubtful.set(use.holders.size(), others > 0);
                    use.holders.add(holder);
                    use.values.add(value);
                }
            }
            List.of(use.holders, use.values).forEach(carried);
        }
    }

    /**
     * Returns the constructor arguments in the code that may have given one object its {@code value}, which is a number
     * or an array whose length they set. For example, with {@code a = new Bag(ITEMS.length)} and
     * {@code b = new Bag(2)}, only the first bag depends on {@code ITEMS}. {@code keptIn} names the fields that hold
     * the object, here {@code a} or {@code b}, which shows which call made it.
     */
    private List<Maker> makersOf(Use use, @Nullable Object value, Set<FieldName> keptIn) {
        int number = value instanceof Number held ? held.intValue() : Rows.countOf(value);
        List<Maker> possible = use.code.makers().stream()
                .filter(maker -> maker.mayGive(number, use.table.oldRows().size()))
                .toList();
        List<Maker> known = possible.stream()
                .filter(maker -> maker.keptIn() != null && keptIn.contains(maker.keptIn()))
                .toList();
        // If no field shows which constructor call made this object, rule out the calls whose result is assigned to a
        // final field. Had one of those made it, that field would still hold it.
        return known.isEmpty()
                ? possible.stream().filter(maker -> !isKeptForGood(maker)).toList()
                : known;
    }

    private boolean isKeptForGood(Maker maker) {
        FieldPair keeper = maker.keptIn() == null ? null : keepers.get(maker.keptIn());
        return keeper != null && keeper.old().isFinal();
    }

    /**
     * Moves the elements of each indexed array to follow the edited table or enum. Call it after the edited
     * initializers have run again.
     */
    void apply(UpdateWriter changes) {
        for (Use use : uses) {
            if (use.holders.isEmpty() || !use.table.hasOtherRows()) {
                continue;
            }
            int[] sources = use.table.sources();
            for (int i = 0; i < use.holders.size(); i++) {
                Object holder = use.holders.get(i);
                Object value =
                        use.field.isIn(holder) ? OpenField.of(use.field.field()).get(holder) : null;
                Object old = use.values.get(i);
                if (value != null
                        && (value instanceof Number ? value.equals(old) : value == old)
                        && !changes.isUpToDate(value)) {
                    update(use, i, value, sources, changes);
                }
            }
        }
    }

    private static void update(Use use, int number, Object value, int[] sources, UpdateWriter changes) {
        Field field = use.field.field();
        Object holder = use.holders.get(number);
        IndexedField.Kind kind = use.code.kind();
        int oldSize = use.table.oldRows().size();
        boolean hasShifted =
                IntStream.range(0, sources.length).anyMatch(i -> sources[i] != Rows.NEW && sources[i] != i);
        List<@Nullable Object> slots = Rows.of(value);
        if (kind == IndexedField.Kind.COUNT) {
            if (value.equals(oldSize) && !use.doubtful.get(number)) {
                changes.set(field, holder, sources.length);
            }
        } else if (value instanceof Number || kind == IndexedField.Kind.ORDINAL) {
            if (positionsIn(value, kind)
                    .anyMatch(old -> old >= 0 && old < oldSize && (old >= sources.length || sources[old] != old))) {
                throw waits(use, field, "holds a position in");
            }
        } else if (use.doubtful.get(number)) {
            throw waits(use, field, "may have its size from");
        } else if (kind == IndexedField.Kind.ARRAY
                && slots != null
                && slots.size() == oldSize
                && !isUnclear(use, sources)) {
            changes.noteReplaced(field, value, Rows.toArray(value.getClass(), moved(use, field, slots, sources)));
            changes.set(
                    field,
                    holder,
                    requireNonNull(changes.replacements().get(value)).table());
        } else if (hasShifted
                || sources.length > oldSize
                        && (kind != IndexedField.Kind.ARRAY
                                || !use.table.isEnum()
                                || slots == null
                                || slots.size() < sources.length)) {
            throw waits(use, field, "is laid out by");
        }
    }

    /**
     * Returns the ordinals or indexes that a field's value stands for: a number itself, the positions of the set bits
     * if {@code kind} says that it is a bit mask, or those of all elements of an array or a collection.
     */
    static IntStream positionsIn(@Nullable Object value, IndexedField.Kind kind) {
        if (value instanceof Number number) {
            return kind == IndexedField.Kind.BITS
                    ? BitSet.valueOf(new long[] {number.longValue()}).stream()
                    : IntStream.of(number.intValue());
        }
        return Stream.ofNullable(Rows.of(value)).flatMap(List::stream).flatMapToInt(item -> positionsIn(item, kind));
    }

    /**
     * Returns the elements in the table's new order, with zero or null for each new row. If the array has an object in
     * every element, the game would not expect a null, so the save waits.
     */
    private static List<@Nullable Object> moved(Use use, Field field, List<@Nullable Object> slots, int[] sources) {
        Class<?> item = field.getType().isArray() ? field.getType().getComponentType() : Object.class;
        if (Arrays.stream(sources).anyMatch(old -> old == Rows.NEW)
                && !item.isPrimitive()
                && !slots.isEmpty()
                && !slots.contains(null)) {
            throw waits(use, field, "has an object for each entry of");
        }
        return Arrays.stream(sources)
                .mapToObj(old -> old == Rows.NEW ? Records.zero(item) : slots.get(old))
                .toList();
    }

    /**
     * Whether the edit has both removed elements from the array or collection and added others. An added element may
     * then really be an edited version of a removed one. It is always false for an enum.
     */
    private static boolean isUnclear(Use use, int[] sources) {
        long kept = Arrays.stream(sources).filter(old -> old != Rows.NEW).count();
        return !use.table.isEnum()
                && kept < sources.length
                && kept < use.table.oldRows().size();
    }

    private static SaveWaits waits(Use use, Field field, String relation) {
        return new SaveWaits(
                field,
                "'" + field.getName() + "' " + relation + " " + use.table.description()
                        + ", whose entries have changed");
    }

    /**
     * Whether the field stores an ordinal that the reload computes again anyway. That is so for a static final, and for
     * a field of an enum constant, whose constructor runs again if it reads {@code ordinal()} and the constant has
     * moved.
     */
    private static boolean isSetAnew(IndexedField indexed, FieldPair field) {
        return indexed.kind() == IndexedField.Kind.ORDINAL
                && !field.now().descriptor().startsWith("[")
                && (field.now().isStatic() && field.now().isFinal()
                        || field.owner().old().isEnum());
    }
}
