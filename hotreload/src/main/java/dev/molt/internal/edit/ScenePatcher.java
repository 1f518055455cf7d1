package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies changes to the live world. It touches only what each change concerns, so the rest keeps its objects and
 * state.
 */
public final class ScenePatcher {
    private final LiveWorld world;
    private final List<Runnable> loads = new ArrayList<>();
    private final List<Slot> constructed = new ArrayList<>();

    private ScenePatcher(LiveWorld world) {
        this.world = world;
    }

    /**
     * Applies the changes to the world. Those that create actors must be listed in scene order. A change to an actor
     * that is gone by now is skipped.
     */
    public static void apply(LiveWorld world, List<ActorChange> changes) {
        ScenePatcher patcher = new ScenePatcher(world);
        world.lifecycle().deferringRemovals(() -> patcher.patch(changes));
        patcher.constructed.forEach(world.lifecycle()::callOnCreated);
    }

    private void patch(List<ActorChange> changes) {
        ActorRegistry actors = world.actors();
        for (ActorChange change : changes) {
            ActorChange.ActorState after = change.after();
            if (change.before() == null && after != null && actors.withId(change.id()) == null) {
                actors.insert(
                        world,
                        after.data().name(),
                        change.id(),
                        after.predecessor() < 0
                                ? null
                                : Optional.ofNullable(actors.withId(after.predecessor()))
                                        .orElse(actors.last()));
            }
        }
        actors.renumber();
        // Actors are detached first, or a parent and child that swap places would briefly form a cycle.
        forEachSurvivor(changes, (actor, change) -> {
            if (changesParent(change)) {
                actor.setParent(null);
            }
        });
        forEachSurvivor(changes, this::update);
        changes.stream()
                .filter(change -> change.after() == null)
                .map(change -> actors.withId(change.id()))
                .filter(Objects::nonNull)
                .toList()
                .forEach(LiveActor::destroy);
        loads.forEach(Runnable::run);
        if (!constructed.isEmpty()) {
            world.pools().renumber(actors.list());
        }
    }

    private void forEachSurvivor(List<ActorChange> changes, BiConsumer<LiveActor, ActorChange> action) {
        for (ActorChange change : changes) {
            LiveActor actor = world.actors().withId(change.id());
            if (actor != null && change.after() != null) {
                action.accept(actor, change);
            }
        }
    }

    private static boolean changesParent(ActorChange change) {
        return change.before() == null
                || change.before().data().parent()
                        != requireNonNull(change.after()).data().parent();
    }

    private void update(LiveActor actor, ActorChange change) {
        ActorData from = change.before() == null ? null : change.before().data();
        ActorData to = requireNonNull(change.after()).data();
        actor.setLink(linkFor(actor, to.link()));
        if (from != null && !from.name().equals(to.name())) {
            actor.setName(to.name());
        }
        if (from == null || !from.placement().equals(to.placement())) {
            actor.place(to.placement());
        }
        if (changesParent(change)) {
            actor.setParent(world.actors().withId(to.parent()));
        }
        Map<String, ComponentData> earlier = new HashMap<>();
        (from == null ? List.<ComponentData>of() : from.components())
                .forEach(component -> earlier.put(component.script(), component));
        List<Slot> order = new ArrayList<>();
        for (ComponentData component : to.components()) {
            ComponentData before = earlier.remove(component.script());
            Slot slot = slotOf(actor, component);
            if (slot == null && before == null) {
                slot = world.scenes().builder().construct(actor, component);
                constructed.add(slot);
            }
            if (slot != null) {
                // The component may already exist because an onCreated has added it, which leaves it out of the scene
                // file. The change being applied lists it, so from now on it must be saved.
                slot.includeInScene();
                order.add(slot);
                plan(slot, before, component);
            }
        }
        earlier.values().stream()
                .map(component -> slotOf(actor, component))
                .filter(Objects::nonNull)
                // If the two sides of the change name one script by its old and its new name, both lead to the same
                // slot, which must not be removed.
                .filter(slot -> !order.contains(slot))
                .forEach(world.lifecycle()::remove);
        actor.putFirst(order);
    }

    /**
     * Returns the prefab link that the actor should have after the change. Normally that is {@code wanted}, the
     * recorded link, whose prefab version matches the values that the change restores. But if the prefab was missing
     * for exactly one of the recorded and the present link, the actor's components would not match {@code wanted}. The
     * present link is then kept, with the overrides of {@code wanted}.
     */
    private static @Nullable PrefabLink linkFor(LiveActor actor, @Nullable PrefabLink wanted) {
        PrefabLink present = actor.link();
        if (present == null || wanted == null) {
            return present != null && !present.isPlaced() ? present : wanted;
        }
        return present.isResolved() == wanted.isResolved()
                ? wanted
                : present.withOverrides(wanted.attributes(), wanted.removed());
    }

    /** Queues the loading of the changed values. They may refer to any actor or component, so all must exist first. */
    private void plan(Slot slot, @Nullable ComponentData before, ComponentData after) {
        // A value also counts as changed if it was the script's default and is now set explicitly, even if the JSON is
        // the same. The field's initializer may have been edited since, so the live value may differ from both.
        Predicate<String> changed = key -> before == null
                || !Json.same(before.values().get(key), after.values().get(key))
                || before.isImplicit(key) && !after.isImplicit(key);
        if (before == null || !before.sameAs(after) || after.pinned().stream().anyMatch(changed)) {
            loads.add(() -> {
                world.scenes().loader().load(slot, after, changed);
                SceneBuilder.noteOrigin(slot, after);
            });
        }
    }

    private @Nullable Slot slotOf(LiveActor actor, ComponentData component) {
        Slot exact = actor.slot(component.script());
        Script renamed = exact == null ? world.context().scripts().findStored(component.script()) : null;
        return renamed == null ? exact : actor.slot(renamed.name());
    }
}
