package dev.molt.hook;

/**
 * Implement this in a component that builds something from its properties, to rebuild it when one of them is edited
 * during development. A built game never calls it.
 */
public interface EditListener {
    /**
     * Called after one of this component's properties was changed by a command, the inspector, an undo or an edit of
     * its prefab. Actors that this method spawns are not saved with the scene, like those that {@code onCreated}
     * spawns.
     *
     * @param property the property's name. If only an item or a nested field has changed, it is still the name of the
     *     whole property
     */
    void onEdited(String property);
}
