package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.World;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.tick.Job;
import dev.molt.internal.graph.KeyedContainer;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.FileFeature;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a declared type whether a value of it <em>may lead</em> to a replaced object: be one, or refer to one
 * through any chain of fields. A {@code List<String>} usually cannot, while an {@code Object} can. In doubt, the answer
 * is yes.
 */
final class TypeReachability {

    private final Generation generation;
    /**
     * Tests whether a variable declared as that script class may hold one of the objects that this instance looks for.
     * In a swap, those are the objects that get replaced.
     */
    private final Predicate<Class<?>> mayBeReplaced;

    private final List<Class<?>> foreignSupertypes = new ArrayList<>();
    private final Map<Type, Boolean> answers = new HashMap<>();

    /**
     * Whether a script implements a collection, map or comparator. Even a {@code Set<String>} may then hold anything.
     */
    private final boolean scriptsExtendContainers;

    private final boolean mayHaveSortedContainers;

    /** Creates an instance that tells whether a declared type can lead to an object of a class in those loaders. */
    static TypeReachability of(Generation generation, Set<ScriptLoader> retiring) {
        return new TypeReachability(generation, type -> retiring.contains(ScriptLoader.of(type)));
    }

    /** Creates an instance that tells whether a declared type can lead to an object of a {@code chosen} class. */
    static TypeReachability ofObjects(Generation generation, Predicate<Class<?>> chosen) {
        return new TypeReachability(generation, chosen);
    }

    /**
     * Creates an instance that tells whether a script's fields could hold an object that is replaced by any future swap
     * of other files. If the script has a field of type {@code Enemy}, a swap of {@code Enemy} swaps the script too,
     * and so does not count. The field can therefore hold a replaced object only if {@code Enemy} has a subclass.
     */
    static TypeReachability ofAnyReload(Generation generation) {
        return new TypeReachability(
                generation, type -> generation.program().extendedTypes().contains(ScriptLoader.internalName(type)));
    }

    private TypeReachability(Generation generation, Predicate<Class<?>> mayBeReplaced) {
        this.generation = generation;
        this.mayBeReplaced = mayBeReplaced;
        Program program = generation.program();
        mayHaveSortedContainers =
                !program.filesWith(FileFeature.SORTED_CONTAINER).isEmpty()
                        && !program.filesWith(FileFeature.KEY_CODE).isEmpty();
        for (String name : generation.program().extendedTypes()) {
            try {
                if (generation.program().owner(name) == null) {
                    foreignSupertypes.add(Class.forName(
                            name.replace('/', '.'), false, generation.platform().libraries()));
                }
            } catch (ClassNotFoundException | LinkageError unloadable) {
                // A supertype that cannot be loaded has no subclass with objects, so it can be ignored.
            }
        }
        scriptsExtendContainers =
                Stream.of(Collection.class, Map.class, Comparator.class).anyMatch(this::hasScriptSubtype);
    }

    /**
     * Whether the class is one of the engine's own structures, such as an actor or the world. A swap does not search
     * those for script objects, because the commit updates them directly. Timers and lerpers do not count.
     */
    static boolean isEnginePart(Class<?> type) {
        return Actor.class.isAssignableFrom(type)
                || World.class.isAssignableFrom(type)
                || type.getName().startsWith("dev.molt.internal.")
                        && !type.getPackageName().equals(Job.class.getPackageName())
                        && type != Forwarder.class
                        && type != Cell.class;
    }

    /**
     * The instance fields of exactly that class that may lead to a replaced object. It throws a {@link LinkageError} if
     * a field's type is missing.
     */
    List<OpenField> fieldsThatMayLead(Class<?> type) {
        return fieldsOf(type)
                .filter(field -> mayLead(field.field().getGenericType()))
                .toList();
    }

    boolean mayLead(Type type) {
        Boolean known = answers.get(type);
        if (known != null) {
            return known;
        }
        Set<Type> seen = new HashSet<>(List.of(type));
        Deque<Type> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Type next = open.remove();
            List<Type> inner = Boolean.FALSE.equals(answers.get(next)) ? List.of() : innerTypes(next);
            if (inner == null) {
                answers.put(type, true);
                return true;
            }
            inner.stream().filter(seen::add).forEach(open::add);
        }
        seen.forEach(each -> answers.put(each, false));
        return false;
    }

    /**
     * Returns the types of the fields or elements that a value of {@code type} has, for {@link #mayLead} to examine in
     * turn. Returns null if it is already clear that such a value may be or hold a replaced object.
     */
    private @Nullable List<Type> innerTypes(Type type) {
        Class<?> raw = TypeRules.erasure(type);
        if (raw.isArray()) {
            return List.of(TypeRules.itemOf(type));
        }
        if (raw.isPrimitive() || isEnginePart(raw) || ObjectKind.of(raw) == ObjectKind.VALUE) {
            return List.of();
        }
        if (raw == Cell.class) {
            return null;
        }
        if (ScriptLoader.of(raw) != null) {
            return mayBeReplaced.test(raw) || raw.isInterface() ? null : innerTypesOfScript(raw);
        }
        if (Layout.isJdk(raw)) {
            return innerTypesOfJdk(type, raw);
        }
        boolean closed =
                Modifier.isFinal(raw.getModifiers()) || raw.getName().startsWith("org.joml.") && !hasScriptSubtype(raw);
        return closed ? fieldTypes(raw) : null;
    }

    private @Nullable List<Type> innerTypesOfScript(Class<?> raw) {
        List<Type> inner = fieldTypes(raw);
        if (inner != null) {
            generation
                    .program()
                    .subtypes(ScriptLoader.internalName(raw))
                    .forEach(name -> inner.add(requireNonNull(generation.load(name))));
        }
        return inner;
    }

    private @Nullable List<Type> innerTypesOfJdk(Type type, Class<?> raw) {
        boolean container =
                Collection.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw) || raw == Optional.class;
        if (container && type instanceof ParameterizedType generic && !scriptsExtendContainers) {
            // Even a Set<String> may be a TreeSet with a script's comparator, which a swap may replace.
            return mayHaveSortedContainers
                            && (raw.isInterface() || KeyedContainer.of(raw) != null || Set.class.isAssignableFrom(raw))
                            && raw != List.class
                    ? null
                    : List.of(generic.getActualTypeArguments());
        }
        boolean open = container
                || raw.isInterface()
                || raw.getTypeParameters().length > 0
                || raw == Object.class
                || Modifier.isAbstract(raw.getModifiers()) && raw != Number.class && !raw.isEnum()
                || ObjectKind.of(raw) == ObjectKind.REFLECTION
                || hasScriptSubtype(raw);
        return open ? null : ObjectKind.of(raw) == ObjectKind.OPAQUE ? List.of() : fieldTypes(raw);
    }

    private static @Nullable List<Type> fieldTypes(Class<?> raw) {
        try {
            return fieldsOf(raw)
                    .map(field -> field.field().getGenericType())
                    .collect(Collectors.toCollection(ArrayList::new));
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return null;
        }
    }

    /**
     * Returns the instance fields that hold an object's state. Molt's spare field, which holds the fields that patches
     * add, is left out until a patch has added one of a reference type. It would otherwise make every script class seem
     * able to hold anything.
     */
    private static Stream<OpenField> fieldsOf(Class<?> type) {
        return ObjectKind.stateFields(type).stream()
                .filter(field -> !field.name().equals(Cell.SPARE_FIELD) || OpenField.mayHaveCells(type));
    }

    private boolean hasScriptSubtype(Class<?> foreign) {
        return foreignSupertypes.stream().anyMatch(foreign::isAssignableFrom);
    }
}
