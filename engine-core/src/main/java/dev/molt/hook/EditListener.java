package dev.molt.hook;

/** For a component that builds something from its properties. A built game never calls it. */
public interface EditListener {
    /**
     * Called after a command, the inspector, an undo or an edit of its prefab has changed one of this component's properties.
     * Actors that it spawns are not saved with the scene, like those that {@code onCreated} spawns.
     *
     * @param property the property's name, also where only a part of its value has changed
     */
    void onEdited(String property);
}
