package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Actor;
import dev.molt.internal.core.actor.PrefabPlacer;
import dev.molt.internal.core.tiled.CustomProperties;
import dev.molt.internal.core.tiled.TiledMap;
import dev.molt.internal.core.tiled.TiledObject;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The actors that stand for a map's objects. */
final class PlacedObjects implements PrefabPlacer {
    private final TileMap owner;

    /**
     * The actors, keyed by their objects' ids in Tiled. An actor that the game has destroyed stays here, so that saving
     * the map in Tiled does not create it again.
     */
    private final Map<Integer, Actor> actors = new LinkedHashMap<>();

    /** The version of the map for which the actors were made. */
    private @Nullable TiledMap map;

    PlacedObjects(TileMap owner) {
        this.owner = owner;
    }

    /** Whether a prefab was placed for the object, which then is not drawn as a part of the map. */
    boolean hasPrefab(TiledObject object) {
        return !object.type().isEmpty() && actors.containsKey(object.id());
    }

    void clear() {
        List<Actor> old = List.copyOf(actors.values());
        actors.clear();
        map = null;
        old.forEach(Actor::destroy);
    }

    /** Adds, updates and removes actors, so that they match that version of the map. */
    void follow(TiledMap now) {
        TiledMap before = map;
        Map<Integer, TiledObject> old =
                before != null && before.asset().equals(now.asset()) ? before.objects() : Map.of();
        // Before play, the actors have no state to lose. So if any map object has changed, remove all their actors and
        // create them again, which gives the same result as loading the scene.
        if (owner.world().frame() == 0
                && !List.copyOf(old.values()).equals(List.copyOf(now.objects().values()))) {
            clear();
        }
        map = now;
        for (int id : List.copyOf(actors.keySet())) {
            if (!canStay(
                    requireNonNull(actors.get(id)), old.get(id), now.objects().get(id))) {
                requireNonNull(actors.remove(id)).destroy();
            }
        }
        Set<Integer> kept = new LinkedHashSet<>(actors.keySet());
        ObjectPlacer placer = new ObjectPlacer(owner, now, actors);
        placer.placeMissing();
        for (int id : kept) {
            placer.update(
                    requireNonNull(old.get(id)), requireNonNull(now.objects().get(id)), kept);
        }
    }

    @Override
    public Set<String> missingPrefabs() {
        return map == null
                ? Set.of()
                : map.objects().values().stream()
                        .filter(object -> !object.type().isEmpty() && !hasPrefab(object))
                        .map(TiledObject::type)
                        .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public void placeMissing() {
        if (map != null) {
            follow(map);
        }
    }

    @Override
    public Runnable holdValues() {
        if (map == null) {
            return () -> {};
        }
        ObjectPlacer placer = new ObjectPlacer(owner, map, actors);
        List<Runnable> restorers = map.objects().values().stream()
                .filter(this::hasPrefab)
                .map(placer::hold)
                .toList();
        return () -> restorers.forEach(Runnable::run);
    }

    /**
     * Whether an object's actor can be kept when the map changes. It cannot if the object is gone or has another class.
     * A living actor is also replaced if a custom property was deleted, as only the prefab has that property's default.
     */
    private static boolean canStay(Actor actor, @Nullable TiledObject before, @Nullable TiledObject now) {
        if (before == null || now == null || !before.type().equals(now.type())) {
            return false;
        }
        return !actor.alive() || !hasLostMember(before.properties(), now.properties());
    }

    private static boolean hasLostMember(JsonNode before, JsonNode now) {
        return CustomProperties.hasMembers(before)
                && now.isObject()
                && before.propertyStream()
                        .anyMatch(member -> !now.has(member.getKey())
                                || hasLostMember(member.getValue(), now.path(member.getKey())));
    }
}
