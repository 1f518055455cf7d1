package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts actors to the JSON of a scene file. Values that equal their defaults, or that an instance inherits from its
 * prefab, are left out.
 */
public final class SceneJson {
    private SceneJson() {}

    /** The entries of {@code "actors"}. An instance's children are inside its root's entry. */
    public static Stream<ObjectNode> entries(SceneData scene) {
        if (!scene.hasInstances()) {
            return scene.actors().stream().map(SceneJson::entry);
        }
        SceneData stored = StoredForm.of(scene);
        Set<Integer> listed = StoredForm.listedChildren(stored);
        Map<Integer, List<ActorData>> children = stored.actors().stream()
                .filter(actor -> isChild(actor) && listed.contains(actor.id()))
                .collect(Collectors.groupingBy(ActorData::parent));
        return stored.actors().stream().filter(actor -> !isChild(actor)).map(actor -> {
            ObjectNode json = entry(actor);
            PrefabLink link = actor.link();
            List<ObjectNode> inside = Stream.concat(
                            children.getOrDefault(actor.id(), List.of()).stream()
                                    .map(SceneJson::entry),
                            (link == null ? List.<ChildKey>of() : link.destroyed())
                                    .stream().map(key -> entry(key).put("destroyed", true)))
                    .toList();
            if (!inside.isEmpty()) {
                json.putArray("children").addAll(inside);
            }
            return json;
        });
    }

    /** Returns the actor's JSON as a scene file would have it, without its children. */
    public static ObjectNode of(ActorData actor) {
        return entry(StoredForm.of(actor));
    }

    private static boolean isChild(ActorData actor) {
        PrefabLink link = actor.link();
        return link != null && !link.isRoot();
    }

    private static ObjectNode entry(ChildKey key) {
        ObjectNode json = Json.object().put("child", key.name());
        return key.source().equals(key.name()) ? json : json.put("source", key.source());
    }

    private static ObjectNode entry(ActorData actor) {
        PrefabLink link = actor.link();
        ObjectNode json = (link == null || link.isRoot() ? Json.object() : entry(link.key())).put("id", actor.id());
        if (link == null || link.attributes().contains("name")) {
            json.put("name", actor.name());
        }
        if (link != null && link.isRoot()) {
            json.put("prefab", link.prefabName());
        }
        if (actor.parent() != ActorData.NO_PARENT && !isChild(actor)) {
            json.put("parent", actor.parent());
        }
        addPlacement(json, actor.placement(), link);
        if (!actor.components().isEmpty()) {
            json.putArray("components")
                    .addAll(actor.components().stream().map(SceneJson::entry).toList());
        }
        if (link != null && !link.removed().isEmpty()) {
            json.set("removed", Json.strings(new TreeSet<>(link.removed())));
        }
        return json;
    }

    private static void addPlacement(ObjectNode json, ActorData.Placement at, @Nullable PrefabLink link) {
        BiPredicate<String, Boolean> isListed = (attribute, unusual) ->
                link == null ? unusual : link.attributes().contains(attribute);
        if (isListed.test("position", differs(at.x(), 0) || differs(at.y(), 0))) {
            json.putArray("position").add(Json.number(at.x())).add(Json.number(at.y()));
        }
        if (isListed.test("rotation", differs(at.rotation(), 0))) {
            json.set("rotation", Json.number(at.rotation()));
        }
        if (isListed.test("scale", differs(at.scaleX(), 1) || differs(at.scaleY(), 1))) {
            json.putArray("scale").add(Json.number(at.scaleX())).add(Json.number(at.scaleY()));
        }
        if (isListed.test("layer", at.layer() != 0)) {
            json.put("layer", at.layer());
        }
    }

    /**
     * Writes the properties sorted by name, so that reordering fields in the source, or parking one, does not change
     * the file.
     */
    private static ObjectNode entry(ComponentData component) {
        ObjectNode json = Json.object().put("script", component.script());
        Overrides overrides = component.overrides();
        if (overrides == null ? !component.enabled() : overrides.enabled()) {
            json.put("enabled", component.enabled());
        }
        Map<String, JsonNode> sorted = new TreeMap<>();
        component.saved().forEachEntry(sorted::put);
        if (!sorted.isEmpty()) {
            json.putObject("properties").setAll(sorted);
        }
        return json;
    }

    private static boolean differs(float value, float usual) {
        return Float.compare(value, usual) != 0;
    }
}
