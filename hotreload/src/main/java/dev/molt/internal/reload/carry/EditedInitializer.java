package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rule for an edited initializer: a field that still holds the old initial value takes the new one. */
public final class EditedInitializer {
    private EditedInitializer() {}

    public static boolean isUntouched(@Nullable Object held, @Nullable Object oldInitial) {
        return isPlainValue(oldInitial)
                && (Objects.equals(oldInitial, held) || Likeness.isAlike(oldInitial, held, Map.of()));
    }

    /** What an untouched field is to hold. A vector is changed in place, so that whatever shares it goes on sharing it. */
    public static @Nullable Object follow(@Nullable Object held, @Nullable Object newInitial, Journal journal) {
        // Whatever shares a table that is as the new code would make it goes on sharing it.
        if (!isPlainValue(newInitial) || Likeness.isAlike(newInitial, held, Map.of())) {
            return held;
        }
        if (newInitial == null
                || held == null
                || held.getClass() != newInitial.getClass()
                || !held.getClass().getName().startsWith("org.joml.")) {
            return newInitial;
        }
        Layout.of(held.getClass())
                .instanceFields()
                .forEach(axis -> journal.set(axis, held, Reflect.get(axis, newInitial)));
        return held;
    }

    /**
     * False for a script's object other than an enum constant. Bytecode reads both from a static, but only the constant is a fixed
     * value.
     */
    private static boolean isPlainValue(@Nullable Object value) {
        return value == null || value instanceof Enum<?> || ScriptLoader.of(value.getClass()) == null;
    }
}
