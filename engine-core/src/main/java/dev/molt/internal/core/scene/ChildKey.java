package dev.molt.internal.core.scene;

/**
 * Identifies one of a prefab's actors from within an instance. It holds both a name and an id, so that the actor is
 * still found after either is changed in the prefab.
 *
 * @param name the actor's name, followed by {@code #1}, {@code #2} and so on where several have it
 * @param source its id in the prefab's file, or {@code name} if it has none there. For the child of a nested instance,
 *     that instance's source and a slash come first, as in {@code 4/2}
 */
public record ChildKey(String name, String source) {
    public static final ChildKey ROOT = new ChildKey("", "");
}
