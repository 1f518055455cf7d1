package dev.molt.internal.core.tiled;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The classes and enums that a {@code .tiled-project} file defines. Maps only name them. */
final class CustomTypes {
    private final Map<String, Node> byName = new HashMap<>();

    /** {@code project} is the parsed project file, or null if there is none. No type is then known. */
    CustomTypes(@Nullable Node project) {
        if (project != null) {
            project.children("propertyTypes").forEach(type -> byName.put(type.text("name", ""), type));
        }
    }

    /**
     * Returns the members of a Tiled class, or none if the class is unknown. Each looks like a custom property, with
     * the member's default as its value.
     */
    List<Node> members(String className) {
        Node type = byName.get(className);
        return type == null ? List.of() : type.children("members");
    }

    /**
     * Converts the numeric value of a Tiled enum to its text form. For example, the flags 5 may become
     * {@code "NORTH,SOUTH"}. The result is empty if the enum is unknown, or has no such value.
     */
    Optional<String> enumText(String enumName, int number) {
        Node type = byName.get(enumName);
        List<Node> values = type == null ? List.of() : type.children("values");
        boolean flags = type != null && type.flag("valuesAsFlags", false);
        if (number < 0 || number >= (flags ? Math.pow(2, values.size()) : values.size())) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, values.size())
                .filter(i -> flags ? i < Integer.SIZE && (number >> i & 1) != 0 : i == number)
                .mapToObj(i -> values.get(i).json().asText())
                .collect(Collectors.joining(",")));
    }
}
