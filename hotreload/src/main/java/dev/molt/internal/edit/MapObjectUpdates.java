package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.PrefabPlacer;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.kit.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Keeps the actors that tile maps have placed in step with their maps, while scripts and prefabs change. */
public final class MapObjectUpdates {
    private MapObjectUpdates() {}

    /**
     * Records the values that all tile maps have given their objects, and returns an action that restores them after a
     * reload or a prefab's update. See {@link PrefabPlacer#holdValues}.
     */
    public static Runnable holdValues(LiveWorld world) {
        List<Runnable> restorers = new ArrayList<>();
        for (Slot map : maps(world)) {
            call(world, map, placer -> {
                Runnable restore = placer.holdValues();
                restorers.add(() -> call(world, map, unused -> restore.run()));
            });
        }
        return () -> restorers.forEach(Runnable::run);
    }

    /**
     * Whether a tile map has failed to place a prefab because it was missing or broken, and that prefab can now be
     * loaded.
     */
    static boolean canPlaceMore(LiveWorld world) {
        return maps(world).stream()
                .flatMap(map -> requireNonNull(map.placer()).missingPrefabs().stream())
                .anyMatch(name -> world.scenes().prefabs().newest(name) != null);
    }

    static void placeMissing(LiveWorld world) {
        maps(world).forEach(map -> call(world, map, PrefabPlacer::placeMissing));
    }

    private static List<Slot> maps(LiveWorld world) {
        return world.all(TileMap.class).stream()
                .map(map -> requireNonNull(Slot.of(map)))
                .filter(slot -> slot.placer() != null && slot.suspension() == null)
                .toList();
    }

    private static void call(LiveWorld world, Slot map, Consumer<PrefabPlacer> work) {
        world.lifecycle()
                .callLikeOnCreated(map, "updating its objects", unused -> work.accept(requireNonNull(map.placer())));
    }
}
