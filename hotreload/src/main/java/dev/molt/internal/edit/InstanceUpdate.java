package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Updates the live prefab instances to the newest versions of their prefabs. */
public final class InstanceUpdate {
    private final LiveWorld world;
    private final boolean playing;
    private final StoredNames names;
    private final Map<String, Optional<Prefab>> newest = new HashMap<>();
    private final Map<List<Prefab>, PrefabChange> changes = new HashMap<>();

    /** The actors of each outdated instance, by the id of its root. */
    private final Map<Integer, List<LiveActor>> instances = new LinkedHashMap<>();

    /** Finds the outdated instances, and changes nothing yet. */
    public InstanceUpdate(LiveWorld world, boolean playing) {
        this.world = world;
        this.playing = playing;
        names = new StoredNames(world.context().scripts());
        List<LiveActor> linked =
                world.actors().list().stream().filter(this::follows).toList();
        linked.stream()
                .filter(this::isBehind)
                .forEach(actor -> instances.put(linkOf(actor).root(), new ArrayList<>()));
        for (LiveActor actor : instances.isEmpty() ? List.<LiveActor>of() : linked) {
            List<LiveActor> members = instances.get(linkOf(actor).root());
            if (members != null) {
                members.add(actor);
            }
        }
    }

    public boolean isDue() {
        return !instances.isEmpty();
    }

    /** Whether only values change. Anything more is best done to a stopped world by building its scene again. */
    public boolean changesOnlyValues() {
        return instances.values().stream()
                        .flatMap(List::stream)
                        .filter(this::isBehind)
                        .allMatch(actor -> !actor.isPlaceholder() && changeOf(actor) != null)
                && changes.values().stream().allMatch(PrefabChange::keepsShape);
    }

    public void run() {
        List<LiveInstance> updated = new ArrayList<>();
        Runnable restoreMapValues = MapObjectUpdates.holdValues(world);
        world.lifecycle().deferringRemovals(() -> instances.values().forEach(members -> updated.add(update(members))));
        updated.forEach(LiveInstance::loadValues);
        restoreMapValues.run();
        updated.forEach(LiveInstance::finish);
        if (EditNotices.hasListeners(world)) {
            updated.forEach(LiveInstance::tellListeners);
        }
    }

