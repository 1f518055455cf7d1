package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.ResetOnReload;
import dev.molt.internal.core.chance.HashField;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.rewrite.StateRewriter;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the fields of an old class map to those of its successor.
 *
 * @param moves all fields whose values are carried over
 * @param inspected the moves whose values may have to be replaced, converted or initialized again
 * @param copied the other moves and Molt's hash code field, as a flat list: source, destination, source and so on
 * @param fresh the new fields that take their initializers' values
 * @param removed the old fields that have no successor
 */
record FieldPlan(
        List<Move> moves, List<Move> inspected, List<OpenField> copied, List<Target> fresh, List<Field> removed) {
    /**
     * A field that takes its initializer's value.
     *
     * @param initial evaluates the initializer; null if it cannot run apart from a constructor
     * @param isNew false for a field that existed, but is reset
     * @param usesScripts whether the initializer may read game state, and so must run after that has been carried over
     * @param needsConstructor whether a whole constructor must run to set the field. That is not so for a field that
     *     was added to an existing class, as the statements that set it are run by themselves
     */
    record Target(
            Field field, @Nullable InitialValue initial, boolean isNew, boolean usesScripts, boolean needsConstructor) {
        static Target of(Field field, boolean isNew, boolean isOfANewSuperclass) {
            Initializer initializer = SourceFacts.initializerOf(field);
            return initializer == null
                    ? new Target(field, null, isNew, false, false)
                    : new Target(
                            field,
                            InitialValue.of(field),
                            isNew,
                            initializer.usesScripts(),
                            !initializer.standsAlone()
                                    && (!isNew || isOfANewSuperclass)
                                    && !field.getDeclaringClass().isRecord());
        }
    }

    /**
     * A field whose value is copied from the old object to the new one.
     *
     * @param type the new field's type in the new object's class, with its type variables filled in
     */
    record Move(Field from, Field to, OpenField source, OpenField destination, Type type, boolean retyped) {}

    static FieldPlan ofInstances(Class<?> old, Class<?> successor, ClassMapping mapping) {
        return of(Layout.of(old).instanceFields(), old, Layout.of(successor).instanceFields(), successor, mapping);
    }

    static FieldPlan ofStatics(List<Field> olds, List<Field> news, ClassMapping mapping) {
        return of(olds, Object.class, news, Object.class, mapping);
    }

    private static FieldPlan of(
            List<Field> olds, Class<?> oldClass, List<Field> news, Class<?> newClass, ClassMapping mapping) {
        List<Field> unclaimed =
                olds.stream().filter(FieldPlan::holdsState).collect(Collectors.toCollection(ArrayList::new));
        List<Field> wanted = news.stream().filter(FieldPlan::holdsState).toList();
        Map<Field, Field> sources = pair(unclaimed, wanted, mapping);
        FieldPlan plan = new FieldPlan(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Field to : wanted) {
            Field from = sources.get(to);
            if (from != null && fateOf(from, to, mapping) != FieldFate.FRESH) {
                Type type = TypeVariables.resolve(to.getGenericType(), newClass);
                plan.add(
                        mapping.reachability(),
                        new Move(
                                from,
                                to,
                                OpenField.of(from),
                                OpenField.of(to),
                                type,
                                !mapping.isSameType(TypeVariables.resolve(from.getGenericType(), oldClass), type)));
            } else if (!to.isSynthetic()
                    || isOuterLink(to) && !to.getDeclaringClass().isAnonymousClass()) {
                plan.fresh.add(Target.of(to, from == null, !isInherited(to.getDeclaringClass(), oldClass, mapping)));
            }
        }
        unclaimed.stream().filter(FieldPlan::isWorthKeeping).forEach(plan.removed::add);
        HashField.among(olds)
                .ifPresent(from -> HashField.among(news)
                        .ifPresent(to -> plan.copied.addAll(List.of(OpenField.of(from), OpenField.of(to)))));
        return plan;
    }

    /** Copies the fields whose values need no replacing or converting. */
    void copy(Object old, Object replacement) {
        for (int i = 0; i < copied.size(); i += 2) {
            copied.get(i).copy(old, copied.get(i + 1), replacement);
        }
    }

    /**
     * Whether an object can be carried to its new class just by copying its fields, and by running new fields'
     * initializers that read no game state. No value then has to be replaced, converted or parked.
     */
    boolean onlyCopies() {
        return inspected.isEmpty()
                && removed.isEmpty()
                && fresh.stream().noneMatch(target -> target.usesScripts || target.needsConstructor);
    }

    /** Whether the old class already inherited from {@code declarer}, that is, from its previous version. */
    private static boolean isInherited(Class<?> declarer, @Nullable Class<?> old, ClassMapping mapping) {
        return old != null
                && (mapping.successor(old) == declarer || isInherited(declarer, old.getSuperclass(), mapping));
    }

    private void add(TypeReachability reachability, Move move) {
        moves.add(move);
        if (!move.retyped
                && !Modifier.isStatic(move.to().getModifiers())
                && !reachability.mayLead(move.from().getGenericType())
                // Do not simply copy a field that can hold a set. Even a Set<String> may be the keySet() view of a map
                // whose values the swap replaces.
                && !move.from().getType().isAssignableFrom(NavigableSet.class)) {
            copied.addAll(List.of(move.source, move.destination));
        } else {
            inspected.add(move);
        }
    }

    static boolean isOuterLink(Field field) {
        return field.isSynthetic() && field.getName().startsWith("this$");
    }

    /** Whether the field's value is worth parking. One that the code computes again, such as a constant's, is not. */
    static boolean isWorthKeeping(Field field) {
        return !field.isSynthetic()
                && !SourceFacts.isConstant(field)
                && !isEnumArgument(field)
                && !field.isAnnotationPresent(ResetOnReload.class);
    }

    private static FieldFate fateOf(Field from, Field to, ClassMapping mapping) {
        SourceField before = from.equals(to) ? null : SourceFacts.sourceOf(from);
        SourceField now = before == null ? null : SourceFacts.sourceOf(to);
        return before == null || now == null ? FieldFate.KEEP : FieldFate.of(before, now, mapping::withNewNames);
    }

    /**
     * Finds the old field for each new one: first by class and name, then by former name, then by name in a superclass
     * or subclass. The matched fields are removed from {@code olds}.
     */
    private static Map<Field, Field> pair(List<Field> olds, List<Field> news, ClassMapping mapping) {
        Map<String, List<Field>> byName = olds.stream().collect(Collectors.groupingBy(Field::getName));
        Map<Field, Field> sources = new HashMap<>();
        BiPredicate<Field, Field> sameClass =
                (from, to) -> mapping.successor(from.getDeclaringClass()) == to.getDeclaringClass();
        BiPredicate<Field, Field> related = (from, to) -> !Modifier.isStatic(to.getModifiers())
                || areRelated(mapping.successor(from.getDeclaringClass()), to.getDeclaringClass());
        Map<Class<?>, List<Field>> byClass = news.stream().collect(Collectors.groupingBy(Field::getDeclaringClass));
        // Match unchanged names first, and former names second. If "hp" still exists, it keeps its value even though
        // another field has @FormerName("hp").
        for (boolean namesakes : List.of(true, false)) {
            for (Field from : olds) {
                Field to = Successors.field(
                        from, byClass.getOrDefault(mapping.successor(from.getDeclaringClass()), List.of()));
                if (to != null
                        && to.getName().equals(from.getName()) == namesakes
                        && sources.putIfAbsent(to, from) == null) {
                    requireNonNull(byName.get(from.getName())).remove(from);
                }
            }
        }
        claim(news, byName, sources, Layout::formerNames, related);
        claim(news, byName, sources, to -> List.of(to.getName()), related);
        // A local class keeps each captured variable in a field named val$name. The old and new classes are paired only
        // if they capture the same variables or one was renamed, so leftover val$ fields match each other.
        List<String> spareCaptures =
                byName.keySet().stream().filter(name -> name.startsWith("val$")).toList();
        claim(news, byName, sources, to -> to.getName().startsWith("val$") ? spareCaptures : List.of(), sameClass);
        olds.removeAll(new HashSet<>(sources.values()));
        return sources;
    }

    private static void claim(
            List<Field> news,
            Map<String, List<Field>> olds,
            Map<Field, Field> sources,
            Function<Field, List<String>> names,
            BiPredicate<Field, Field> fits) {
        for (Field to : news) {
            for (String name : names.apply(to)) {
                List<Field> candidates = olds.getOrDefault(name, List.of());
                Optional<Field> from = sources.containsKey(to)
                        ? Optional.empty()
                        : candidates.stream()
                                .filter(each -> fits.test(each, to))
                                .findFirst();
                from.ifPresent(found -> {
                    sources.put(to, found);
                    candidates.remove(found);
                });
            }
        }
    }

    private static boolean areRelated(@Nullable Class<?> a, Class<?> b) {
        return a != null && (a.isAssignableFrom(b) || b.isAssignableFrom(a));
    }

    /**
     * Whether the field's value is carried over by name. Enum constants and the hash code field are handled elsewhere.
     * Generated statics, such as a switch table, and {@code serialVersionUID} belong to one version of the code.
     */
    private static boolean holdsState(Field field) {
        return !field.isEnumConstant()
                && !field.getName().equals(HashField.NAME)
                && !(Modifier.isStatic(field.getModifiers()) && StateRewriter.SERIAL_FIELDS.contains(field.getName()))
                && !(field.isSynthetic() && Modifier.isStatic(field.getModifiers()));
    }

    private static boolean isEnumArgument(Field field) {
        return Enum.class.isAssignableFrom(field.getDeclaringClass())
                && Modifier.isFinal(field.getModifiers())
                && !Modifier.isStatic(field.getModifiers());
    }
}
