package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Records;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.IndexedField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Moves the slots of an {@link IndexedField} along with the rows of its enum or table. Where that cannot be done, the save waits. */
final class IndexedArrays {
    /** A table with its old rows, or an enum if {@code field} is null. */
    private record Table(ClassPair pair, @Nullable SourceField field, List<@Nullable Object> oldRows) {}

    /** One field, its holders, and what each held. */
    private record Use(
            IndexedField.Kind kind,
            Table table,
            ClassPair pair,
            String oldName,
            String name,
            List<Object> holders,
            List<@Nullable Object> values) {}

    private final List<Use> uses = new ArrayList<>();

    /** Make it while the old code is in place. */
    IndexedArrays(List<ClassPair> edited, List<StaticEdit> statics, ClassMapping mapping) {
        Map<String, Table> tables = new HashMap<>();
        edited.stream()
                .filter(ClassPair::hasOtherConstants)
                .forEach(pair -> tables.put(
                        ScriptLoader.internalName(pair.old()) + ".",
                        new Table(pair, null, new ArrayList<>(ClassPair.constants(pair.oldFields())))));
        for (StaticEdit edit : statics) {
            for (SourceField old : edit.pair().oldFields().values()) {
                boolean mayChange = old.isStatic()
                        && !old.isSynthetic()
                        && (edit.oldName().equals(old.name()) || edit.oldName().equals(StaticBlocks.NAME));
                List<@Nullable Object> rows = mayChange
                        ? Rows.of(OpenField.of(edit.pair().oldField(old.name())).get(null))
                        : null;
                SourceField field = edit.pair().successorOf(old.name());
                if (rows != null && field != null && field.isStatic()) {
                    tables.put(old.className() + "." + old.name(), new Table(edit.pair(), field, rows));
                }
            }
        }
        Program program = mapping.before().program();
        Set<String> members = tables.values().stream()
                .flatMap(table -> table.pair.oldFields().values().stream().map(SourceField::member))
                .collect(Collectors.toSet());
        // A helper may hand out an enum's ordinals, so any file that depends on the enum may use them.
        boolean hasEnum = tables.values().stream().anyMatch(table -> table.field == null);
        Map<String, ClassNode> read = new HashMap<>();
        Function<String, @Nullable ClassNode> scripts = name -> Optional.ofNullable(program.owner(name))
                .map(unit -> read.computeIfAbsent(
                        name,
                        unused -> ClassFiles.read(
                                requireNonNull(unit.file().classes().get(name)))))
                .orElse(null);
        tables.values().stream()
                .map(table -> table.pair.oldUnit().path())
                .distinct()
                .flatMap(program::withDependents)
                .distinct()
                .sorted(Comparator.comparing(Unit::path))
                .filter(unit -> hasEnum || unit.usesAny(members))
                .flatMap(unit -> unit.file().classes().values().stream())
                .flatMap(bytes -> IndexedField.allIn(bytes, scripts).stream())
                .distinct()
                .forEach(field -> add(field, tables.get(field.tableOwner() + "." + field.table()), mapping));
    }

    /** The classes whose objects {@link #readOldValues} needs. */
    Stream<Class<?>> classes() {
        return uses.stream().filter(use -> !isStatic(use)).map(use -> use.pair.old());
    }

    boolean concerns(Field field) {
        return uses.stream()
                .anyMatch(use -> use.pair.type() == field.getDeclaringClass() && use.name.equals(field.getName()));
    }

    /** {@code carried} gets what a swap must take along. */
    void readOldValues(List<Object> objects, Consumer<Object> carried) {
        for (Use use : uses) {
            Field field = use.pair.oldField(use.oldName);
            Initializer initializer = SourceFacts.initializerOf(field);
            for (Object holder : isStatic(use)
                    ? List.of(Statics.HOLDER)
                    : objects.stream().filter(use.pair.old()::isInstance).toList()) {
                Object value = OpenField.of(field).get(holder);
                // A table that is spelled out in the source is the source's business, as it would be after a fresh
                // start.
                boolean isAsWritten = initializer != null
                        && initializer.standsAlone()
                        && initializer.isTimeless()
                        && Likeness.isAlike(value, InitialValue.orZero(field, holder));
                if (value != null && !isAsWritten) {
                    use.holders.add(holder);
                    use.values.add(value);
                }
            }
            List.of(use.holders, use.values, use.table.oldRows).forEach(carried);
        }
    }

