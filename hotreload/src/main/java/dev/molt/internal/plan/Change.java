package dev.molt.internal.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Files that go live together or not at all. */
public record Change(List<Unit> units, Set<String> removed) {
    /**
     * A change applied to a program.
     *
     * @param reloaded the files that get a new loader or are removed: the changed ones and all that follow them
     */
    public record Step(Program before, Program after, Set<String> reloaded) {}

    public static Change merge(List<Change> changes) {
        return new Change(
                changes.stream().flatMap(change -> change.units.stream()).toList(),
                changes.stream().flatMap(change -> change.removed.stream()).collect(Collectors.toSet()));
    }

    public Step applyTo(Program before) {
        Program after = before.with(units, removed);
        Set<String> changed = new HashSet<>(removed);
        for (Unit unit : units) {
            Unit old = before.unit(unit.path());
            if (old == null || !old.file().sameCodeAs(unit.file())) {
                changed.add(unit.path());
            }
        }
        return new Step(before, after, new TreeSet<>(Graphs.reach(changed, path -> followers(path, before, after))));
    }

    /** Equal for two tries of the same edit. */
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
