package dev.molt.internal.core.scene;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reduces a scene to what its file stores. Each actor of a prefab instance becomes a placeholder that holds only its
 * overrides, and all of an instance's children get its root as their parent.
 */
public final class StoredForm {
    private StoredForm() {}

    /**
     * Reduces the whole scene. A child whose instance's root is not in the scene becomes a plain actor with all values.
     */
    public static SceneData of(SceneData scene) {
        Map<Integer, Set<ChildKey>> keysByRoot = new HashMap<>();
        for (ActorData actor : scene.actors()) {
            PrefabLink link = actor.link();
            if (link != null) {
                keysByRoot.computeIfAbsent(link.root(), root -> new HashSet<>()).add(link.key());
            }
        }
        return new SceneData(scene.actors().stream()
                .map(actor -> {
                    PrefabLink link = actor.link();
                    Set<ChildKey> present = link == null ? Set.of() : requireNonNull(keysByRoot.get(link.root()));
                    return link == null || !present.contains(ChildKey.ROOT)
                            ? actor.unlinked()
                            : reduced(actor, link, destroyed(link, present));
                })
                .toList());
    }

    /** Reduces one actor. The result does not list the children that were deleted from its instance. */
    public static ActorData of(ActorData actor) {
        PrefabLink link = actor.link();
        return link == null ? actor : reduced(actor, link, List.of());
    }

    /**
     * Returns the ids of the instances' children that a file must list: those that have overrides, are the target of a
     * reference, or are another actor's parent. Ids of other actors may be included.
     */
    public static Set<Integer> listedChildren(SceneData stored) {
        Set<Integer> ids = new HashSet<>();
        for (ActorData actor : stored.actors()) {
            PrefabLink link = actor.link();
            if (link != null
                    && !(link.attributes().isEmpty()
                            && link.removed().isEmpty()
                            && actor.components().isEmpty())) {
                ids.add(actor.id());
            }
            ids.add(actor.parent());
            actor.components()
                    .forEach(component -> component.values().findValues("actor").forEach(id -> addIds(id, ids)));
        }
        return ids;
    }

    /**
     * Collects the ids under an "actor" key. It recurses because a property may itself be named "actor", and {@code
     * findValues} does not search inside its matches.
     */
    private static void addIds(JsonNode value, Set<Integer> ids) {
        if (value.isNumber()) {
            ids.add(value.intValue());
        }
        value.findValues("actor").forEach(inner -> addIds(inner, ids));
    }

    private static List<ChildKey> destroyed(PrefabLink link, Set<ChildKey> present) {
        Prefab prefab = link.prefab();
        if (prefab == null || !link.isRoot()) {
            return link.destroyed();
        }
        // Find the prefab's actors that this instance still has. Use match() rather than compare the children's keys
        // directly, because after an undo a child may have the key that an older version of the prefab gave it.
        Set<Prefab.Part> alive = new HashSet<>(prefab.match(present).values());
        return Stream.concat(
                        prefab.placed().stream()
                                .filter(part -> !alive.contains(part)
                                        && alive.contains(
                                                prefab.withId(part.data().parent())))
                                .map(Prefab.Part::key),
                        link.destroyed().stream())
                .toList();
    }

    private static ActorData reduced(ActorData actor, PrefabLink link, List<ChildKey> destroyed) {
        List<ComponentData> listed = new ArrayList<>();
        for (ComponentData component : actor.components()) {
            Overrides overrides = component.overrides();
            if (overrides == null || overrides.any() || !link.isResolved()) {
                ObjectNode values = overrides == null
                        ? component.saved()
                        : Json.object().<ObjectNode>setAll(component.values()).retain(overrides.keys());
                listed.add(ComponentData.stored(component.script(), component.enabled(), values)
                        .withOverrides(new Overrides(
                                ComponentData.keysOf(values),
                                overrides == null ? !component.enabled() : overrides.enabled())));
            }
        }
        return new ActorData(
                        actor.id(),
                        link.isRoot() ? link.prefabName() : link.key().name(),
                        link.isRoot() ? actor.parent() : link.root(),
                        ActorData.Placement.ORIGIN,
                        listed,
                        link.asStored(destroyed))
                .withAttributes(actor, link.attributes());
    }
}
