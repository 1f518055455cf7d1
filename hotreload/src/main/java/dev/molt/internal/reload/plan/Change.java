package dev.molt.internal.reload.plan;

import dev.molt.internal.reload.compile.CompiledFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Files that go live together or not at all. */
public record Change(List<Unit> units, Set<String> removed) {
    /**
     * A change applied to a program.
     *
     * @param reloaded the files that get a new loader or are removed: the swapped ones, and all that depend on them
     * @param staying the files of the change that keep their loaders
     */
    public record Step(Program before, Program after, Set<String> reloaded, List<String> staying) {}

    public static final Change NONE = new Change(List.of(), Set.of());

    public static Change merge(List<Change> changes) {
        return new Change(
                changes.stream().flatMap(change -> change.units.stream()).toList(),
                changes.stream().flatMap(change -> change.removed.stream()).collect(Collectors.toSet()));
    }

    /** Applies this change to the program, with every changed file swapped and none patched. */
    public Step applyTo(Program before) {
        return stepTo(before, before.with(units, removed), changedCode(before), Map.of());
    }

    /**
     * Works out which files need new loaders if those in {@code swapped} are swapped. The other changed files keep
     * theirs, and are patched.
     *
     * @param after the program {@code before} with this change applied
     * @param askers for each file, the files that have looked up one of its classes by name
     */
    public Step stepTo(Program before, Program after, Set<String> swapped, Map<String, Set<String>> askers) {
        Set<String> reloaded = new TreeSet<>(Graphs.reach(swapped, path -> {
            // A new file does not force the files that use it to be swapped, as a patch can link them to it.
            if (before.unit(path) == null) {
                return after.ties(path);
            }
            Set<String> following = followers(path, before, after);
            following.addAll(askers.getOrDefault(path, Set.of()));
            return following;
        }));
        reloaded.removeIf(path -> before.unit(path) == null && after.unit(path) == null);
        List<String> staying = units.stream()
                .map(Unit::path)
                .filter(path -> !reloaded.contains(path))
                .toList();
        return new Step(before, after.keepingLinks(before, staying, reloaded.isEmpty()), reloaded, staying);
    }

    /** The paths of the files that are new or deleted, or whose source or bytecode differs. */
    public Set<String> changedCode(Program before) {
        return changed(before, (old, file) -> !old.sameCodeAs(file));
    }

    /** The paths of the files that somebody has saved or deleted. */
    public Set<String> changedSources(Program before) {
        return changed(before, (old, file) -> !old.sourceHash().equals(file.sourceHash()));
    }

    private Set<String> changed(Program before, BiPredicate<CompiledFile, CompiledFile> differ) {
        Set<String> changed = new TreeSet<>(removed);
        for (Unit unit : units) {
            Unit old = before.unit(unit.path());
            if (old == null || differ.test(old.file(), unit.file())) {
                changed.add(unit.path());
            }
        }
        return changed;
    }

    /** Returns a key made of the files' paths and source hashes. It stays equal if the same edit is tried again. */
    public String identity() {
        return units.stream()
                        .map(unit -> unit.path() + unit.file().sourceHash())
                        .sorted()
                        .toList() + " " + new TreeSet<>(removed);
    }

    static Set<String> followers(String path, Program before, Program after) {
        Set<String> following = before.followers(path);
        following.addAll(after.followers(path));
        return following;
    }
}
