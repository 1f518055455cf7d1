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
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a {@link FilledMap} up to date with its enum or table: a new constant or row gets the entry that set-up code
 * would have put there, and the entry of a removed one goes. For example, after {@code for (Ore o : Ore.values())
 * stock.put(o, 0)}, a new {@code Ore} gets the value 0. If only running the set-up code again could tell the result,
 * the save waits.
 */
final class MapEntryUpdates {
    /**
     * A field with a map that set-up code fills from an edited table, and what the map held before the edit. The table
     * is an enum, array or collection, and its rows are the constants or elements.
     *
     * @param oldKeys the map's key for each old row; an item is null if it is not known
     * @param oldNames the {@linkplain Rows#nameOf name} of each old row
     * @param heldKeys for each of the {@code holders}, the keys that its map had
     */
    private record Fill(
            FilledMap code,
            EditedTable table,
            FieldPair field,
            List<@Nullable Object> oldKeys,
            List<@Nullable Object> oldNames,
            List<Object> holders,
            List<List<@Nullable Object>> heldKeys) {}

    private final ClassMapping mapping;
    private final List<Fill> fills = new ArrayList<>();

    /**
     * Selects those of the {@code found} maps that set-up code fills from an edited table, and records the table's old
     * keys. Call it before the new code is installed.
     */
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
                List<@Nullable Object> oldRows = table.oldValues();
                List<@Nullable Object> names = new ArrayList<>(table.isEnum() ? List.of() : oldRows);
                names.replaceAll(Rows::nameOf);
                fills.add(
                        new Fill(map, table, field, keysOf(oldRows, map), names, new ArrayList<>(), new ArrayList<>()));
            }
        }
    }

    /** Returns the classes whose live instances must be passed to {@link #noteHolders}. */
    Stream<Class<?>> classes() {
        return fills.stream().flatMap(fill -> fill.field.classes());
    }

    /**
     * Records which of the objects have a non-empty map that may need updating, and the keys of each such map. The
     * lists of results are passed to {@code carried}, so that a swap replaces the old objects in them.
     */
    void noteHolders(List<Object> objects, Consumer<Object> carried) {
        for (Fill fill : fills) {
            for (Object holder : fill.field.holdersAmong(objects)) {
                // An empty map has not been filled yet, or the game has cleared it.
                if (OpenField.of(fill.field.oldField()).get(holder) instanceof Map<?, ?> map && !map.isEmpty()) {
                    fill.holders.add(holder);
                    fill.heldKeys.add(new ArrayList<>(map.keySet()));
                }
            }
            List.of(fill.holders, fill.heldKeys, fill.oldKeys, fill.oldNames).forEach(carried);
        }
    }

    /**
     * Adds and removes the entries of each live map to match its edited table. Call it after the edited initializers
     * have run again, as they may already have brought a map up to date.
     */
    void apply(UpdateWriter changes) {
        for (Fill fill : fills) {
            List<@Nullable Object> keys = keysOf(fill.table.rows(), fill.code);
            // Entries can be matched to the table's rows only if each row has a key of its own. That is not so in a map
            // that groups the rows, say by category.
            boolean areKeysKnown =
                    fill.code.key() instanceof FilledMap.WholeRow || areDistinct(keys) && areDistinct(fill.oldKeys);
            for (int i = 0; i < fill.holders.size(); i++) {
                Object holder = fill.holders.get(i);
                if (fill.field.isIn(holder) && OpenField.of(fill.field.field()).get(holder) instanceof Map<?, ?> map) {
                    if (areKeysKnown) {
                        update(fill, map, keys, changes);
                    } else if (hasOtherRows(fill.table)
                            && new HashSet<>(fill.heldKeys.get(i)).equals(new HashSet<>(map.keySet()))) {
                        requireRefillAfterReload(fill);
                    }
                }
            }
        }
    }

    private void update(Fill fill, Map<?, ?> map, List<@Nullable Object> keys, UpdateWriter changes) {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>(map);
        List<@Nullable Object> rows = fill.table.rows();
        int[] sources = fill.table.sources();
        List<@Nullable Object> stale = fill.oldKeys.stream()
                .filter(key -> key != null && entries.containsKey(key) && !isKeyOfSomeRow(key, fill))
                .toList();
        int[] added = IntStream.range(0, keys.size())
                .filter(i -> !fill.oldKeys.contains(keys.get(i)) && !entries.containsKey(keys.get(i)))
                .toArray();
        if (stale.isEmpty() && added.length == 0) {
            return;
        }
        List<@Nullable Object> kept =
                keys.stream().filter(fill.oldKeys::contains).toList();
        boolean isKnown = entries.keySet().containsAll(kept)
                && fillsOf(fill).allMatch(other -> other.code.value().equals(fill.code.value()));
        for (int i : added) {
            Object row = rows.get(i);
            Object oldKey = isSameRow(fill, row, sources[i]) ? fill.oldKeys.get(sources[i]) : null;
            Object value = oldKey != null && stale.contains(oldKey) && isGameState(fill.code.value())
                    ? entries.get(oldKey)
                    : isKnown && row != null ? valueFor(row, fill.code.value()) : null;
            if (value == null) {
                requireRefillAfterReload(fill);
                return;
            }
            entries.put(keys.get(i), value);
        }
        if (Likeness.isReadOnly(map)) {
            requireRefillAfterReload(fill);
            return;
        }
        stale.forEach(entries::remove);
        // If the map's keys were in the table's order, keep them in that order.
        if (map.keySet().stream().filter(key -> !stale.contains(key)).toList().equals(kept)) {
            keys.stream().filter(entries::containsKey).forEach(key -> entries.put(key, entries.remove(key)));
        }
        changes.refill(map, entries);
    }

    /**
     * Whether {@code row}, an enum constant or element whose map key is new, existed before the edit under another key.
     * Examples are a renamed constant, and an edited record with the same name. {@code source} is the row's old index.
     */
    private static boolean isSameRow(Fill fill, @Nullable Object row, int source) {
        Object name = Rows.nameOf(row);
        return source != Rows.NEW && (fill.table.isEnum() || name != null && name.equals(fill.oldNames.get(source)));
    }

    /**
     * Whether set-up code starts each entry with a constant or an empty container, as in {@code stock.put(ore, 0)}. The
     * live value is then game state, and moves to the row's new key. A value that is computed from the row does not
     * move, as the edit may have outdated it.
     */
    private static boolean isGameState(FilledMap.Value value) {
        return value instanceof FilledMap.Constant || value instanceof FilledMap.Empty;
    }

    /**
     * Whether the key belongs to a current row of any edited table that fills this map. All of them are searched,
     * because the edit may have moved a row from one table to another.
     */
    private boolean isKeyOfSomeRow(Object key, Fill fill) {
        return fillsOf(fill)
                .anyMatch(other -> keysOf(other.table.rows(), other.code).contains(key));
    }

    private Stream<Fill> fillsOf(Fill fill) {
        return fills.stream().filter(other -> other.code.field().equals(fill.code.field()));
    }

    /**
     * Whether the edit has added or removed rows of the table. A row that is an object counts as the same row after an
     * edit. A string or number that was edited counts as one row removed and another added.
     */
    private static boolean hasOtherRows(EditedTable table) {
        List<@Nullable Object> rows = table.rows();
        return rows.size() != table.oldRows().size()
                || Arrays.stream(table.sources()).anyMatch(source -> source == Rows.NEW)
                || !table.isEnum()
                        && table.oldRows().stream()
                                .anyMatch(
                                        row -> (row instanceof String || row instanceof Number) && !rows.contains(row));
    }

    private static boolean areDistinct(List<@Nullable Object> keys) {
        return !keys.contains(null) && new HashSet<>(keys).size() == keys.size();
    }

    private static List<@Nullable Object> keysOf(List<@Nullable Object> rows, FilledMap code) {
        List<@Nullable Object> keys = new ArrayList<>(rows);
        keys.replaceAll(row -> row == null ? null : valueFor(row, code.key()));
        return keys;
    }

    /** Returns the key or value that the set-up code would put for that row, or null if it cannot be known. */
    private static @Nullable Object valueFor(Object row, FilledMap.Value value) {
        if (value instanceof FilledMap.Constant constant) {
            return constant.value();
        } else if (value instanceof FilledMap.WholeRow) {
            return row;
        } else if (value instanceof FilledMap.RowName) {
            return ((Enum<?>) row).name();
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
                            + ", and only that code can bring it up to date");
        }
    }
}
