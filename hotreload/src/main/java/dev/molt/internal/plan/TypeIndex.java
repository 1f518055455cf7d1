package dev.molt.internal.plan;

import dev.molt.internal.compile.CompiledFile;
import dev.molt.internal.project.Hashes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files that define the top-level types which a file mentions. */
final class TypeIndex {
    private record Definition(String type, CompiledFile file) {}

    private final Map<String, List<Definition>> bySimpleName = new HashMap<>();

    TypeIndex(Collection<CompiledFile> files) {
        for (CompiledFile file : files) {
            for (String type : file.types()) {
                bySimpleName
                        .computeIfAbsent(simpleName(type), unused -> new ArrayList<>(1))
                        .add(new Definition(type, file));
            }
        }
    }

    Stream<CompiledFile> mentionedBy(CompiledFile user) {
        return user.names().stream()
                .flatMap(name -> bySimpleName.getOrDefault(name, List.of()).stream())
                .filter(definition -> !definition.file.path().equals(user.path()) && user.mentions(definition.type))
                .map(Definition::file);
    }

    String apisSeenBy(CompiledFile user) {
        return Hashes.of(mentionedBy(user).map(CompiledFile::api).sorted().collect(Collectors.joining()));
    }

    /** Whether another file defines one of its types too. */
    boolean hasRival(CompiledFile file) {
        return file.types().stream()
                .anyMatch(type -> bySimpleName.getOrDefault(simpleName(type), List.of()).stream()
                        .anyMatch(other -> other.type.equals(type) && other.file != file));
    }

    private static String simpleName(String type) {
        return type.substring(type.lastIndexOf('/') + 1);
    }
}
