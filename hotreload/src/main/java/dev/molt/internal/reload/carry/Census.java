package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.BirthRegister;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Finds all live objects of some classes in a program that has its own {@code main}, or makes the save wait. An object
 * that only another thread's local variable holds cannot be reached from the static fields, so the search also starts
 * from the {@link BirthRegister}. The JVM's class histogram then shows whether any object was missed.
 */
final class Census {
    /**
     * How many times the objects found by a search are compared with the JVM's count of live objects before the save
     * waits. One comparison may fail by chance, as the program keeps creating and dropping objects.
     */
    private static final int TRIES = 3;

    private static final Pattern ROW = Pattern.compile("(?m)^\\s*\\d+:\\s+(\\d+)\\s+\\d+\\s+(\\S+)");

    private Census() {}

    /**
     * Returns all live objects of those classes, or throws {@link SaveWaits} if some cannot be found. {@code search}
     * must walk the object graph from the static fields and from the roots that are passed to it.
     */
    static List<Object> take(
            Set<Class<?>> classes, Generation generation, Function<List<Object>, List<Object>> search) {
        List<Class<?>> numerous =
                classes.stream().filter(BirthRegister::mayHaveMissed).toList();
        if (numerous.isEmpty()) {
            // Collect the garbage first, so that the BirthRegister does not return objects that the program no longer
            // uses.
            System.gc();
            return search.apply(roots(generation));
        }
        for (int i = 0; i < TRIES; i++) {
            long count = count(numerous, generation);
            List<Object> found = search.apply(roots(generation));
            if (found.stream()
                            .filter(each -> numerous.stream().anyMatch(type -> type.isInstance(each)))
                            .count()
                    >= count) {
                return found;
            }
        }
        throw new SaveWaits(
                SourceFacts.placeOf(numerous.get(0), ""),
                "it concerns every " + numerous.get(0).getSimpleName()
                        + ", and only a running method holds some of them");
    }

    /**
     * Returns the starting points for a search, besides the static fields: the objects in the {@link BirthRegister},
     * and the program's live lambdas.
     */
    static List<Object> roots(Generation generation) {
        List<Object> roots = new ArrayList<>();
        for (Object object : BirthRegister.survivors()) {
            roots.add(object);
            if (object instanceof Thread) {
                // The search does not look inside Thread objects. A game class that extends Thread has its state there,
                // so add the values of the subclass's own fields as roots.
                OpenField.instanceFieldsOf(object.getClass()).stream()
                        .filter(field -> field.isReference()
                                && !Layout.isJdk(field.field().getDeclaringClass()))
                        .map(field -> field.get(object))
                        .filter(Objects::nonNull)
                        .forEach(roots::add);
            }
        }
        generation.forEachLoader(loader -> loader.lambdas().all().forEach(site -> roots.addAll(site.forwarders())));
        return roots;
    }

    /** Counts the live objects of those classes and their subclasses. The JVM collects the garbage first. */
    private static long count(List<Class<?>> classes, Generation generation) {
        Set<String> names = classes.stream()
                .flatMap(type -> generation.program().family(ScriptLoader.internalName(type)).stream())
                .collect(Collectors.toSet());
        try {
            Object histogram = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            return ROW.matcher(histogram.toString())
                    .results()
                    .filter(row -> names.contains(row.group(2).replace('.', '/')))
                    .mapToLong(row -> Long.parseLong(row.group(1)))
                    .sum();
        } catch (JMException thisJvmCannotCount) {
            return Long.MAX_VALUE;
        }
    }
}
