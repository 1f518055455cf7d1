package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.compile.ApiDifference;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.compile.TypeIndex;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The result of compiling the sources that differ from the running program.
 *
 * @param fresh the files that were compiled or taken from the cache, failed ones included
 * @param compiled the paths of the files that were really compiled, and not just taken from the cache
 * @param cachedUnits the compiled files that the cache supplied, by path. Some may have been compiled again since
 */
public record Build(
        Map<String, CompiledFile> fresh, Set<String> removed, List<String> compiled, Map<String, Unit> cachedUnits) {
    /**
     * Compiles the changed sources. If that changes a file's API, the files that may depend on it are compiled too, and
     * so on until no more are affected.
     *
     * @param differing the paths at which the sources and the running program differ
     */
    public static Build of(
            Program running,
            Map<String, SourceFile> sources,
            Set<String> differing,
            Map<String, Unit> cachedUnits,
            Supplier<ScriptCompiler> compiler) {
        Map<String, CompiledFile> fresh = new TreeMap<>();
        cachedUnits.forEach((path, unit) -> fresh.put(path, unit.file()));
        TypeIndex settled = running.types().with(fresh.values());
        Set<String> removed = new TreeSet<>();
        // The files that are running are compiled first, so that a new file gets the error if both define the same
        // class.
        Set<String> work = new TreeSet<>(Comparator.comparing((String path) -> running.unit(path) == null)
                .thenComparing(path -> path));
        for (String path : differing) {
            Unit old = running.unit(path);
            settled = old == null ? settled : settled.without(old.file());
            if (!fresh.containsKey(path)) {
                (sources.containsKey(path) ? work : removed).add(path);
            }
        }
        while (true) {
            List<SourceFile> inputs =
                    work.stream().map(path -> requireNonNull(sources.get(path))).toList();
            Map<String, CompiledFile> results = new TreeMap<>();
            for (CompiledFile result :
                    inputs.isEmpty() ? List.<CompiledFile>of() : compiler.get().compile(inputs, settled)) {
                results.put(
                        result.path(), checkedForClasses(result, requireNonNull(sources.get(result.path())), running));
            }
            TypeIndex index = settled.with(results.values());
            List<CompiledFile> stale = Stream.concat(
                            fresh.values().stream()
                                    .filter(file ->
                                            !index.apisSeenBy(file).equals(file.seenApis()) || index.hasRival(file)),
                            users(running, sources, apiDifferences(running, results.values(), removed))
                                    .filter(file -> !work.contains(file.path())))
                    .toList();
            if (stale.isEmpty()) {
                results.forEach((path, file) -> fresh.put(path, file.having(index.apisSeenBy(file))));
                return new Build(fresh, removed, List.copyOf(results.keySet()), cachedUnits);
            }
            for (CompiledFile file : stale) {
                settled = settled.without(file);
                fresh.remove(file.path());
                work.add(file.path());
            }
        }
    }

    private static Stream<CompiledFile> users(
            Program running, Map<String, SourceFile> sources, List<ApiDifference> differences) {
        return differences.isEmpty()
                ? Stream.empty()
                : running.units().values().stream().map(Unit::file).filter(file -> {
                    SourceFile source = sources.get(file.path());
                    return source != null
                            && differences.stream().anyMatch(difference -> difference.concerns(file, source));
                });
    }

    public Build with(List<Diagnostic> errors) {
        Map<String, CompiledFile> marked = new TreeMap<>(fresh);
        errors.forEach(error -> marked.computeIfPresent(error.path(), (path, file) -> file.with(error)));
        return new Build(marked, removed, compiled, cachedUnits);
    }

    Unit unitOf(CompiledFile file) {
        Unit known = cachedUnits.get(file.path());
        return known != null && known.file() == file ? known : new Unit(file);
    }

    public List<Diagnostic> diagnostics() {
        return fresh.values().stream()
                .flatMap(file -> file.diagnostics().stream())
                .toList();
    }

    /**
     * Reports a file that defines no class: as an error if it had one before, and otherwise as a warning. An empty or
     * half-written file is legal Java, but must not count as the removal of its classes.
     */
    private static CompiledFile checkedForClasses(CompiledFile file, SourceFile source, Program running) {
        if (file.hasErrors() || !file.types().isEmpty() || file.path().endsWith("/package-info.java")) {
            return file;
        }
        Unit before = running.unit(file.path());
        boolean hadClasses = before != null && !before.file().types().isEmpty();
        String state = source.text().isBlank() ? "this file is empty." : "this file defines no class.";
        return file.with(source.at(0, hadClasses, state + " Finish it, or delete it."));
    }

    /**
     * The API changes of the files without errors. A file with errors is held back, so its users need no compiling
     * yet.
     */
    private static List<ApiDifference> apiDifferences(
            Program running, Collection<CompiledFile> results, Set<String> removed) {
        List<ApiDifference> differences = new ArrayList<>();
        removed.forEach(path -> differences.add(ApiDifference.ofEverything(
                requireNonNull(running.unit(path)).file().types())));
        for (CompiledFile file : results) {
            Unit before = running.unit(file.path());
            if (!file.hasErrors() && (before == null || !before.file().api().equals(file.api()))) {
                differences.add(
                        before == null
                                ? ApiDifference.ofEverything(file.types())
                                : ApiDifference.between(before.file(), file, running.extendedTypes()::contains));
            }
        }
        return differences;
    }
}
