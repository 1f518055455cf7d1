package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.StaleStatic;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings up to date the static finals whose initializers use edited code. One that holds an unchangeable value is evaluated again.
 * Any other may have become state, so it is kept, and named.
 */
public final class DerivedStatics {
    private DerivedStatics() {}

    /** Whether the field is to get a new value which only a new class can give it, because a static block or an interface sets it. */
    public static boolean needsNewClass(StaleStatic stale, Generation running) {
        Field field = fieldOf(stale, running);
        return field != null
                && !canBeSet(field)
                && (stale.isTableOfItsEnum() || isUnchangeable(Reflect.get(field, null)));
    }

    /** Call it once the new code runs and the statics are carried. */
    public static void refresh(ClassMapping mapping, Journal journal, ReloadWarnings warnings) {
        Map<String, List<Field>> keptByCause = new LinkedHashMap<>();
        for (StaleStatic stale : mapping.staleStatics()) {
            Field field = fieldOf(stale, mapping.after());
            if (field == null) {
                continue;
            }
            if (!stale.isEditedItself() && !stale.isTableOfItsEnum() && !isUnchangeable(Reflect.get(field, null))) {
                Field old = fieldOf(stale, mapping.before());
                if (!stale.onlyByConstructors() && old != null && !FieldPlan.takesNewValue(old, field, mapping)) {
                    keptByCause
                            .computeIfAbsent(stale.cause(), unused -> new ArrayList<>())
                            .add(field);
                }
            } else if (canBeSet(field)) {
                journal.set(field, null, InitialValue.orZero(field, null));
            }
        }
        keptByCause.forEach((cause, fields) -> warnings.staleStatics(fields, cause));
    }

    /** Whether it is a number, string, constant, colour, record or immutable collection. */
    static boolean isUnchangeable(@Nullable Object value) {
        if (value == null
                || value instanceof Enum<?>
                || value instanceof Record
                || value instanceof Optional<?>
                || ObjectKind.of(value.getClass()) == ObjectKind.VALUE) {
            return true;
        }
        return (value instanceof Collection<?> || value instanceof Map<?, ?>)
                && ScriptLoader.of(value.getClass()) == null
                && value.getClass().getName().matches(".*(Immutable|Unmodifiable|Collections\\$(Empty|Singleton)).*");
    }

    /** Null if the field is gone or is an enum's constant, or its class is not in use. */
    private static @Nullable Field fieldOf(StaleStatic stale, Generation generation) {
        Class<?> type = generation.load(stale.className());
        Field field = type == null || !ScriptLoader.isInitialized(type)
                ? null
                : Layout.of(type).declaredField(stale.field());
        return field == null || SourceFacts.initializerOf(field) == null || !Modifier.isStatic(field.getModifiers())
                ? null
                : field;
    }

    private static boolean canBeSet(Field field) {
        return requireNonNull(SourceFacts.initializerOf(field)).standsAlone()
                && !field.getDeclaringClass().isInterface();
    }
}
