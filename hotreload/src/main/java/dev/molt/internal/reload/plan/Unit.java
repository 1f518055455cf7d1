package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.rewrite.Rewritten;
import dev.molt.internal.reload.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One compiled file without errors, with what has been read from its class files: links, methods and fields. */
public final class Unit {
    private final CompiledFile file;
    private final Map<String, ClassLinks> classes;
    private final Map<String, Map<String, MethodSummary>> methods = new ConcurrentHashMap<>();
    private @Nullable List<MethodSummary.Call> derivedStatics;
    private @Nullable Rewritten rewritten;
    private final Map<String, Map<String, SourceField>> fields = new ConcurrentHashMap<>();
    private @Nullable Set<String> usedMembers;

    public Unit(CompiledFile file, Map<String, ClassLinks> classes, @Nullable Rewritten rewritten) {
        this.file = file;
        this.classes = classes;
        this.rewritten = rewritten;
    }

    public Unit(CompiledFile file) {
        this(file, new TreeMap<>(), null);
        file.classes().forEach((name, bytes) -> classes.put(name, ClassLinks.read(bytes)));
    }

    public CompiledFile file() {
        return file;
    }

    public String path() {
        return file.path();
    }

    public Map<String, ClassLinks> classes() {
        return classes;
    }

    /** The methods of one of its classes, by name and descriptor. Read at first need. */
    public Map<String, MethodSummary> methods(String className) {
        return methods.computeIfAbsent(
                className,
                name -> MethodSummary.allOf(requireNonNull(file.classes().get(name))));
    }

    /** The fields of one of its classes, by name and in the order of the source. Read at first need. */
    public Map<String, SourceField> fields(String className, BuildType type) {
        Map<String, Initializer> initializers = rewritten(type).initializers();
        return fields.computeIfAbsent(
                className,
                name -> SourceField.allOf(requireNonNull(file.classes().get(name)), initializers));
    }

    /** Whether its code uses a member with one of those names and descriptors, of whichever class. */
    public synchronized boolean usesAny(Set<String> members) {
        if (usedMembers == null) {
            usedMembers = classes.values().stream()
                    .flatMap(type -> type.uses().stream())
                    .map(ClassLinks.Use::member)
                    .collect(Collectors.toSet());
        }
        Set<String> fewer = members.size() < usedMembers.size() ? members : usedMembers;
        return fewer.stream().anyMatch((fewer == members ? usedMembers : members)::contains);
    }

    /** The static initializers that an edit of other code can make stale. They are found at the first call. */
    public synchronized List<MethodSummary.Call> derivedStatics() {
        if (derivedStatics == null) {
            derivedStatics = StaleStatic.candidatesIn(this);
        }
        return derivedStatics;
    }

    /** The classes after rewriting, ready to load. They are made at the first call, and reused after each stop. */
    public synchronized Rewritten rewritten(BuildType type) {
        if (rewritten == null) {
            rewritten = Rewritten.of(file, type);
        }
        return rewritten;
    }

    /** The result of {@link #rewritten}, or null if nothing has called that yet. */
    public synchronized @Nullable Rewritten rewrittenSoFar() {
        return rewritten;
    }

    /**
     * Returns where that field of the class is declared, as {@code File.java:LINE}. If the field's line is unknown, it
     * gives the class's line.
     */
    public String place(String className, String field) {
        int line =
                file.lines().getOrDefault(className + "." + field, file.lines().getOrDefault(className, 1));
        return SourceFile.fileName(file.path()) + ":" + line;
    }
}
