package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.hook.EditListener;
import dev.molt.internal.core.actor.PrefabPlacer;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.tiled.CustomProperties;
import dev.molt.internal.core.tiled.Tile;
import dev.molt.internal.core.tiled.TiledMap;
import dev.molt.internal.core.tiled.TiledObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2f;

/** Makes and updates the actors for one version of a map. */
final class ObjectPlacer {
    /**
     * The limit on recursion when placing objects. Placing an object also places the objects that its properties refer
     * to. In a longer chain of references, the rest are set afterwards, to avoid a stack overflow.
     */
    private static final int MAX_CHAIN = 50;

    private final TileMap owner;
    private final TiledMap map;
    private final Map<Integer, Actor> actors;
    private final Set<String> unusableTypes = new HashSet<>();
    private final Deque<Runnable> postponed = new ArrayDeque<>();

    /** Creates a placer that adds each actor it makes to {@code actors}, keyed by the map object's id in Tiled. */
    ObjectPlacer(TileMap owner, TiledMap map, Map<Integer, Actor> actors) {
        this.owner = owner;
        this.map = map;
        this.actors = actors;
    }

    void placeMissing() {
        for (TiledObject object : map.objects().values()) {
            if (!object.type().isEmpty()) {
                place(object, 0);
            }
        }
        runPostponed();
    }

    /**
     * Updates a map object's actor with only the values that differ between two versions of the map. {@code kept} holds
     * the ids of the objects that keep their actors. A property that refers to any other object is set again even if it
     * is unchanged, since that object has a new actor.
     */
    void update(TiledObject before, TiledObject now, Set<Integer> kept) {
        Actor actor = requireNonNull(actors.get(now.id()));
        if (!actor.alive()) {
            return;
        }
        if (before.x() != now.x() || before.y() != now.y()) {
            actor.position().set(now.x(), now.y());
        }
        if (before.rotation() != now.rotation()) {
            actor.setRotation(now.rotation());
        }
        if (!before.name().equals(now.name())) {
            actor.setName(now.name().isEmpty() ? now.type() : now.name());
        }
        Integer actorLayer = now.actorLayer();
        if (actorLayer != null && !actorLayer.equals(before.actorLayer())) {
            actor.setLayer(actorLayer);
        }
        ObjectNode old = values(before, 0);
        ObjectNode changed = values(now, before.flags());
        changed.remove(changed.propertyStream()
                .filter(value -> Json.same(value.getValue(), old.get(value.getKey()))
                        && kept.containsAll(CustomProperties.references(value.getValue())))
                .map(Map.Entry::getKey)
                .toList());
        give(actor.components(), now, changed, 0, true);
        runPostponed();
    }

    /**
     * Records the values that the map has given one object's actor, and returns an action that restores them after a
     * reload or a prefab's update. See {@link PrefabPlacer#holdValues}.
     */
    Runnable hold(TiledObject object) {
        Actor actor = requireNonNull(actors.get(object.id()));
        if (!actor.alive()) {
            return () -> {};
        }
        Vector2f position = new Vector2f(actor.position());
        float rotation = actor.rotation();
        String name = actor.name();
        int layer = actor.layer();
        ObjectNode values = values(object, 0);
        // Key the values by slot, because a reload may replace the component objects before the action runs.
        Map<Slot, JsonNode> before = new HashMap<>();
        actor.components().forEach(component -> before.put(Slot.of(component), PropertyValues.get(component, values)));
        return () -> {
            if (!actor.alive()) {
                return;
            }
            actor.position().set(position);
            actor.setRotation(object.rotation() == 0 ? actor.rotation() : rotation);
            actor.setLayer(object.actorLayer() == null ? actor.layer() : layer);
            if (!object.name().isEmpty() && !name.equals(actor.name())) {
                actor.setName(name);
            }
            for (Component component : actor.components()) {
                JsonNode held = before.getOrDefault(Slot.of(component), Json.object());
                ObjectNode lost = PropertyValues.lost(values, held, PropertyValues.get(component, values));
                give(List.of(component), object, lost, 0, false);
            }
            runPostponed();
        };
    }

    private void runPostponed() {
        while (!postponed.isEmpty()) {
            postponed.remove().run();
        }
    }

