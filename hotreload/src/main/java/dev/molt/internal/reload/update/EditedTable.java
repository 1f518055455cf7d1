package dev.molt.internal.reload.update;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A <em>table</em> that an edit may have changed: an enum whose constants were added, removed, renamed or reordered, or
 * a static array or collection whose initializer runs again. Its <em>rows</em> are the constants or the elements.
 *
 * @param field the static field that holds the table; null for an enum
 * @param oldRows the elements before the edit; for an enum, the names of its constants
 */
record EditedTable(ClassPair pair, @Nullable SourceField field, List<@Nullable Object> oldRows) {
    /** Returns the edited tables, keyed by their names in the old code. Call it before the new code is installed. */
    static Map<FieldName, EditedTable> allOf(List<ClassPair> edited, List<StaticEdit> statics) {
        Map<FieldName, EditedTable> tables = new HashMap<>();
        edited.stream()
                .filter(pair -> pair.hasOtherConstants()
                        || !ClassPair.constants(pair.oldFields()).equals(ClassPair.constants(pair.fields())))
                .forEach(pair -> tables.put(
                        FieldName.constantsOf(ScriptLoader.internalName(pair.old())),
                        new EditedTable(pair, null, new ArrayList<>(ClassPair.constants(pair.oldFields())))));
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
                    tables.put(new FieldName(old.className(), old.name()), new EditedTable(edit.pair(), field, rows));
                }
            }
        }
        return tables;
    }

    /**
     * Returns the names of the classes in the old program that may use one of these edited enums, arrays or
     * collections.
     */
    static List<String> usersOf(Collection<EditedTable> tables, Program before) {
        Set<String> members = tables.stream().flatMap(EditedTable::members).collect(Collectors.toSet());
        // A method in another file may return an enum's ordinals, so any file that depends on the enum may use them.
        boolean hasEnum = tables.stream().anyMatch(EditedTable::isEnum);
        return tables.stream()
                .map(table -> table.pair.oldUnit().path())
                .distinct()
                .flatMap(before::withDependents)
                .distinct()
                .sorted(Comparator.comparing(Unit::path))
                .filter(unit -> hasEnum || unit.usesAny(members))
                .flatMap(unit -> unit.classes().keySet().stream())
                .toList();
    }

    /**
     * Returns the members through which other code can reach this edited enum, array or collection: the fields of its
     * class, and the non-void methods that read it, as they may return it or its size.
     */
    private Stream<String> members() {
        Stream<String> readers = pair.oldUnit().methods(ScriptLoader.internalName(pair.old())).entrySet().stream()
                .filter(method ->
                        field != null && method.getValue().fieldsRead().contains(field.name()))
                .map(Map.Entry::getKey)
                .filter(method -> !method.endsWith(")V"));
        return Stream.concat(pair.oldFields().values().stream().map(SourceField::member), readers);
    }

    boolean isEnum() {
        return field == null;
    }

    /**
     * Returns the elements that the array or collection had before the edit, or for an enum its old constant objects.
     * Call it before the new code is installed.
     */
    List<@Nullable Object> oldValues() {
        return field != null
                ? oldRows
                : ClassPair.constants(pair.oldFields()).stream()
                        .<@Nullable Object>map(
                                name -> OpenField.of(pair.oldField(name)).get(null))
                        .toList();
    }

    /** Returns the table's rows after the edit. Call this and the methods below after the static fields are updated. */
    List<@Nullable Object> rows() {
        if (field == null) {
            return ClassPair.constants(pair.fields()).stream()
                    .<@Nullable Object>map(name ->
                            requireNonNull(OpenField.of(pair.field(name)).get(null)))
                    .toList();
        }
        List<@Nullable Object> rows =
                Rows.of(OpenField.of(pair.field(field.name())).get(null));
        return rows == null ? oldRows : rows;
    }

    /**
     * Returns, for each element or enum constant after the edit, the index that it had before the edit, or
     * {@link Rows#NEW} if the edit has added it.
     */
    int[] sources() {
        return field == null ? pair.constantSources() : Rows.sources(oldRows, rows());
    }

    boolean hasOtherRows() {
        return !Arrays.equals(sources(), Rows.inPlace(oldRows.size(), oldRows.size()));
    }

    /** Returns the name to show in messages: the enum's simple name, or the field's name in quotes. */
    String description() {
        return field == null ? pair.type().getSimpleName() : "'" + field.name() + "'";
    }
}
