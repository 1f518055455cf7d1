package dev.molt.internal.reload.diff;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * How some files differ between two versions of a program. Computing it takes time in proportion to those files alone.
 *
 * @param files the differences, keyed by path
 * @param fields the removed fields first, and then the others in source order
 */
public record ProgramDiff(Map<String, FileDiff> files, List<FieldChange> fields) {
    public static final ProgramDiff NONE = new ProgramDiff(Map.of(), List.of());

    /**
     * Combines the files' differences, and works out what happens to each field. {@code resetting} are unchanged files
     * whose {@code @ResetOnReload} fields must be reset by this reload.
     */
    public static ProgramDiff of(
            Map<String, FileDiff> files, Collection<Unit> resetting, Program after, BuildType buildType) {
        List<SourceField> gone = new ArrayList<>();
        Map<SourceField, Optional<SourceField>> predecessors = new LinkedHashMap<>();
        for (FileDiff file : files.values()) {
            for (ClassDiff type : file.classes().values()) {
                Map<String, SourceField> byNewName = new HashMap<>();
                for (SourceField old :
                        file.before().fields(type.name(), buildType).values()) {
                    String name = type.fieldPairs().get(old.name());
                    if (name != null) {
                        byNewName.put(name, old);
                    } else if (!old.isSynthetic()) {
                        gone.add(old);
                    }
                }
                file.after().fields(type.name(), buildType).values().stream()
                        .filter(field -> !field.isSynthetic())
                        .forEach(field -> predecessors.put(field, Optional.ofNullable(byNewName.get(field.name()))));
            }
        }
        for (Unit unit : resetting) {
            unit.classes().keySet().stream()
                    .flatMap(name -> unit.fields(name, buildType).values().stream())
                    .filter(SourceField::resets)
                    .forEach(field -> predecessors.put(field, Optional.of(field)));
        }
        return new ProgramDiff(files, changes(gone, predecessors, after));
    }

    /**
     * Whether only method bodies and constants differ. An {@code int} constant does not count, as it may size live
     * arrays.
     */
    public boolean editsOnlyMethodBodies(BuildType buildType) {
        return files.values().stream().allMatch(file -> file.editsOnlyMethodBodies(buildType))
                && fields.stream()
                        .allMatch(change -> change instanceof FieldChange.Edited edited
                                && edited.field().isStatic()
                                && edited.before().constant() != null
                                && edited.field().constant() != null
                                && !(edited.field().constant() instanceof Integer));
    }

    public Stream<ClassDiff> classes() {
        return files.values().stream().flatMap(file -> file.classes().values().stream());
    }

    private static List<FieldChange> changes(
            List<SourceField> gone, Map<SourceField, Optional<SourceField>> predecessors, Program after) {
        UnaryOperator<String> withNewNames = withNewNames(predecessors);
        List<FieldChange> changes = new ArrayList<>();
        Map<SourceField, List<String>> takers = new HashMap<>();
        predecessors.forEach((field, predecessor) -> {
            if (predecessor.isPresent()) {
                edit(predecessor.get(), field, withNewNames).ifPresent(changes::add);
                return;
            }
            List<SourceField> sources =
                    gone.stream().filter(old -> hasMoved(old, field, after)).toList();
            sources.forEach(old ->
                    takers.computeIfAbsent(old, unused -> new ArrayList<>()).add(field.className()));
            changes.add(new FieldChange.Added(
                    field,
                    sources.stream()
                            .filter(old -> FieldFate.of(old, field, withNewNames) != FieldFate.FRESH)
                            .toList()));
        });
        changes.addAll(
                0,
                gone.stream()
                        .map(old -> new FieldChange.Removed(old, takers.getOrDefault(old, List.of())))
                        .toList());
        return changes;
    }

    private static Optional<FieldChange> edit(SourceField old, SourceField field, UnaryOperator<String> withNewNames) {
        if (field.constant() != null && field.constant().equals(old.constant())) {
            return Optional.empty();
        }
        FieldFate fate = FieldFate.of(old, field, withNewNames);
        Initializer initializer = field.initializer();
        boolean isEdited = fate != FieldFate.KEEP
                || !old.formerNames().equals(field.formerNames())
                || initializer != null
                        && (old.initializer() == null
                                || FieldFate.isEdited(old.initializer(), initializer, withNewNames));
        return isEdited ? Optional.of(new FieldChange.Edited(old, field, fate)) : Optional.empty();
    }

    private static boolean hasMoved(SourceField old, SourceField field, Program after) {
        return (old.name().equals(field.name()) || field.formerNames().contains(old.name()))
                && old.isStatic() == field.isStatic()
                && (after.family(old.className()).contains(field.className())
                        || after.family(field.className()).contains(old.className()));
    }

    private static UnaryOperator<String> withNewNames(Map<SourceField, Optional<SourceField>> predecessors) {
        List<Map.Entry<String, String>> renames = new ArrayList<>();
        predecessors.forEach((field, predecessor) -> predecessor
                .filter(old -> !old.name().equals(field.name()))
                .ifPresent(old -> renames.add(Map.entry("." + old.name() + ";", "." + field.name() + ";"))));
        return fingerprint -> {
            String text = fingerprint;
            for (Map.Entry<String, String> rename : renames) {
                text = text.replace(rename.getKey(), rename.getValue());
            }
            return text;
        };
    }
}
