package dev.molt.internal.core.scene;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Members;
import dev.molt.internal.core.json.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Reads one scene file of any format. A fault in its shape throws {@link BadValue}. */
final class SceneReader {
    private static final List<String> TOP_KEYS = List.of("format", "actors");
    private static final List<String> ACTOR_KEYS = List.of(
            "id",
            "name",
            "parent",
            "position",
            "rotation",
            "scale",
            "layer",
            "components",
            "prefab",
            "removed",
            "children");
    private static final List<String> CHILD_KEYS = List.of(
            "child",
            "source",
            "id",
            "name",
            "position",
            "rotation",
            "scale",
            "layer",
            "components",
            "removed",
            "destroyed");
    private static final List<String> COMPONENT_KEYS = List.of("script", "enabled", "properties", Misfits.KEY);
    private static final int MAX_ID = 1_000_000_000;

    private final JsonFile source;
    private final List<String> warnings = new ArrayList<>();
    private final List<JsonPointer> unknownKeys = new ArrayList<>();
    private final List<Members> entries = new ArrayList<>();
    private final List<SceneFile.ActorIndex> places = new ArrayList<>();
    private final Map<Integer, List<ChildKey>> destroyedByEntry = new HashMap<>();
    private final Set<Integer> statedIds = new HashSet<>();
    private final Set<Integer> unstatedIds = new HashSet<>();
    private int highestId;

    SceneReader(JsonFile source) {
        this.source = source;
    }

    SceneFile read() {
        Members top = new Members(source.root(), TOP_KEYS, this::warn);
        long format = top.get("format", json -> Scalars.whole(json, 1, Long.MAX_VALUE), 1L);
        if (format > SceneData.FORMAT) {
            throw top.problem(
                    "format",
                    "this scene has format " + format + ", and this Molt reads up to " + SceneData.FORMAT
                            + ". Open it with a newer Molt.");
        }
        if (top.has(Members.SCHEMA)) {
            unknownKeys.add(JsonPointer.empty().appendProperty(Members.SCHEMA));
        }
        top.require("actors", Scalars::array);
        List<Members> listed = top.objects("actors", ACTOR_KEYS);
        for (int i = 0; i < listed.size(); i++) {
            enter(listed.get(i), new SceneFile.ActorIndex(i, -1));
            enterChildren(listed.get(i), i);
        }
        List<ActorData> actors = readActors();
        refuseParentCycles(actors);
        return new SceneFile(new SceneData(actors), source, warnings, places, unstatedIds, unknownKeys);
    }

    private void enter(Members entry, SceneFile.ActorIndex place) {
        int id = entry.get("id", SceneReader::readId, -1);
        if (id >= 0 && !statedIds.add(id)) {
            throw entry.problem("id", "two actors have the id " + id + ". Give one another id, or leave it out.");
        }
        highestId = Math.max(highestId, id);
        entries.add(entry);
        places.add(place);
    }

    private void enterChildren(Members entry, int index) {
        if (!entry.has("prefab")) {
            Stream.of("children", "removed")
                    .filter(entry::has)
                    .forEach(key -> warn(entry.problem(
                            key, "this key is unknown to an actor without a \"prefab\", and is ignored.")));
            return;
        }
        List<Members> children = entry.objects("children", CHILD_KEYS);
        Set<ChildKey> keys = new HashSet<>();
        for (int i = 0; i < children.size(); i++) {
            Members child = children.get(i);
            ChildKey key = readKey(child);
            if (key.name().isEmpty() || !keys.add(key)) {
                throw child.problem("child", "this name is empty, or listed twice. List each child once, by its name.");
            } else if (child.get("destroyed", Scalars::truth, false)) {
                destroyedByEntry
                        .computeIfAbsent(index, unused -> new ArrayList<>())
                        .add(key);
            } else {
                enter(child, new SceneFile.ActorIndex(index, i));
            }
        }
    }

