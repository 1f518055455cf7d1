package dev.molt.hook;

/** For a component that builds something from its properties. A built game never calls it. */
public interface EditListener {
    /**
     * Called after a command, the inspector, an undo or an edit of its prefab has changed one of this component's properties.
     * Scenes leave out what it spawns, as they do for {@code onCreated}.
     *
     * @param property the property's name, also where only a part of its value has changed
     */
    void onEdited(String property);
}
