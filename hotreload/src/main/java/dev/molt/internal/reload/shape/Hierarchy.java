package dev.molt.internal.reload.shape;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Resolves members through a class's supertypes by the JVM's rules. It serves both the source shape and the loaded
 * shape.
 *
 * @param <T> how a class is given: by its name while a patch is planned, and as a {@code Class} at run time
 */
public interface Hierarchy<T> {
    @Nullable
    T superclass(T type);

    List<T> interfaces(T type);

    /** The flags of a member that the class itself declares; null if it has none of that name and descriptor. */
    @Nullable
    Integer access(T type, String member);

    /** The type, and all that it extends or implements. */
    default Set<T> supertypes(T type) {
        Set<T> all = new LinkedHashSet<>();
        for (T each = type; each != null; each = superclass(each)) {
            all.add(each);
            interfaces(each).forEach(above -> all.addAll(supertypes(above)));
        }
        return all;
    }

    /**
     * Resolves a member as the JVM does: returns {@code from} or the supertype that declares it, or null if none does.
     */
    default @Nullable T declarer(T from, String member) {
        boolean isField = member.indexOf('(') < 0;
        for (T each : isField ? supertypes(from) : lineage(from)) {
            if (access(each, member) != null) {
                return each;
            }
        }
        return isField ? null : mostSpecificInterface(from, member);
    }

    /**
     * The class whose version of a virtual method runs for an object of class {@code receiver}. Classes that
     * {@code mayOverride} rejects are skipped, such as those outside the package of a package-private method.
     */
    default @Nullable T select(T receiver, String member, Predicate<T> mayOverride) {
        for (T each : lineage(receiver)) {
            if (Access.isVirtual(access(each, member)) && mayOverride.test(each)) {
                return each;
            }
        }
        return mostSpecificInterface(receiver, member);
    }

    private List<T> lineage(T type) {
        List<T> line = new ArrayList<>();
        for (T each = type; each != null; each = superclass(each)) {
            line.add(each);
        }
        return line;
    }

    /**
     * Finds the most specific interface that declares the method. Among several, one with a default method is
     * preferred.
     */
    private @Nullable T mostSpecificInterface(T type, String member) {
        List<T> declarers = supertypes(type).stream()
                .filter(each -> Access.isVirtual(access(each, member)))
                .toList();
        return declarers.stream()
                .filter(each -> declarers.stream()
                        .noneMatch(other ->
                                !other.equals(each) && supertypes(other).contains(each)))
                .min(Comparator.comparing(each -> Access.isAbstract(requireNonNull(access(each, member)))))
                .orElse(null);
    }
}
