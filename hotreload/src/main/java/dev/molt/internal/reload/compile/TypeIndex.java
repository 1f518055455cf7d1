package dev.molt.internal.reload.compile;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.reload.bytecode.InternalNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** An immutable index of compiled files by the types, classes and packages that they define. */
public final class TypeIndex {
    public static final TypeIndex EMPTY =
            new TypeIndex(HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty());

    private record Definition(String type, CompiledFile file) {}

    private final PMap<String, List<Definition>> bySimpleName;
    private final PMap<String, byte[]> classes;

    /** How many top-level types are in or below each package. */
    private final PMap<String, Integer> packages;

    private TypeIndex(
            PMap<String, List<Definition>> bySimpleName, PMap<String, byte[]> classes, PMap<String, Integer> packages) {
        this.bySimpleName = bySimpleName;
        this.classes = classes;
        this.packages = packages;
    }

    public TypeIndex with(Collection<CompiledFile> files) {
        TypeIndex index = this;
        for (CompiledFile file : files) {
            index = index.changing(file, true);
        }
        return index;
    }

    /** Returns a copy without the file, which must be in the index. */
    public TypeIndex without(CompiledFile file) {
        return changing(file, false);
    }

    /** The files that define the top-level types which a file mentions. */
    public Stream<CompiledFile> mentionedBy(CompiledFile user) {
        List<CompiledFile> found = new ArrayList<>();
        for (String name : user.names()) {
            for (Definition definition : bySimpleName.getOrDefault(name, List.of())) {
                if (!definition.file.path().equals(user.path()) && user.mentions(definition.type)) {
                    found.add(definition.file);
                }
            }
        }
        return found.stream();
    }

    public String apisSeenBy(CompiledFile user) {
        String apis = mentionedBy(user).map(CompiledFile::api).sorted().collect(Collectors.joining());
        return apis.isEmpty() ? "" : Hashes.of(apis);
    }

    /** Whether another file defines one of this file's top-level types too. */
    public boolean hasRival(CompiledFile file) {
        return file.types().stream().flatMap(this::definersOf).anyMatch(other -> other != file);
    }

    Stream<CompiledFile> definersOf(String type) {
        return bySimpleName.getOrDefault(InternalNames.withoutPackage(type), List.of()).stream()
                .filter(definition -> definition.type.equals(type))
                .map(Definition::file);
    }

    byte @Nullable [] classFile(String className) {
        return classes.get(className);
    }

    boolean hasPackage(String name) {
        return packages.containsKey(name);
    }

    private TypeIndex changing(CompiledFile file, boolean adding) {
        PMap<String, List<Definition>> names = bySimpleName;
        PMap<String, Integer> counts = packages;
        for (String type : file.types()) {
            List<Definition> definitions =
                    new ArrayList<>(names.getOrDefault(InternalNames.withoutPackage(type), List.of()));
            if (adding) {
                definitions.add(new Definition(type, file));
            } else {
                definitions.removeIf(definition -> definition.file == file);
            }
            names = definitions.isEmpty()
                    ? names.minus(InternalNames.withoutPackage(type))
                    : names.plus(InternalNames.withoutPackage(type), definitions);
            for (String name = InternalNames.packageOf(type); !name.isEmpty(); name = InternalNames.packageOf(name)) {
                int count = counts.getOrDefault(name, 0) + (adding ? 1 : -1);
                counts = count == 0 ? counts.minus(name) : counts.plus(name, count);
            }
        }
        return new TypeIndex(
                names,
                adding
                        ? classes.plusAll(file.classes())
                        : classes.minusAll(file.classes().keySet()),
                counts);
    }
}
