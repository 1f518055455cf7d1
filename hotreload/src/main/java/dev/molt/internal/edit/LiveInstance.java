package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds a prefab's actors, components and values to one live instance. Loading the values and calling {@code onCreated}
 * are deferred until {@link #finish}, when everything that they may refer to exists.
 */
final class LiveInstance {
    private final LiveWorld world;
    private final StoredNames names;
    private final Map<Integer, LiveActor> byIdInPrefab = new HashMap<>();
    private final List<Runnable> loads = new ArrayList<>();
    private final List<Slot> constructed = new ArrayList<>();
    private final Map<Slot, Set<String>> resets = new LinkedHashMap<>();

    LiveInstance(LiveWorld world, StoredNames names, List<LiveActor> members) {
        this.world = world;
        this.names = names;
        for (LiveActor member : members) {
            Prefab.Part part = requireNonNull(member.link()).part();
            if (part != null && member.alive()) {
                byIdInPrefab.put(part.data().id(), member);
            }
        }
    }

    /**
     * Returns the actors of the prefab instance that {@code member} belongs to. Those that have been moved out from
     * under the instance's root are left out.
     */
    static List<LiveActor> membersAround(LiveActor member) {
        int root = requireNonNull(member.link()).root();
        return Objects.requireNonNullElse(member.world().actors().withId(root), member).subtree().stream()
                .filter(actor ->
                        actor.link() != null && requireNonNull(actor.link()).root() == root)
                .toList();
    }

    @Nullable
    LiveActor actorFor(int idInPrefab) {
        return byIdInPrefab.get(idInPrefab);
    }

    /**
     * Records that this live actor corresponds to the actor with that id in the prefab. Use it for a live actor that
     * has no {@link PrefabLink}, since the id is normally read from that link.
     */
    void enter(int idInPrefab, LiveActor actor) {
        byIdInPrefab.put(idInPrefab, actor);
    }

    @Nullable
    Slot slotOf(LiveActor actor, String script) {
        Slot exact = actor.slot(script);
        return exact != null
                ? exact
                : actor.slots().stream()
                        .filter(slot -> names.isSameScript(slot.scriptName(), script))
                        .findFirst()
                        .orElse(null);
    }

    /**
     * Returns a copy of a prefab's component data in which each reference to one of the prefab's actors has the id of
     * the matching live actor in this instance.
     */
    ComponentData inWorld(ComponentData ofPrefab) {
        return names.withIds(ofPrefab, id -> {
            LiveActor actor = byIdInPrefab.get(id);
            return actor == null ? -1 : actor.id();
        });
    }

    static void takeAttributes(LiveActor actor, ActorData source, Set<String> attributes) {
        ActorData next = attributesOf(actor).withAttributes(source, attributes);
        actor.place(next.placement());
        if (!next.name().equals(actor.name())) {
            actor.setName(next.name());
        }
    }

    static ActorData attributesOf(LiveActor actor) {
        return new ActorData(actor.id(), actor.name(), ActorData.NO_PARENT, actor.placement(), List.of(), null);
    }

    /**
     * Creates a live actor for each of the given prefab actors ({@code parts}) that the instance lacks. One is skipped
     * if its parent neither exists in the instance nor is created here. {@code sibling} is the link of any actor of the
     * instance.
     */
    void addParts(Collection<Prefab.Part> parts, PrefabLink sibling, Prefab prefab) {
        List<Prefab.Part> waiting = new ArrayList<>(parts);
        waiting.removeIf(part -> byIdInPrefab.containsKey(part.data().id()) || part.isMissing());
        // A file may list a child before its parent.
        boolean again = true;
        while (again) {
            again = waiting.removeIf(part -> addPart(part, sibling.withOverrides(Set.of(), Set.of()), prefab));
        }
    }

    private boolean addPart(Prefab.Part part, PrefabLink sibling, Prefab prefab) {
        ActorData data = part.data();
        boolean isAnotherRoot = data.parent() == ActorData.NO_PARENT && !sibling.isPlaced();
        LiveActor parent = byIdInPrefab.get(data.parent());
        LiveActor anchor = isAnotherRoot ? world.actors().withId(sibling.root()) : parent;
        if (anchor == null) {
            return false;
        }
        LiveActor actor = world.spawn(data.name());
        actor.deriveLike(anchor);
        actor.setLink(sibling.to(prefab, part));
        actor.place(data.placement());
        actor.setParent(parent);
        byIdInPrefab.put(data.id(), actor);
        data.components().forEach(component -> addComponent(actor, names.today(component)));
        return true;
    }

    void addComponent(LiveActor actor, ComponentData ofPrefab) {
        Slot slot = world.scenes().builder().construct(actor, ofPrefab);
        constructed.add(slot);
        loads.add(() -> {
            world.scenes().loader().load(slot, inWorld(ofPrefab), key -> true);
            PrefabLink link = actor.link();
            if (link != null && link.isPlaced()) {
                SceneBuilder.noteOrigin(slot, ofPrefab.withOverrides(Overrides.NONE));
            }
        });
    }

    /** Gives the chosen properties the values that a new instance has: the prefab's, or else the script's defaults. */
    void reset(Slot slot, ComponentData ofPrefab, Overrides chosen) {
        resets.put(slot, chosen.keys());
        loads.add(() -> {
            if (chosen.enabled()) {
                slot.setEnabled(ofPrefab.enabled());
            }
            if (!chosen.keys().isEmpty()) {
                load(slot, inWorld(ofPrefab).values(), chosen.keys());
            }
            Overrides overrides = slot.overrides();
            if (overrides != null) {
                slot.pin(
                        overrides.keys().isEmpty()
                                ? ofPrefab.pinned()
                                : overrides
                                        .plus(new Overrides(ofPrefab.pinned(), false))
                                        .keys());
            }
        });
    }

    /**
     * Loads the queued property values, but does not call {@code onCreated} yet. The caller can then set further values
     * before it calls {@link #finish}.
     */
    void loadValues() {
        loads.forEach(Runnable::run);
        loads.clear();
    }

    void finish() {
        loadValues();
        constructed.forEach(world.lifecycle()::callOnCreated);
    }

    /**
     * Calls {@code onEdited} for the properties that were reset. Use it only for a change that is not recorded as an
     * edit, since a recorded edit notifies the listeners itself.
     */
    void notifyListeners() {
        resets.forEach((slot, keys) -> EditNotices.send(world, slot, new TreeSet<>(keys)));
    }

    private void load(Slot slot, ObjectNode wanted, Set<String> keys) {
        Pool pool = slot.pool();
        ObjectNode defaults = pool == null
                ? Json.object()
                : world.scenes().capture().defaults(pool).values();
        boolean needsAll = pool == null || pool.script().overrides(Hook.DESERIALIZE);
        ObjectNode values = needsAll
                ? Json.object().setAll(world.scenes().capture().component(slot).values())
                : Json.object();
        for (String key : keys) {
            JsonNode value = wanted.has(key) ? wanted.get(key) : defaults.get(key);
            values.remove(key);
            if (value != null) {
                values.set(key, value);
            }
            // Loading an object keeps the live values of the fields that its JSON omits, so reset it to the default
            // first.
            if (!needsAll && wanted.path(key).isObject() && defaults.has(key)) {
                load(slot, Json.object().<ObjectNode>set(key, defaults.get(key)), key::equals);
            }
        }
        load(slot, values, keys::contains);
    }

    private void load(Slot slot, ObjectNode values, Predicate<String> chosen) {
        world.scenes().loader().load(slot, ComponentData.stored(slot.scriptName(), slot.enabled(), values), chosen);
    }
}
