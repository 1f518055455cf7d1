package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.ArgumentSource;
import dev.molt.internal.reload.bytecode.ConstructorCalls;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.Slice;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.patch.FieldSetUp;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that live objects' constructors were called with, so that the set-up statements of a new field can
 * use them. {@link ConstructorCalls} has worked out from the bytecode where the running game still holds those values.
 */
final class LiveArguments {
    private final FieldSetUp setUp;
    private final LiveWorld world;
    private final Generation generation;
    private final Map<String, List<Object>> instances = new HashMap<>();

    /**
     * A cache for finding the object that holds another in a field. For each field, it maps a value to the live objects
     * whose field has that value.
     */
    private final Map<FieldName, Map<@Nullable Object, List<Object>>> owners = new HashMap<>();

    LiveArguments(FieldSetUp setUp, LiveWorld world, Generation generation) {
        this.setUp = setUp;
        this.world = world;
        this.generation = generation;
    }

    /**
     * The values that the object's constructor was given, by their positions. Throws {@link SaveWaits} if one cannot be
     * found.
     */
    Map<Integer, @Nullable Object> of(Object holder) {
        Map<Integer, @Nullable Object> values = new HashMap<>();
        for (ConstructorCalls.Argument argument : setUp.arguments()) {
            List<@Nullable Object> found = new ArrayList<>();
            argument.ways().forEach(way -> addValues(way, holder, found));
            if (found.size() != 1) {
                throw new SaveWaits(setUp.place(), setUp.cause() + " " + Slice.withoutArgument(argument.name()));
            }
            values.put(argument.position(), found.get(0));
        }
        return values;
    }

    private void addValues(ConstructorCalls.Way way, Object holder, List<@Nullable Object> found) {
        ArgumentSource source = way.source();
        for (Object owner : way.keptIn() == null ? List.of(holder) : ownersOf(holder, way.keptIn())) {
            if (source instanceof ArgumentSource.Constant constant) {
                found.add(constant.value());
            } else if (source instanceof ArgumentSource.OfOwner part) {
                found.add(OpenField.of(fieldOf(part.field())).get(owner));
            } else if (source instanceof ArgumentSource.Application application) {
                found.addAll(instancesOf(application.className()));
            } else if (source instanceof ArgumentSource.StaticFinal constant) {
                finalField(constant.field(), holder)
                        .ifPresent(field -> found.add(OpenField.of(field).get(null)));
            } else {
                found.add(owner);
            }
        }
    }

    private List<Object> ownersOf(Object holder, FieldName keptIn) {
        return owners.computeIfAbsent(keptIn, unused -> {
                    OpenField field = OpenField.of(fieldOf(keptIn));
                    Map<@Nullable Object, List<Object>> byValue = new IdentityHashMap<>();
                    instancesOf(keptIn.owner())
                            .forEach(owner -> byValue.computeIfAbsent(field.get(owner), value -> new ArrayList<>())
                                    .add(owner));
                    return byValue;
                })
                .getOrDefault(holder, List.of());
    }

    private List<Object> instancesOf(String className) {
        return instances.computeIfAbsent(
                className,
                unused -> LiveObjects.of(Set.of(requireNonNull(generation.load(className))), world, generation));
    }

    private Field fieldOf(FieldName name) {
        return requireNonNull(
                Layout.of(requireNonNull(generation.load(name.owner()))).declaredField(name.name()));
    }

    /**
     * Finds the {@code static final} field that was passed as an argument. Returns empty if the field is not final, or
     * if its script class has not been initialized, so that the argument cannot have come from it.
     */
    private Optional<Field> finalField(FieldName name, Object holder) {
        if (generation.program().owner(name.owner()) != null) {
            return Optional.of(fieldOf(name))
                    .filter(field -> SourceFacts.isDeclaredFinal(field)
                            && ScriptLoader.isInitialized(field.getDeclaringClass()));
        }
        try {
            return Optional.of(Class.forName(
                                    name.owner().replace('/', '.'),
                                    true,
                                    holder.getClass().getClassLoader())
                            .getField(name.name()))
                    .filter(field -> Modifier.isFinal(field.getModifiers()));
        } catch (ClassNotFoundException | NoSuchFieldException notPublic) {
            return Optional.empty();
        }
    }
}
