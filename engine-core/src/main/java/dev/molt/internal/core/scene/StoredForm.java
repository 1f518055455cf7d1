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

/** A scene as its file holds it: each instance's actors are placeholders with their overrides alone, and its root is its children's parent. */
public final class StoredForm {
    private StoredForm() {}

    /** A child whose root is not in the scene is written out in full. */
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

    /** One actor, without a word on its instance's destroyed children. */
    public static ActorData of(ActorData actor) {
        PrefabLink link = actor.link();
        return link == null ? actor : reduced(actor, link, List.of());
    }

    /** The ids of the children that a file must list: those with overrides, and those that something refers to or lies under. */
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

    /** A property may itself be called "actor", and the search does not look inside what it has found. */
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
        // After an undo, a child may have the key that an older version of the prefab gave it.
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