    /**
     * Creates the object's actor from the prefab that its class in Tiled names, unless it has an actor already. An
     * object without a class gets an empty actor, so that other objects can refer to it.
     */
    private void place(TiledObject object, int depth) {
        if (actors.containsKey(object.id())
                || unusableTypes.contains(object.type())
                || !owner.actor().alive()) {
            return;
        }
        if (object.type().isEmpty()) {
            setUp(owner.world().spawn("object" + object.id()), object, depth);
            return;
        }
        try {
            owner.world().instantiate(object.type(), actor -> setUp(actor, object, depth));
        } catch (IllegalArgumentException unusable) {
            unusableTypes.add(object.type());
            warn("objects of the class '" + object.type() + "' are not placed. " + unusable.getMessage());
        }
    }

    private void setUp(Actor actor, TiledObject object, int depth) {
        actors.put(object.id(), actor);
        actor.setParent(owner.actor());
        actor.position().set(object.x(), object.y());
        if (object.rotation() != 0) {
            actor.setRotation(object.rotation());
        }
        if (!object.name().isEmpty()) {
            actor.setName(object.name());
        }
        actor.setLayer(Objects.requireNonNullElse(object.actorLayer(), actor.layer()));
        ObjectNode plain = Json.object();
        ObjectNode referring = Json.object();
        values(object, 0)
                .forEachEntry((key, value) ->
                        (CustomProperties.references(value).isEmpty() ? plain : referring).set(key, value));
        // First set the properties that refer to no other map object. Setting a reference creates its target's actor,
        // whose onCreated may read this actor's properties.
        give(actor.components(), object, plain, depth, false);
        if (depth < MAX_CHAIN) {
            give(actor.components(), object, referring, depth, false);
        } else {
            postponed.add(() -> give(actor.components(), object, referring, 0, false));
        }
    }

    /**
     * The values for the actor's components: the object's custom properties, size and flips. A flip is included only if
     * it is set now or was in {@code formerFlags}, so that an unflipped object keeps its prefab's value.
     */
    private static ObjectNode values(TiledObject object, int formerFlags) {
        ObjectNode values = Json.object();
        if (object.width() != 0 || object.height() != 0) {
            values.set("width", Json.number(object.width()));
            values.set("height", Json.number(object.height()));
        }
        if (((object.flags() | formerFlags) & Tile.FLIP_X) != 0) {
            values.put("flipX", (object.flags() & Tile.FLIP_X) != 0);
        }
        if (((object.flags() | formerFlags) & Tile.FLIP_Y) != 0) {
            values.put("flipY", (object.flags() & Tile.FLIP_Y) != 0);
        }
        object.properties().forEachEntry(values::set);
        return values;
    }

    private void give(List<Component> components, TiledObject object, ObjectNode values, int depth, boolean isEdit) {
        if (values.isEmpty() || object.type().isEmpty()) {
            return;
        }
        JsonNode resolved = CustomProperties.resolve(values, id -> reference(object, id, depth));
        Set<String> taken = new HashSet<>();
        for (Component component : components) {
            try {
                Map<String, String> names = PropertyValues.set(
                        component, resolved, key -> !object.properties().has(key));
                taken.addAll(names.keySet());
                if (isEdit && component instanceof EditListener listener) {
                    names.values().forEach(listener::onEdited);
                }
            } catch (RuntimeException thrown) {
                warn(component.getClass().getSimpleName() + " failed to take the properties of an object of the class '"
                        + object.type() + "': " + thrown);
            }
        }
        values.forEachEntry((key, value) -> {
            if (!taken.contains(key) && object.properties().has(key)) {
                warn("no component of the prefab '" + object.type() + "' has a property '" + key
                        + "'. Rename or remove it in Tiled.");
            }
        });
    }

    private JsonNode reference(TiledObject from, int id, int depth) {
        TiledObject target = map.objects().get(id);
        if (target == null) {
            warn("the object " + from.id() + " refers to the object " + id
                    + ", which is gone. Choose another in Tiled.");
        } else {
            place(target, depth + 1);
        }
        Actor actor = actors.get(id);
        return actor == null || !actor.alive() ? NullNode.getInstance() : PropertyValues.reference(actor);
    }

    private void warn(String problem) {
        owner.world().warn("assets/" + map.asset() + ": " + problem);
    }
}