    private List<ActorData> readActors() {
        List<ActorData> actors = new ArrayList<>(entries.size());
        PrefabLink instance = null;
        for (int i = 0; i < entries.size(); i++) {
            Members entry = entries.get(i);
            int id = entry.get("id", SceneReader::readId, -1);
            if (id < 0) {
                id = ++highestId;
                unstatedIds.add(id);
            }
            if (places.get(i).child() >= 0) {
                PrefabLink root = requireNonNull(instance);
                PrefabLink link = readLink(entry, root.prefabName(), root.root(), readKey(entry));
                actors.add(readActor(entry, id, link.key().name(), root.root(), link));
            } else if (entry.has("prefab")) {
                instance = readLink(entry, entry.require("prefab", Scalars::text), id, ChildKey.ROOT)
                        .asStored(destroyedByEntry.getOrDefault(places.get(i).entry(), List.of()));
                actors.add(readActor(entry, id, instance.prefabName(), readParent(entry), instance));
            } else {
                actors.add(readActor(entry, id, "actor", readParent(entry), null));
            }
        }
        return actors;
    }

    private int readParent(Members entry) {
        int parent = entry.get("parent", SceneReader::readId, ActorData.NO_PARENT);
        if (parent != ActorData.NO_PARENT && !statedIds.contains(parent)) {
            throw entry.problem("parent", "no actor in this scene has the id " + parent + ".");
        }
        return parent;
    }

    private static ActorData readActor(Members entry, int id, String usualName, int parent, @Nullable PrefabLink link) {
        return new ActorData(
                id,
                entry.get("name", Scalars::text, usualName),
                parent,
                readPlacement(entry),
                entry.objects("components", COMPONENT_KEYS).stream()
                        .map(component -> link == null ? readComponent(component) : readOverrides(component))
                        .toList(),
                link);
    }

    private static ChildKey readKey(Members child) {
        String name = child.require("child", Scalars::text);
        return new ChildKey(name, child.get("source", json -> json.isInt() ? json.asText() : Scalars.text(json), name));
    }

    private static PrefabLink readLink(Members entry, String prefab, int root, ChildKey key) {
        return PrefabLink.stored(
                prefab,
                root,
                key,
                Set.of(ActorData.ATTRIBUTES.stream().filter(entry::has).toArray(String[]::new)),
                entry.get(
                        "removed",
                        json -> Scalars.array(json)
                                .valueStream()
                                .map(Scalars::text)
                                .collect(Collectors.toSet()),
                        Set.of()));
    }

    private void refuseParentCycles(List<ActorData> actors) {
        Map<Integer, Integer> parents = new HashMap<>();
        actors.stream()
                .filter(actor -> actor.parent() != ActorData.NO_PARENT)
                .forEach(actor -> parents.put(actor.id(), actor.parent()));
        for (int i = 0; i < actors.size() && !parents.isEmpty(); i++) {
            Set<Integer> path = new HashSet<>();
            for (Integer id = actors.get(i).id(); id != null; id = parents.get(id)) {
                if (!path.add(id)) {
                    throw entries.get(i)
                            .problem(
                                    "parent",
                                    "the parents form a cycle through the id " + id + ". Remove one \"parent\".");
                }
            }
            path.forEach(parents::remove);
        }
    }

    private static ActorData.Placement readPlacement(Members entry) {
        Vector2f position = entry.get("position", SceneFile::readVector, new Vector2f());
        Vector2f scale = entry.get("scale", SceneFile::readVector, new Vector2f(1));
        return new ActorData.Placement(
                position.x,
                position.y,
                entry.get("rotation", Scalars::single, 0f),
                scale.x,
                scale.y,
                entry.get("layer", Scalars::integer, 0));
    }

    private static ComponentData readComponent(Members entry) {
        return ComponentData.stored(
                entry.require("script", Scalars::text),
                entry.get("enabled", Scalars::truth, true),
                entry.get("properties", Scalars::object, Json.object()));
    }

    private static ComponentData readOverrides(Members entry) {
        ComponentData listed = readComponent(entry);
        return listed.withOverrides(new Overrides(listed.pinned(), entry.has("enabled")));
    }

    private static int readId(JsonNode json) {
        return (int) Scalars.whole(json, 0, MAX_ID);
    }

    private void warn(BadValue problem) {
        warnings.add(source.describe(problem));
        unknownKeys.add(problem.pointer());
    }
}
