package dev.molt.internal.core.property;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes records through their canonical constructors. */
public final class Records {
    private Records() {}

    /**
     * Creates a record from the given values. A component that {@code values} lacks is copied from {@code base}. If
     * {@code base} is null, the component is zero, false or null.
     */
    public static Object make(Class<?> type, @Nullable Object base, Map<Field, @Nullable Object> values) {
        RecordComponent[] parts = type.getRecordComponents();
        Map<String, Field> fields = Layout.of(type).namedFields();
        @Nullable Object[] arguments = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            Field field = requireNonNull(fields.get(parts[i].getName()));
            if (values.containsKey(field)) {
                arguments[i] = values.get(field);
            } else {
                arguments[i] = base == null ? zero(field.getType()) : Reflect.get(field, base);
            }
        }
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return Reflect.construct(canonical, arguments);
        } catch (NoSuchMethodException | RuntimeException refused) {
            throw new BadValue(Failure.of(refused).message(type.getSimpleName() + " refuses these values"));
        }
    }

    /** What a field of that type holds before it is assigned. */
    public static @Nullable Object zero(Class<?> type) {
        return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
    }
}
