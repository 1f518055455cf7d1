package dev.molt.internal.reload.carry;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.load.Listings;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes a save wait if it adds a field or method that a library would never notice. A serializer, for example, lists a
 * class's fields once and caches them. A swap updates the cached {@code Field} objects, but cannot add one, so the new
 * field would silently not be saved.
 *
 * <p>A script that is not swapped counts as a library here, as it too knows the class only by reflection.
 */
final class LearnedMembers {
    private final Carry carry;

    /**
     * Maps each {@code Field} or {@code Method} object that the walk has found to the similar members that the save
     * adds to the same class. A library that has cached the old member would probably have cached those too.
     */
    private final Map<Object, List<? extends Member>> missing = new IdentityHashMap<>();

    private List<OpenField> statics = List.of();

    LearnedMembers(Carry carry) {
        this.carry = carry;
    }

    /**
     * Takes a {@code Field} or {@code Method} that the swap has found among the live objects, and records the similar
     * members that the save adds to its class. {@link #requireKnown} later checks whether a library has cached it.
     */
    void note(Object held, Class<?> successor) {
        List<? extends Member> added = held instanceof Field field
                ? newFields(field.getDeclaringClass(), successor)
                : held instanceof Method method ? newMethodsLike(method, successor) : List.of();
        if (!added.isEmpty()) {
            missing.put(held, added);
        }
    }

    /**
     * Records the static fields of the classes that are not swapped. {@link #requireKnown} searches them for cached
     * {@code Field} and {@code Method} objects.
     */
    void noteStatics(List<OpenField> fields) {
        statics = fields;
    }

    /**
     * Throws {@link SaveWaits} if a library has cached a class's fields or methods, and would miss one that the save
     * adds. It looks for such caches in static fields and in {@code met}, the objects that the swap has found. Call it
     * before the swap writes to any object.
     */
    void requireKnown(List<Object> met) {
        if (carry.mapping.isRemadeByHooks()) {
            return;
        }
        carry.mapping.classesInUse().stream()
                .filter(old -> Listings.isListed(old, false))
                .forEach(this::requireNoFirstMark);
        if (missing.isEmpty()) {
            return;
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        statics.forEach(field -> search(field.get(null), field.field().getDeclaringClass(), seen));
        for (Object holder : met) {
            if (!isPlumbing(holder) && carry.migrations.of(holder.getClass()) instanceof InPlaceMigration staying) {
                Adapter fields = staying.adapter();
                for (int i = 0; i < fields.size(holder); i++) {
                    search(fields.get(holder, i), holder.getClass(), seen);
                }
            }
        }
    }

    /**
     * Makes the save wait if it gives the class its first method with a library's annotation, such as
     * {@code @Subscribe}. The library has already searched the class, and will not search it again.
     */
    private void requireNoFirstMark(Class<?> old) {
        Class<?> successor = carry.mapping.successor(old);
        Set<String> known = Arrays.stream(old.getDeclaredMethods())
                .flatMap(method -> annotationsOf(method).stream())
                .collect(Collectors.toSet());
        for (Method method : successor == null ? new Method[0] : successor.getDeclaredMethods()) {
            for (Annotation mark : method.getAnnotations()) {
                Class<?> type = mark.annotationType();
                if (!known.contains(type.getName())
                        && ScriptLoader.of(type) == null
                        && !Layout.isJdk(type)
                        && ClassPath.SHARED.stream().noneMatch(type.getName()::startsWith)) {
                    throw new SaveWaits(
                            SourceFacts.placeOf(old, ""),
                            "a library has searched this class already, and would never find the new @"
                                    + type.getSimpleName() + " method '" + method.getName() + "'");
                }
            }
        }
    }

    /**
     * Throws {@link SaveWaits} if a {@code Field} or {@code Method} in {@link #missing} can be reached from the value.
     * The search enters only arrays and the JDK's objects, so that {@code holder}, which the message names, is the
     * class that has cached the member.
     */
    private void search(@Nullable Object value, Class<?> holder, Set<Object> seen) {
        Walk walk = new Walk(object -> {
            missing.getOrDefault(object, List.of()).forEach(added -> {
                throw new SaveWaits(
                        SourceFacts.placeOf(added.getDeclaringClass(), added.getName()),
                        holder.getName() + " has learned this class's "
                                + (added instanceof Field ? "fields" : "methods") + ", and would never know the new '"
                                + added.getName() + "'");
            });
            return isPlumbing(object)
                            && carry.migrations.of(object.getClass()) instanceof InPlaceMigration staying
                            && seen.add(object)
                    ? staying.adapter()
                    : null;
        });
        walk.add(value);
        walk.run();
    }

    private static boolean isPlumbing(Object object) {
        return object.getClass().isArray() || Layout.isJdk(object.getClass());
    }

    private List<Field> newFields(Class<?> old, Class<?> successor) {
        return carry.migrations.plan(old, successor).fresh().stream()
                .filter(FieldPlan.Target::isNew)
                .map(FieldPlan.Target::field)
                .filter(field -> !Modifier.isTransient(field.getModifiers()) && !field.isSynthetic())
                .toList();
    }

    private static List<Method> newMethodsLike(Method held, Class<?> successor) {
        Set<String> known = Arrays.stream(held.getDeclaringClass().getDeclaredMethods())
                .filter(method -> isLike(method, held))
                .map(LearnedMembers::signature)
                .collect(Collectors.toSet());
        return Arrays.stream(successor.getDeclaredMethods())
                .filter(method -> isLike(method, held) && !known.contains(signature(method)))
                .toList();
    }

    /**
     * Guesses whether a library that chose {@code held} would choose {@code method} too. Libraries select by
     * annotation, or take all public methods, or only the accessors of a record.
     */
    private static boolean isLike(Method method, Method held) {
        List<String> marks = annotationsOf(held);
        if (method.isSynthetic()) {
            return false;
        } else if (!marks.isEmpty()) {
            return !Collections.disjoint(marks, annotationsOf(method));
        }
        return Modifier.isPublic(method.getModifiers() & held.getModifiers())
                && !held.getDeclaringClass().isRecord();
    }

    private static List<String> annotationsOf(Method method) {
        return Arrays.stream(method.getAnnotations())
                .map(Annotation::annotationType)
                .map(Class::getName)
                .toList();
    }

    private static String signature(Method method) {
        return method.getName() + Arrays.toString(method.getParameterTypes());
    }
}
