package dev.molt.internal.core.actor;

import java.util.Set;

/**
 * Represents a component that instantiates prefabs and sets their properties from its own file, as a tile map does for
 * the objects in a Tiled map. No scene stores those values, so reloads and prefab updates use this interface to
 * preserve them.
 */
public interface PrefabPlacer {
    /** Returns the names of the prefabs that could not be instantiated, because they were missing or broken. */
    Set<String> missingPrefabs();

    /** Tries again to place the {@link #missingPrefabs}. */
    void placeMissing();

    /**
     * Notes the present property values of the prefab instances that this component has placed. Call it before scripts
     * or prefabs change, and run the returned action afterwards. Where the change has overwritten a value that came
     * from the component's own file, such as a Tiled map, the action restores it. It also gives new fields and
     * components their values from that file.
     */
    Runnable holdValues();
}
