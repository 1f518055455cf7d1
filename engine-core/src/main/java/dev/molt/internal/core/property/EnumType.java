package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Converts enum constants to and from their names. When reading, it also accepts a former name or a different letter
 * case, provided that exactly one constant matches.
 */
public final class EnumType extends ValueType {
    public final Class<?> type;
    private final List<Field> constants;

    EnumType(Class<?> type) {
        this.type = type;
        // Find the constants through their fields. getEnumConstants() would run the enum's static initializer, and
        // checking a scene must not run any script code.
        constants = Arrays.stream(type.getDeclaredFields())
                .filter(Field::isEnumConstant)
                .toList();
    }

    /** Returns the constant's current name if {@code stored} is one of its former names, and otherwise nothing. */
    public Optional<String> renamed(String stored) {
        return constantFor(stored)
                .filter(constant -> Layout.formerNames(constant).stream().anyMatch(stored::equalsIgnoreCase))
                .map(Field::getName)
                .filter(name -> !name.equals(stored));
    }

    @Override
    JsonNode writePresent(Object value, Scope scope) {
        return TextNode.valueOf(((Enum<?>) value).name());
    }

    @Override
    @Nullable
    Object readPresent(JsonNode json, @Nullable Object current, Scope scope) {
        String name = json.isTextual() ? json.textValue() : Json.line(json);
        Field constant = constantFor(name)
                .orElseThrow(() -> new BadValue("'" + Wording.shorten(name) + "' is not a constant of "
                        + type.getSimpleName() + "."
                        + Wording.suggest(
                                name, constants.stream().map(Field::getName).toList())));
        constant.setAccessible(true);
        return scope.checksOnly() ? null : Reflect.get(constant, null);
    }

    private Optional<Field> constantFor(String name) {
        List<Predicate<Field>> readings = List.of(
                constant -> constant.getName().equals(name),
                constant -> Layout.formerNames(constant).contains(name),
                constant -> constant.getName().equalsIgnoreCase(name),
                constant -> Layout.formerNames(constant).stream().anyMatch(name::equalsIgnoreCase));
        for (Predicate<Field> reading : readings) {
            List<Field> matches = constants.stream().filter(reading).toList();
            if (matches.size() == 1) {
                return Optional.of(matches.get(0));
            }
        }
        return Optional.empty();
    }
}
