package dev.molt.internal.reload.carry;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ArrayAdapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a swap away from lambdas that a jump in time has left behind. A swap updates every lambda that is still in
 * memory, as it cannot tell which of them the game holds. But after a jump across an earlier swap, a discarded lambda
 * may lead to objects of another version of the code, which no swap could carry. A lambda that leads to such an object
 * is stale.
 */
public final class StaleCallbacks {
    private final Generation running;
    private final Map<Class<?>, Optional<Adapter>> adapters = new IdentityHashMap<>();

    /**
     * The objects that have been checked, and that reach no object whose class is from another version of the code than
     * the running one.
     */
    private final Set<Object> sound = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean metOtherVersion;

    StaleCallbacks(Generation running) {
        this.running = running;
    }

    /**
     * Marks all of the generation's lambdas, so that later swaps check whether each refers to objects from another
     * version of the code, and skip it if so. Call it when a jump in time switches to that generation from
     * another, before the game's state is restored.
     */
    public static void suspectAll(Generation generation) {
        Stream.concat(
                        generation.platform().callbackClasses().adapters().stream(),
                        generation.loaders().stream()
                                .flatMap(loader -> loader.lambdas().all().stream())
                                .flatMap(site -> site.forwarders().stream()))
                .forEach(forwarder -> forwarder.mayBeStale = true);
    }

    boolean isStale(Forwarder forwarder) {
        if (!forwarder.mayBeStale) {
            return false;
        }
        metOtherVersion = false;
        Walk walk = new Walk(this::enter);
        walk.add(forwarder);
        walk.run();
        if (!metOtherVersion) {
            sound.addAll(seen);
        }
        seen.clear();
        return metOtherVersion;
    }

    private @Nullable Adapter enter(Object object) {
        ScriptLoader loader = ScriptLoader.of(object.getClass());
        metOtherVersion |= loader != null && !running.has(loader);
        if (metOtherVersion || isInTheWorld(object) || sound.contains(object)) {
            return null;
        }
        Adapter adapter = adapters.computeIfAbsent(object.getClass(), StaleCallbacks::adapterOf)
                .orElse(null);
        return adapter != null && seen.add(object) ? adapter : null;
    }

    private static boolean isInTheWorld(Object object) {
        Slot slot = object instanceof Component component ? Slot.of(component) : null;
        return slot != null
                && slot.component() == object
                && !slot.removed()
                && slot.actor().world().actors().withId(slot.actor().id()) == slot.actor();
    }

    private static Optional<Adapter> adapterOf(Class<?> type) {
        if (type.isArray()) {
            return type.getComponentType().isPrimitive() ? Optional.empty() : Optional.of(ArrayAdapter.INSTANCE);
        } else if (ObjectKind.of(type) != ObjectKind.FIELDS
                || TypeReachability.isEnginePart(type) && !Forwarder.class.isAssignableFrom(type)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new FieldsAdapter(ObjectKind.stateFields(type)));
        } catch (LinkageError optionalDependency) {
            return Optional.empty();
        }
    }
}
