package dev.molt.internal.core.actor;

import java.util.Set;

/**
 * The part of a component that places prefabs with values from a file of its own, as a tile map does. No scene holds
 * those values, so reloads and prefab updates reach them through this interface.
 */
public interface PrefabPlacer {
    /** The prefabs that it could not place, because they were missing or broken. */
    Set<String> missingPrefabs();

    /** Tries again to place the {@link #missingPrefabs}. */
    void placeMissing();

    /**
     * Notes the present values of the placed actors, and returns an action to run after scripts or prefabs have
     * changed. That action restores each value from the file that the change has overwritten, and gives new fields and
     * components their values from the file.
     */
    Runnable holdValues();
}
