package dev.molt.internal.reload.update;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.FilledMap;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.diff.SetUpCode;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.ReachedCode;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a {@link FilledMap} the entry that set-up code would have put there for a new enum constant or table row. For
 * example, after {@code for (Ore o : Ore.values()) stock.put(o, 0)}, a new {@code Ore} gets the value 0. If only
 * running the set-up code again could give the value, the save waits.
 */
final class MapEntryUpdates {
    /** One map field, the objects that have it, and the size of each object's map before the edit. */
    private record Fill(
            FilledMap code, EditedTable table, FieldPair field, List<Object> holders, List<Integer> sizes) {}

    private final ClassMapping mapping;
    private final List<Fill> fills = new ArrayList<>();

    /** Call this before the new code is installed. */
    MapEntryUpdates(List<FilledMap> found, Map<FieldName, EditedTable> tables, ClassMapping mapping) {
        this.mapping = mapping;
        SetUpCode setUp =
                new SetUpCode(mapping.before().program(), mapping.before().program());
        for (FilledMap map : found) {
            EditedTable table = tables.get(map.table());
            FieldPair field = FieldPair.of(map.field(), mapping);
            MethodSummary.Call filler = map.filler();
            if (table != null
                    && field != null
                    && (setUp.phaseOf(filler.owner(), filler.member()).isPresent()
                            || setUp.phaseOfSomeCaller(filler.owner(), filler.member())
                                    .isPresent())) {
                fills.add(new Fill(map, table, field, new ArrayList<>(), new ArrayList<>()));
            }
        }
    }

    /** Returns the classes whose live instances must be passed to {@link #noteHolders}. */
    Stream<Class<?>> classes() {
        return fills.stream().flatMap(fill -> fill.field.classes());
    }

    /**
     * Records the objects whose maps are filled. The lists are passed to {@code carried}, so that a swap replaces the
     * old objects in them.
     */
    void noteHolders(List<Object> objects, Consumer<Object> carried) {
        for (Fill fill : fills) {
            for (Object holder : fill.field.holdersAmong(objects)) {
                // An empty map has not been filled yet, or the game has cleared it.
                if (OpenField.of(fill.field.oldField()).get(holder) instanceof Map<?, ?> map && !map.isEmpty()) {
                    fill.holders.add(holder);
                    fill.sizes.add(map.size());
                }
            }
            carried.accept(fill.holders);
        }
    }

    /** Call it after the edited initializers have run again, as they may have brought a map up to date. */
    void apply(UpdateWriter changes) {
        for (Fill fill : fills) {
            List<@Nullable Object> rows = fill.table.rows();
            int[] sources = fill.table.sources();
            List<@Nullable Object> added = IntStream.range(0, rows.size())
                    .filter(i -> fill.table.isEnum()
                            ? sources[i] == Rows.NEW
                            : !fill.table.oldRows().contains(rows.get(i)))
                    .<@Nullable Object>mapToObj(rows::get)
                    .toList();
            for (int i = 0; i < fill.holders.size() && !added.isEmpty(); i++) {
                Object holder = fill.holders.get(i);
                if (fill.field.isIn(holder)
                        && OpenField.of(fill.field.field()).get(holder) instanceof Map<?, ?> map
                        && (fill.code.isKeyedByRow()
                                ? !added.stream().allMatch(map::containsKey)
                                : map.size() == fill.sizes.get(i)
                                        && rows.size() > fill.table.oldRows().size())) {
                    complete(fill, map, rows, added, changes);
                }
            }
        }
    }

    private void complete(
            Fill fill, Map<?, ?> map, List<@Nullable Object> rows, List<@Nullable Object> added, UpdateWriter changes) {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>(map);
        List<@Nullable Object> kept =
                rows.stream().filter(row -> !added.contains(row)).toList();
        boolean isKnown = entries.keySet().containsAll(kept)
                && !Likeness.isUnchangeable(map)
                && fills.stream()
                        .filter(other -> other.code.field().equals(fill.code.field()))
                        .allMatch(other -> other.code.value().equals(fill.code.value()));
        for (Object row : added) {
            Object value = isKnown && row != null ? valueFor(row, fill.code.value()) : null;
            if (value == null) {
                requireRefillAfterReload(fill);
                return;
            }
            entries.putIfAbsent(row, value);
        }
        // If the map's keys were in the table's order, keep them in that order.
        if (new ArrayList<>(map.keySet()).equals(kept)) {
            rows.forEach(row -> entries.put(row, entries.remove(row)));
        }
        changes.refill(map, entries);
    }

    /** Returns the value that the set-up code would put for that row, or null if it cannot be known. */
    private static @Nullable Object valueFor(Object row, FilledMap.Value value) {
        if (value instanceof FilledMap.Constant constant) {
            return constant.value();
        } else if (value instanceof FilledMap.OfRow part) {
            return Layout.of(row.getClass()).instanceFields().stream()
                    .filter(field -> field.getName().equals(part.field()) && SourceFacts.isDeclaredFinal(field))
                    .findFirst()
                    .map(field -> OpenField.of(field).get(row))
                    .orElse(null);
        }
        try {
            return value instanceof FilledMap.Empty empty ? Reflect.construct(Class.forName(empty.className())) : null;
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException("The old code has made one already", impossible);
        }
    }

    private void requireRefillAfterReload(Fill fill) {
        Field field = fill.field.field();
        if (!ReachedCode.during(mapping.after().program(), fill.field.now().className(), "afterReload()V")
                .usesField(fill.field.now().member())) {
            throw new SaveWaits(
                    field,
                    "set-up code fills '" + field.getName() + "' for each entry of " + fill.table.description()
                            + ", and only that code can give the new one its value");
        }
    }
}
