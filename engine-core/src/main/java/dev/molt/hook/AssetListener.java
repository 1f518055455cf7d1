package dev.molt.hook;

/** For a component that reads files from assets/ by itself. A built game never calls it. */
public interface AssetListener {
    /**
     * Called between two frames when a file has been saved, added or removed; in edit mode too, and on a disabled component.
     * Scenes leave out what it spawns, as they do for {@code onCreated}.
     *
     * @param name as {@link dev.molt.World#asset} takes it
     */
    void onAssetChanged(String name);
}
