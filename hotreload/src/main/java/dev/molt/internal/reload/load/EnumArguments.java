package dev.molt.internal.reload.load;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What an enum's constants held when their constructors had run. A swap compares those values to tell an edited argument from state. */
public final class EnumArguments {
    private static final ClassValue<Map<List<Object>, Optional<Object>>> BY_ENUM = new ClassValue<>() {
        @Override
        protected Map<List<Object>, Optional<Object>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private EnumArguments() {}

    /** Call it at the end of the class's static initializer. */
    static void note(Class<?> type) {
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            for (Field field : Layout.of(constant.getClass()).instanceFields()) {
                BY_ENUM.get(type).put(List.of(constant, field), Optional.ofNullable(Reflect.get(field, constant)));
            }
        }
    }

    public static @Nullable Object firstValue(Enum<?> constant, Field field) {
        return BY_ENUM.get(constant.getDeclaringClass())
                .getOrDefault(List.of(constant, field), Optional.empty())
                .orElse(null);
    }
}
