package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Unit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Gives the anonymous and local classes of a file's new version stable names. The compiler numbers them in source
 * order, so inserting one turns {@code Door$1} into {@code Door$2}, and live objects would run the wrong code.
 */
public final class LocalClasses {
    private final Unit before;
    private final Unit after;
    private final BiPredicate<String, ClassLinks> isFreeFor;
    private final Map<String, String> names = new HashMap<>();

    private LocalClasses(Unit before, Unit after, BiPredicate<String, ClassLinks> isFreeFor) {
        this.before = before;
        this.after = after;
        this.isFreeFor = isFreeFor;
    }

    /**
     * Returns {@code after} with its anonymous and local classes renamed. Each gets the name of the matching class in
     * {@code before} or, if none matches, a name that {@code before} does not use.
     *
     * @param isFreeFor tests whether a name that {@code before} does not use may be given to a class
     */
    public static Unit renumbered(
            Unit before, Unit after, BuildType buildType, BiPredicate<String, ClassLinks> isFreeFor) {
        if (after.classes().values().stream().noneMatch(ClassLinks::isLocal)) {
            return after;
        }
        LocalClasses naming = new LocalClasses(before, after, isFreeFor);
        SiteMatcher.match(
                        before.rewritten(buildType).sites(),
                        after.rewritten(buildType).sites(),
                        name -> name)
                .forEach((old, site) -> {
                    if (old.isClass() && naming.capturesNoMore(site.id(), old.id())) {
                        naming.names.put(site.id(), old.id());
                    }
                });
        // Sorting by length renames an outer class before the classes inside it, whose names begin with its own.
        after.classes().values().stream()
                .sorted(Comparator.comparingInt(type -> type.name().length()))
                .forEach(naming::name);
        naming.names.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
        return naming.names.isEmpty() ? after : new Unit(after.file().renaming(naming.names));
    }

    /**
     * Whether the new class captures only variables that the old one did. A live object would have no value for any
     * other.
     */
    private boolean capturesNoMore(String className, String oldName) {
        Map<String, Integer> olds =
                requireNonNull(before.classes().get(oldName)).members();
        return requireNonNull(after.classes().get(className)).members().keySet().stream()
                .filter(member -> member.startsWith("val$") || member.startsWith("this$"))
                .allMatch(olds::containsKey);
    }

    private void name(ClassLinks type) {
        int split = type.name().lastIndexOf('$');
        if (names.containsKey(type.name()) || split < 0) {
            return;
        }
        String outer =
                names.getOrDefault(type.name().substring(0, split), type.name().substring(0, split));
        String own = type.name().substring(split + 1);
        String name = outer + "$" + own;
        for (int number = 1; type.isLocal() && isTaken(name, type); number++) {
            name = outer + "$" + number + own.replaceFirst("^\\d+", "");
        }
        names.put(type.name(), name);
    }

    private boolean isTaken(String name, ClassLinks type) {
        return before.classes().containsKey(name) || names.containsValue(name) || !isFreeFor.test(name, type);
    }
}