    /**
     * Moves the elements of each indexed array to follow the edited table or enum. Call it after the edited
     * initializers have run again.
     */
    void apply(UpdateWriter changes) {
        for (Use use : uses) {
            Table table = use.table;
            List<@Nullable Object> rows = table.field == null
                    ? null
                    : Rows.of(OpenField.of(table.pair.field(table.field.name())).get(null));
            int[] sources = table.field == null
                    ? table.pair.constantSources()
                    : Rows.sources(table.oldRows, rows == null ? table.oldRows : rows);
            Field field = use.pair.field(use.name);
            for (int i = 0;
                    i < use.holders.size()
                            && !Arrays.equals(sources, Rows.inPlace(table.oldRows.size(), table.oldRows.size()));
                    i++) {
                Object holder = use.holders.get(i);
                Object value = isStatic(use) || use.pair.type().isInstance(holder)
                        ? OpenField.of(field).get(holder)
                        : null;
                if (value != null
                        && (value instanceof Number || value == use.values.get(i))
                        && !changes.isUpToDate(value)) {
                    update(use, field, holder, value, sources, changes);
                }
            }
        }
    }

    private static void update(Use use, Field field, Object holder, Object value, int[] sources, UpdateWriter changes) {
        int oldSize = use.table.oldRows.size();
        boolean hasShifted =
                IntStream.range(0, sources.length).anyMatch(i -> sources[i] != Rows.NEW && sources[i] != i);
        List<@Nullable Object> slots = Rows.of(value);
        if (value instanceof Number || use.kind == IndexedField.Kind.ORDINAL) {
            if (positionsIn(value, use.kind)
                    .anyMatch(old -> old >= 0 && old < oldSize && (old >= sources.length || sources[old] != old))) {
                throw waits(use, field, "holds a position in");
            }
        } else if (use.kind == IndexedField.Kind.ARRAY
                && slots != null
                && slots.size() == oldSize
                && !isUnclear(use, sources)) {
            changes.set(field, holder, Rows.toArray(value.getClass(), moved(use, field, slots, sources)));
        } else if (hasShifted
                || sources.length > oldSize
                        && (use.kind != IndexedField.Kind.ARRAY
                                || use.table.field != null
                                || slots == null
                                || slots.size() < sources.length)) {
            throw waits(use, field, "is laid out by");
        }
    }

    private static IntStream positionsIn(@Nullable Object value, IndexedField.Kind kind) {
        if (value instanceof Number number) {
            return kind == IndexedField.Kind.BITS
                    ? BitSet.valueOf(new long[] {number.longValue()}).stream()
                    : IntStream.of(number.intValue());
        }
        return Stream.ofNullable(Rows.of(value)).flatMap(List::stream).flatMapToInt(item -> positionsIn(item, kind));
    }

    /** A new row's slot begins empty, unless the game keeps an object in every slot. */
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

    /** Where a table has both lost and gained rows, one of them may be an edit of another. */
    private static boolean isUnclear(Use use, int[] sources) {
        long kept = Arrays.stream(sources).filter(old -> old != Rows.NEW).count();
        return use.table.field != null && kept < sources.length && kept < use.table.oldRows.size();
    }

    private static SaveWaits waits(Use use, Field field, String relation) {
        String table =
                use.table.field == null ? use.table.pair.type().getSimpleName() : "'" + use.table.field.name() + "'";
        return new SaveWaits(
                field, "'" + field.getName() + "' " + relation + " " + table + ", whose entries have changed");
    }

    private void add(IndexedField indexed, @Nullable Table table, ClassMapping mapping) {
        ClassPair pair = table == null ? null : ClassPair.of(indexed.owner(), mapping);
        while (pair != null
                && !pair.oldFields().containsKey(indexed.name())
                && pair.old().getSuperclass() != null) {
            pair = ClassPair.of(ScriptLoader.internalName(pair.old().getSuperclass()), mapping);
        }
        SourceField field =
                pair == null || !pair.oldFields().containsKey(indexed.name()) ? null : pair.successorOf(indexed.name());
        if (table != null
                && pair != null
                && field != null
                && !field.isSynthetic()
                && !field.resets()
                && field.isStatic()
                        == requireNonNull(pair.oldFields().get(indexed.name())).isStatic()
                // An enum's constants are made anew when they move and their constructor asks for their ordinals.
                && !(indexed.kind() == IndexedField.Kind.ORDINAL
                        && !field.descriptor().startsWith("[")
                        && (field.isStatic() && field.isFinal() || pair.old().isEnum()))) {
            uses.add(new Use(
                    indexed.kind(), table, pair, indexed.name(), field.name(), new ArrayList<>(), new ArrayList<>()));
        }
    }

    private static boolean isStatic(Use use) {
        return requireNonNull(use.pair.oldFields().get(use.oldName)).isStatic();
    }
}
