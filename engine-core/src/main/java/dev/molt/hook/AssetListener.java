package dev.molt.hook;

/** For a component that reads files from assets/ by itself. A built game never calls it. */
public interface AssetListener {
    /**
     * Called between two frames when a file has been saved, added or removed; in edit mode too, and on a disabled component.
     * Actors that it spawns are not saved with the scene, like those that {@code onCreated} spawns.
     *
     * @param name the path within assets/, such as {@code "maps/cave.tmx"}
     */
    void onAssetChanged(String name);
}
