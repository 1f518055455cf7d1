package dev.molt.hook;

/**
 * Implement this in a component that reads files from assets/ by itself, to be notified when they change during
 * development. A built game never calls it.
 */
public interface AssetListener {
    /**
     * Called between two frames when a file in assets/ has been saved, added or removed, even while the game is stopped
     * or the component is disabled. As with {@code onCreated}, actors that this method spawns are not saved with the
     * scene.
     *
     * @param name the path within assets/, such as {@code "maps/cave.tmx"}
     */
    void onAssetChanged(String name);
}
