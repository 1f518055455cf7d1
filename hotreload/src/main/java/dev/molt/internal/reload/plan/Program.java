package dev.molt.internal.reload.plan;

import dev.molt.internal.reload.compile.TypeIndex;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** One consistent set of compiled files, and the links between them. Immutable. */
public final class Program {
    public static final Program EMPTY = new Program();

    // These are persistent maps, whose changed copies share most of their memory, so the time to apply an edit hardly
    // grows with the number of files. The fields are assigned only while a new Program is being made.
    private PMap<String, Unit> units = HashTreePMap.empty();
    private PMap<String, Unit> owners = HashTreePMap.empty();
    private PMap<String, Set<String>> links = HashTreePMap.empty();
    private PMap<String, Set<String>> ties = HashTreePMap.empty();
    private PMap<String, Map<String, String>> packageUses = HashTreePMap.empty();
    private Relation dependents = Relation.EMPTY;
    private Relation subtypes = Relation.EMPTY;
    private Relation filesByTrait = Relation.EMPTY;
    private TypeIndex types = TypeIndex.EMPTY;
    private Set<String> extendedTypes = Set.of();

    /**
     * The latest argument and result of {@link #filesFollowing}, cached because one file is often saved many times. The
     * next program inherits the entry if the dependencies between its files are the same.
     */
    private volatile Map.@Nullable Entry<Set<String>, Set<String>> lastFollowing;

    private boolean hasOneLoader;

    private Program() {}

    /**
     * Returns an empty program whose classes will all be defined by one loader. Uses of package-private members between
     * its files then always work, and need not be tracked.
     */
    public static Program inOneLoader() {
        Program empty = new Program();
        empty.hasOneLoader = true;
        return empty;
    }

    /** This program with some files replaced, added and removed. */
    public Program with(Collection<Unit> changed, Set<String> removed) {
        Program next = copy();
        // Only the changed files have their dependencies worked out again. A file that uses a changed signature has
        // been recompiled, so it is among them.
        Stream.concat(changed.stream().map(Unit::path), removed.stream()).forEach(next::drop);
        changed.forEach(next::add);
        changed.forEach(next::link);
        Set<String> extended = next.subtypes.sets().keySet();
        next.extendedTypes = extendedTypes.equals(extended) ? extendedTypes : Set.copyOf(extended);
        return next;
    }

    /**
     * Returns a copy in which the files at {@code paths} also keep the {@link #links} and {@link #ties} that they had
     * in {@code before}. A patched file needs that even for classes that it no longer uses, because it keeps its
     * loader, and the JVM remembers each class that a loader was ever asked for.
     */
    Program keepingLinks(Program before, Collection<String> paths, boolean noneReloaded) {
        Program next = copy();
        for (String path : paths) {
            next.links = next.links.plus(path, union(links(path), before.links(path)));
            next.ties = next.ties.plus(path, union(ties(path), before.ties(path)));
            next.dependents = next.dependents.plus(before.links(path), path);
        }
        boolean sameLinks = noneReloaded
                && paths.stream()
                        .allMatch(path -> before.links(path).containsAll(links(path))
                                && before.ties(path).containsAll(ties(path)));
        next.lastFollowing = sameLinks ? before.lastFollowing : null;
        return next;
    }

    /** Returns the given paths, and those of all files that must be swapped whenever the given files are. */
    public Set<String> filesFollowing(Set<String> paths) {
        Map.Entry<Set<String>, Set<String>> known = lastFollowing;
        if (known == null || !known.getKey().equals(paths)) {
            known = Map.entry(Set.copyOf(paths), Collections.unmodifiableSet(Graphs.reach(paths, this::followers)));
            lastFollowing = known;
        }
        return known.getValue();
    }

    /** The classes that directly extend or implement that one. */
    public Set<String> subtypes(String className) {
        return subtypes.get(className);
    }

    /** The class and all of its direct and indirect subtypes among the scripts. */
    public Set<String> family(String className) {
        return Graphs.reach(List.of(className), this::subtypes);
    }

    /** The class and the script classes above it, from the nearest superclass to the interfaces. */
    public Set<String> lineage(String className) {
        Set<String> names = new LinkedHashSet<>();
        for (ClassLinks type = classNamed(className); type != null; type = classNamed(type.superName())) {
            names.add(type.name());
        }
        names.addAll(Graphs.reach(
                List.copyOf(names),
                name -> Optional.ofNullable(classNamed(name))
                        .map(ClassLinks::interfaces)
                        .orElse(List.of())));
        names.removeIf(name -> owner(name) == null);
        return names;
    }