    /**
     * An instance that a script has made while the game is stopped, as from an inspector button, is saved as plain
     * actors. It therefore does not follow its prefab until play begins.
     */
    private boolean follows(LiveActor actor) {
        PrefabLink link = actor.link();
        return link != null && (playing ? link.isResolved() : link.isPlaced() || actor.isDerived());
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isBehind(LiveActor actor) {
        Prefab next = newestFor(actor);
        return next != null && next != linkOf(actor).prefab();
    }

    private @Nullable Prefab newestFor(LiveActor actor) {
        return newest.computeIfAbsent(
                        linkOf(actor).prefabName(),
                        name -> Optional.ofNullable(world.scenes().prefabs().newest(name)))
                .orElse(null);
    }

    private PrefabChange changeBetweenVersions(LiveActor actor) {
        return changes.computeIfAbsent(
                List.of(requireNonNull(linkOf(actor).prefab()), requireNonNull(newestFor(actor))),
                versions -> new PrefabChange(versions.get(0), versions.get(1), names));
    }

    private PrefabChange.@Nullable OfPart changeOf(LiveActor actor) {
        return changeBetweenVersions(actor).of(requireNonNull(linkOf(actor).part()));
    }

    private LiveInstance update(List<LiveActor> members) {
        List<LiveActor> behind = members.stream().filter(this::isBehind).toList();
        Prefab next = requireNonNull(newestFor(behind.get(0)));
        Set<Prefab.Part> added = changeBetweenVersions(behind.get(0)).added();
        LiveInstance before = new LiveInstance(world, names, members);
        List<Consumer<LiveInstance>> steps = new ArrayList<>();
        List<LiveActor> gone = new ArrayList<>();
        for (LiveActor actor : behind) {
            PrefabChange.OfPart change = changeOf(actor);
            if (change == null) {
                gone.add(actor);
            } else {
                plan(actor, change, before, steps);
                actor.setLink(names.today(linkOf(actor)).to(next, change.next()));
            }
        }
        LiveInstance after = new LiveInstance(
                world,
                names,
                members.stream().filter(actor -> !gone.contains(actor)).toList());
        after.addParts(added, linkOf(behind.get(0)), next);
        steps.forEach(step -> step.accept(after));
        gone.forEach(LiveActor::destroy);
        return after;
    }

    private void plan(
            LiveActor actor, PrefabChange.OfPart change, LiveInstance before, List<Consumer<LiveInstance>> steps) {
        PrefabLink link = linkOf(actor);
        ActorData old = requireNonNull(link.part()).data();
        if (!change.attributes().isEmpty()) {
            Set<String> attributes = new HashSet<>(change.attributes());
            attributes.removeAll(link.attributes());
            if (mayHaveChanged(actor)) {
                attributes.removeAll(LiveInstance.attributesOf(actor).differingAttributes(old));
            }
            LiveInstance.takeAttributes(actor, change.next().data(), attributes);
        }
        if (change.hasNewParent() && !link.isRoot() && Objects.equals(actor.parent(), before.actorFor(old.parent()))) {
            // Actors are detached first, or a parent and child that swap places would briefly form a cycle.
            actor.setParent(null);
            steps.add(
                    after -> actor.setParent(after.actorFor(change.next().data().parent())));
        }
        for (PrefabChange.OfComponent component : change.components()) {
            Slot slot = before.slotOf(actor, component.script());
            ComponentData was = component.before();
            ComponentData now = component.after();
            Overrides overrides = slot == null ? null : link.isPlaced() ? slot.overrides() : Overrides.NONE;
            if (was == null && now != null && slot == null) {
                steps.add(after -> after.addComponent(actor, now));
            } else if (slot != null && overrides != null && now == null && !overrides.any()) {
                steps.add(after -> world.lifecycle().remove(slot));
            } else if (slot != null && overrides != null && was != null && now != null) {
                Overrides open = component.changed().minus(overrides);
                Overrides chosen = mayHaveChanged(actor) ? stillAsBefore(slot, before.inWorld(was), open) : open;
                steps.add(after -> after.reset(slot, now, chosen));
            }
        }
    }

    /** Whether the game, or the script that made the actor, may have given it values that are not marked as overrides. */
    private boolean mayHaveChanged(LiveActor actor) {
        return playing || !linkOf(actor).isPlaced();
    }

    private Overrides stillAsBefore(Slot slot, ComponentData old, Overrides candidates) {
        ComponentData live = world.scenes().capture().component(slot);
        return new Overrides(
                candidates.keys().stream()
                        .filter(key -> holds(slot, live, key, old.values().get(key)))
                        .collect(Collectors.toSet()),
                candidates.enabled() && slot.enabled() == old.enabled());
    }

    private boolean holds(Slot slot, ComponentData live, String key, @Nullable JsonNode stored) {
        JsonNode present = live.values().get(key);
        JsonNode usual = live.defaults().values().get(key);
        Script script = slot.script();
        Attribute property = script == null ? null : Layout.of(script.type()).property(key);
        if (stored == null) {
            return usual == null || Json.same(present, usual);
        } else if (Json.same(present, stored) || property == null || usual == null) {
            return Json.same(present, stored);
        }
        // The file may write the same value differently, such as 3.0 for 3, or give only some fields of an object.
        ValueType type = property.type();
        Scope scope = world.scope();
        try {
            return Json.same(
                    present,
                    world.faults()
                            .guarded(() -> type.write(type.read(stored, type.read(usual, null, scope), scope), scope)));
        } catch (Throwable unreadable) {
            return false;
        }
    }

    private static PrefabLink linkOf(LiveActor actor) {
        return requireNonNull(actor.link());
    }
}
