package dev.molt.hook;

/**
 * Implement this in a component that reads files from assets/ by itself, to be notified when they change during
 * development. A built game never calls it.
 */
public interface AssetListener {
    /**
     * Called between two frames when a file has been saved, added or removed; in edit mode too, and on a disabled
     * component. Actors that it spawns are not saved with the scene, like those that {@code onCreated} spawns.
     *
     * @param name the path within assets/, such as {@code "maps/cave.tmx"}
     */
    void onAssetChanged(String name);
}