    /** The files whose classes name a class of that file. */
    public Set<String> dependents(String path) {
        return dependents.get(path);
    }

    /** The file, and those whose classes name a class of it. */
    public Stream<Unit> withDependents(String path) {
        return Stream.concat(Stream.of(path), dependents(path).stream())
                .map(units::get)
                .filter(Objects::nonNull);
    }

    /**
     * Every type that some script extends or implements. Successive programs share the set while it is unchanged, so
     * callers may compare it by identity.
     */
    public Set<String> extendedTypes() {
        return extendedTypes;
    }

    public Set<String> filesWith(FileFeature trait) {
        return filesByTrait.get(trait.name());
    }

    TypeIndex types() {
        return types;
    }

    public Map<String, Unit> units() {
        return units;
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

    /**
     * Returns the files that must be loaded before or together with the one at {@code path}: those whose classes it
     * names, and those that use it in a way that needs a shared loader.
     */
    public Set<String> needs(String path) {
        Set<String> needed = new HashSet<>(links(path));
        dependents.get(path).stream().filter(user -> ties(user).contains(path)).forEach(needed::add);
        return needed;
    }

    /** The files that must get a new loader when this one does. */
    Set<String> followers(String path) {
        Set<String> following = new HashSet<>(dependents.get(path));
        following.addAll(ties(path));
        return following;
    }

    /**
     * Returns the files with which the one at {@code path} must share a loader, for example because it uses their
     * package-private classes.
     */
    public Set<String> ties(String path) {
        return ties.getOrDefault(path, Set.of());
    }

    /**
     * Returns the package-private or protected members that the file can use through method handles, without sharing a
     * loader with them. Each is mapped to its declaring class.
     */
    public Map<String, String> packageUses(String path) {
        return packageUses.getOrDefault(path, Map.of());
    }

    private Program copy() {
        Program next = new Program();
        next.hasOneLoader = hasOneLoader;
        next.units = units;
        next.owners = owners;
        next.links = links;
        next.ties = ties;
        next.packageUses = packageUses;
        next.dependents = dependents;
        next.subtypes = subtypes;
        next.filesByTrait = filesByTrait;
        next.types = types;
        next.extendedTypes = extendedTypes;
        return next;
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        Set<String> all = new HashSet<>(some);
        all.addAll(more);
        return all;
    }

    private void drop(String path) {
        Unit unit = units.get(path);
        if (unit != null) {
            units = units.minus(path);
            owners = owners.minusAll(unit.classes().keySet());
            unit.classes().forEach((name, type) -> subtypes = subtypes.minus(type.supertypes(), name));
            types = types.without(unit.file());
            filesByTrait = filesByTrait.minus(FileFeature.namesOf(unit), path);
            dependents = dependents.minus(links(path), path);
            links = links.minus(path);
            ties = ties.minus(path);
            packageUses = packageUses.minus(path);
        }
    }

    private void add(Unit unit) {
        units = units.plus(unit.path(), unit);
        unit.classes().forEach((name, type) -> {
            owners = owners.plus(name, unit);
            subtypes = subtypes.plus(type.supertypes(), name);
        });
        types = types.with(List.of(unit.file()));
        filesByTrait = filesByTrait.plus(FileFeature.namesOf(unit), unit.path());
    }

    private void link(Unit unit) {
        Set<String> tied = new HashSet<>();
        Set<String> linked = new HashSet<>();
        Map<String, String> declarers = new HashMap<>();
        for (ClassLinks type : unit.classes().values()) {
            linked.addAll(otherFiles(unit, type.mentioned()));
            if (!hasOneLoader) {
                PackageTies found = PackageTies.of(type, this::classNamed);
                tied.addAll(otherFiles(unit, found.tied()));
                declarers.putAll(found.declarers());
            }
        }
        declarers.values().removeIf(unit.classes()::containsKey);
        linked.addAll(tied);
        linked.addAll(otherFiles(unit, declarers.values()));
        packageUses = declarers.isEmpty() ? packageUses : packageUses.plus(unit.path(), declarers);
        ties = tied.isEmpty() ? ties : ties.plus(unit.path(), tied);
        links = linked.isEmpty() ? links : links.plus(unit.path(), linked);
        dependents = dependents.plus(linked, unit.path());
    }

    private Set<String> otherFiles(Unit unit, Collection<String> classNames) {
        Set<String> paths = new HashSet<>();
        for (String name : classNames) {
            Unit owner = owners.get(name);
            if (owner != null && owner != unit) {
                paths.add(owner.path());
            }
        }
        return paths;
    }
}
