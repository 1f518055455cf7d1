package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.ClassSetUp;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.diff.ClassDiff;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.patch.Redefiner;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings what edited static blocks and enum arguments gave up to date, in classes that stay. The old code and the new each run once. A
 * static field takes the new result if the two differ, and the game has not changed it. An edited argument always holds.
 */
final class SetUpUpdates {
    private final ClassMapping mapping;
    private final Patch patch;
    private final Journal journal;
    private final List<Runnable> updates = new ArrayList<>();

    SetUpUpdates(ClassMapping mapping, Patch patch, Journal journal) {
        this.mapping = mapping;
        this.patch = patch;
        this.journal = journal;
    }

    /** Call it while the old code is in place. */
    void runOldCode() {
        for (ClassDiff edit : patch.diff()
                .classes()
                .filter(each -> each.editsBlocks() || !each.editedConstants().isEmpty())
                .toList()) {
            Class<?> type = requireNonNull(mapping.before().load(edit.name()));
            if (ScriptLoader.isInitialized(type)) {
                edit.editedConstants().forEach(name -> noteConstant(type, name, edit));
                if (edit.editsBlocks()) {
                    noteBlocks(type, edit);
                }
            }
        }
    }

    /** Call it once the new code is in place. */
    void apply() {
        updates.forEach(Runnable::run);
    }

    private void noteBlocks(Class<?> type, ClassDiff edit) {
        Map<String, @Nullable Object> first = new HashMap<>();
        Set<String> changed = new HashSet<>();
        Map<String, @Nullable Object> given =
                ClassSetUp.runBlocks(type, mapping.before().program());
        edit.fieldPairs().forEach((old, name) -> {
            Field field = requireNonNull(Layout.of(type).declaredField(old));
            if (given.containsKey(old)) {
                first.put(name, given.get(old));
            }
            if (Modifier.isStatic(field.getModifiers())
                    && !Likeness.isAlike(
                            given.containsKey(old) ? given.get(old) : firstValueOf(field),
                            OpenField.of(field).get(null),
                            Map.of())) {
                changed.add(name);
            }
        });
        updates.add(() -> {
            Map<String, @Nullable Object> now =
                    ClassSetUp.runBlocks(type, mapping.after().program());
            Set<String> taken = new HashSet<>();
            now.forEach((name, value) -> {
                Field field = requireNonNull(Layout.of(type).declaredField(name));
                boolean isSame = first.containsKey(name) && Likeness.isAlike(first.get(name), value, Map.of());
                if (!isSame && (!changed.contains(name) || isFresh(edit, name))) {
                    journal.set(field, null, value);
                    taken.add(name);
                }
            });
            requireUnshared(now, taken);
        });
    }

    /** A field that keeps its value would no longer share an object with one that takes the new value. */
    private static void requireUnshared(Map<String, @Nullable Object> values, Set<String> taken) {
        values.forEach((name, kept) -> {
            if (!taken.contains(name) && taken.stream().anyMatch(other -> Likeness.share(kept, values.get(other)))) {
                throw new Redefiner.Refusal("an edited static block shares the objects of '" + name + "'");
            }
        });
    }

    private boolean isFresh(ClassDiff edit, String name) {
        return patch.diff().fields().stream()
                .anyMatch(change -> change instanceof FieldChange.Edited edited
                        && edited.fate() == FieldFate.FRESH
                        && edited.field().className().equals(edit.name())
                        && edited.field().name().equals(name));
    }

    /** Null, which no changed value is like, where finding it out would run script code. */
    private static @Nullable Object firstValueOf(Field field) {
        Initializer initializer = SourceFacts.initializerOf(field);
        return initializer == null || initializer.isTimeless() ? InitialValue.orZero(field, null) : null;
    }

    private void noteConstant(Class<?> type, String name, ClassDiff edit) {
        Object live = requireNonNull(OpenField.of(type, name).get(null));
        Object first = ClassSetUp.makeConstant(type, name);
        Map<String, @Nullable Object> given = new HashMap<>();
        for (Field field : Layout.of(live.getClass()).instanceFields()) {
            given.put(
                    field.getDeclaringClass() == type
                            ? edit.fieldPairs().getOrDefault(field.getName(), "")
                            : field.getName(),
                    OpenField.of(field).get(first));
        }
        updates.add(() -> {
            Object twin = ClassSetUp.makeConstant(type, name);
            for (Field field : Layout.of(live.getClass()).instanceFields()) {
                Object value = OpenField.of(field).get(twin);
                if (!given.containsKey(field.getName())
                        || !Likeness.isAlike(given.get(field.getName()), value, Map.of(first, twin))) {
                    if (Likeness.leadsTo(value, twin)) {
                        throw new Redefiner.Refusal("the constant " + name + " holds an object that refers back to it");
                    }
                    journal.set(field, live, value);
                }
            }
        });
    }
}
