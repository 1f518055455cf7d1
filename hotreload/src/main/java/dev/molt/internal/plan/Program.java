package dev.molt.internal.plan;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One consistent set of compiled files, and the links between them. Immutable. */
public final class Program {
    public static final Program EMPTY = new Program();

    private final Map<String, Unit> units = new HashMap<>();
    private final Map<String, Unit> owners = new HashMap<>();
    private final Map<String, Set<String>> links = new HashMap<>();
    private final Map<String, Set<String>> ties = new HashMap<>();
    private final Map<String, Set<String>> dependents = new HashMap<>();

    private Program() {}

    /** This program with some files replaced, added and removed. */
    Program with(Collection<Unit> changed, Set<String> removed) {
        Program next = new Program();
        next.units.putAll(units);
        next.owners.putAll(owners);
        next.links.putAll(links);
        next.ties.putAll(ties);
        next.dependents.putAll(dependents);
        // Whatever names a changed signature was recompiled, so the links of other files stand.
        Stream.concat(changed.stream().map(Unit::path), removed.stream()).forEach(next::drop);
        for (Unit unit : changed) {
            next.units.put(unit.path(), unit);
            unit.classes().keySet().forEach(name -> next.owners.put(name, unit));
        }
        Map<String, Set<String>> gained = new HashMap<>();
        changed.forEach(unit -> next.link(unit)
                .forEach(used ->
                        gained.computeIfAbsent(used, next::copyOfDependents).add(unit.path())));
        next.dependents.putAll(gained);
        return next;
    }

    public Map<String, Unit> units() {
        return Collections.unmodifiableMap(units);
    }

    public @Nullable Unit unit(String path) {
        return units.get(path);
    }

    /** The file that defines the class with that internal name. */
    public @Nullable Unit owner(String className) {
        return owners.get(className);
    }

    public @Nullable ClassLinks classNamed(String className) {
        Unit owner = owners.get(className);
        return owner == null ? null : owner.classes().get(className);
    }

    /** The files whose classes this file's classes name. */
    public Set<String> links(String path) {
        return links.getOrDefault(path, Set.of());
    }

    /** The files that must be loaded before or with this one: its links, and those that are tied to it. */
    public Set<String> needs(String path) {
        Set<String> needed = new HashSet<>(links(path));
        dependents(path).stream().filter(user -> ties(user).contains(path)).forEach(needed::add);
        return needed;
    }

    /** The files that must get a new loader when this one does. */
    Set<String> followers(String path) {
        Set<String> following = copyOfDependents(path);
        following.addAll(ties(path));
        return following;
    }

    private Set<String> dependents(String path) {
        return dependents.getOrDefault(path, Set.of());
    }

    private Set<String> ties(String path) {
        return ties.getOrDefault(path, Set.of());
    }

    private Set<String> copyOfDependents(String path) {
        return new HashSet<>(dependents(path));
    }

    private void drop(String path) {
        Unit unit = units.remove(path);
        if (unit != null) {
            unit.classes().keySet().forEach(owners::remove);
            for (String used : links(path)) {
                Set<String> rest = copyOfDependents(used);
                rest.remove(path);
                dependents.put(used, rest);
            }
            links.remove(path);
            ties.remove(path);
        }
    }

    private Set<String> link(Unit unit) {
        Set<String> tied = pathsOf(unit, type -> PackageTies.of(type, this::classNamed));
        Set<String> linked = pathsOf(unit, ClassLinks::mentioned);
        linked.addAll(tied);
        ties.put(unit.path(), tied);
        links.put(unit.path(), linked);
        return linked;
    }

    private Set<String> pathsOf(Unit unit, Function<ClassLinks, Set<String>> classNames) {
        Set<String> paths = new HashSet<>();
        for (ClassLinks type : unit.classes().values()) {
            for (String name : classNames.apply(type)) {
                Unit owner = owners.get(name);
                if (owner != null && owner != unit) {
                    paths.add(owner.path());
                }
            }
        }
        return paths;
    }
}
