package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.TypeIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which files of a build can be applied to the game.
 *
 * @param changes groups of files that can be applied independently of each other
 * @param waiting files without errors of their own that are held back by another file's error
 */
public record Plan(List<Change> changes, Set<String> waiting) {
    public static Plan of(Program running, Build build) {
        return of(running, build, Map.of());
    }

    /**
     * Plans the build. {@code renamed} maps old internal class names to new ones: if either file of a rename is held
     * back, so is the other.
     */
    public static Plan of(Program running, Build build, Map<String, String> renamed) {
        Set<String> pending = new TreeSet<>(build.fresh().keySet());
        pending.addAll(build.removed());
        Set<String> held = heldBack(running, build, pending, renamed);
        Set<String> ready = new TreeSet<>(pending);
        ready.removeAll(held);
        held.removeIf(path ->
                build.fresh().containsKey(path) && build.fresh().get(path).hasErrors());
        return new Plan(split(running, build, ready), held);
    }

    /** For each newly compiled file, the files that define a type which it mentions, in their old or new version. */
    private static Map<String, Set<String>> mentions(Program running, Build build) {
        // Use the names in the source, and include the running files. A file with errors has no class files that could
        // say which files it uses.
        TypeIndex index = running.types().with(build.fresh().values());
        Map<String, Set<String>> mentions = new HashMap<>();
        build.fresh()
                .forEach((path, file) -> mentions.put(
                        path, index.mentionedBy(file).map(CompiledFile::path).collect(Collectors.toSet())));
        return mentions;
    }

    /**
     * A file with errors holds back the pending files that use it. If an older version of it is running, it also holds
     * back the ones that it uses, as that version was written for their old code.
     */
    private static Set<String> heldBack(
            Program running, Build build, Set<String> pending, Map<String, String> renamed) {
        Set<String> held = build.fresh().values().stream()
                .filter(CompiledFile::hasErrors)
                .map(CompiledFile::path)
                .collect(Collectors.toCollection(TreeSet::new));
        if (held.isEmpty()) {
            return held;
        }
        Map<String, Set<String>> mentions = mentions(running, build);
        Map<String, Set<String>> users = new HashMap<>();
        Stream.concat(running.units().keySet().stream(), pending.stream())
                .forEach(user -> mentions.getOrDefault(user, running.links(user))
                        .forEach(used -> users.computeIfAbsent(used, unused -> new HashSet<>())
                                .add(user)));
        boolean grew = true;
        while (grew) {
            Set<String> reached = Graphs.reach(held, path -> users.getOrDefault(path, Set.of()));
            reached.addAll(Graphs.reach(
                    held.stream().filter(path -> running.unit(path) != null).toList(),
                    path -> Stream.concat(running.links(path).stream(), mentions.getOrDefault(path, Set.of()).stream())
                            .toList()));
            renamed.forEach((from, to) -> {
                List<String> both = Stream.concat(
                                Stream.of(requireNonNull(running.owner(from)).path()),
                                build.fresh().values().stream()
                                        .filter(file -> file.lines().containsKey(to))
                                        .map(CompiledFile::path))
                        .toList();
                if (both.stream().anyMatch(held::contains)) {
                    reached.addAll(both);
                }
            });
            reached.retainAll(pending);
            grew = held.addAll(reached);
        }
        return held;
    }

    /**
     * Splits the files into independent changes. Two files belong to one change if one mentions the other, if swapping
     * them would replace some of the same loaders, or if a class moves between them.
     */
    private static List<Change> split(Program running, Build build, Set<String> ready) {
        Map<String, Unit> units = new ConcurrentHashMap<>();
        Parallel.forEach(
                ready.stream().map(build.fresh()::get).filter(Objects::nonNull).toList(),
                file -> units.put(file.path(), build.unitOf(file)));

        Function<Set<String>, Change> changeOf = paths -> new Change(
                paths.stream().map(units::get).filter(Objects::nonNull).toList(),
                paths.stream()
                        .filter(path -> ready.contains(path) && build.removed().contains(path))
                        .collect(Collectors.toSet()));
        if (ready.size() <= 1 || running.units().isEmpty()) {
            return ready.isEmpty() ? List.of() : List.of(changeOf.apply(ready));
        }
        Change.Step all = changeOf.apply(ready).applyTo(running);
        Map<String, Set<String>> related = new HashMap<>();
        BiConsumer<String, String> relate = (a, b) -> {
            related.computeIfAbsent(a, unused -> new HashSet<>()).add(b);
            related.computeIfAbsent(b, unused -> new HashSet<>()).add(a);
        };
        all.reloaded()
                .forEach(path ->
                        Change.followers(path, running, all.after()).forEach(other -> relate.accept(path, other)));
        Map<String, Set<String>> mentions = mentions(running, build);
        ready.forEach(path -> mentions.getOrDefault(path, Set.of()).stream()
                .filter(ready::contains)
                .forEach(other -> relate.accept(path, other)));
        ClassSuccessors.of(all)
                .forEach((from, to) -> relate.accept(
                        requireNonNull(running.owner(from)).path(),
                        requireNonNull(all.after().owner(to)).path()));
        List<Change> changes = new ArrayList<>();
        Set<String> placed = new HashSet<>();
        for (String path : ready) {
            if (!placed.contains(path)) {
                Set<String> group = Graphs.reach(List.of(path), each -> related.getOrDefault(each, Set.of()));
                placed.addAll(group);
                changes.add(changeOf.apply(group));
            }
        }
        return changes;
    }
}
