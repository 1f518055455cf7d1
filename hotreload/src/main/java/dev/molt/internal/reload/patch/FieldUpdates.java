package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.World;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.carry.EditedInitializer;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings live fields in line with their edited initializers, as a swap would. */
final class FieldUpdates {
    private final World world;

    private final Journal journal;
    private final List<Runnable> updates = new ArrayList<>();

    FieldUpdates(World world, Journal journal) {
        this.world = world;

        this.journal = journal;
    }

    /** Evaluates the old initializers, and prepares the updates. Call it before the classes are redefined. */
    void noteOldValues(FileEdit file) {
        for (FieldEdit edit : file.fields()) {
            Class<?> type = file.loader().load(edit.className());
            Field field = requireNonNull(Layout.of(type).declaredField(edit.name()));
            if (ResetFields.isMarked(field)) {
                // It is evaluated later in any case.
                continue;
            }
            if (edit.kind() == FieldEdit.Kind.CONSTANT && Modifier.isStatic(field.getModifiers())) {
                // Compiled code has the value inlined, but reflection reads the field, which a redefinition leaves
                // alone.
                updates.add(() -> journal.set(field, null, FieldEdit.constantAs(field.getType(), edit.constant())));
            } else if (ScriptLoader.isInitialized(type)) {
                note(edit.kind(), field, holdersOf(field));
            }
        }
    }

    /** Call it once the new code is in place. */
    void apply() {
        updates.forEach(Runnable::run);
    }

    private void note(FieldEdit.Kind kind, Field field, List<?> holders) {
        if (kind == FieldEdit.Kind.TRIAL) {
            updates.add(() -> holders.stream().limit(1).forEach(holder -> InitialValue.orZero(field, holder)));
        } else if (kind != FieldEdit.Kind.INITIAL_VALUE) {
            updates.add(() -> holders.forEach(holder -> ResetFields.reset(field, holder, journal)));
        } else if (!holders.isEmpty()) {
            Object oldInitial = InitialValue.orZero(field, holders.get(0));
            updates.add(() -> holders.forEach(holder -> follow(field, holder, oldInitial)));
        }
    }

    private void follow(Field field, Object holder, @Nullable Object oldInitial) {
        Object held = Reflect.get(field, holder);
        if (EditedInitializer.isUntouched(held, oldInitial)) {
            journal.set(field, holder, EditedInitializer.follow(held, InitialValue.orZero(field, holder), journal));
        }
    }

    /** Reflection ignores the holder of a static field, so the class stands for it. */
    private List<?> holdersOf(Field field) {
        return Modifier.isStatic(field.getModifiers())
                ? List.of(field.getDeclaringClass())
                : world.all(field.getDeclaringClass());
    }
}
