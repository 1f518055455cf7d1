package dev.molt.internal.core.scene;

/**
 * Identifies one of a prefab's actors from within an instance. It holds both a name and an id, so that the actor is
 * still found after either is changed in the prefab.
 *
 * @param name the actor's name, followed by {@code #1}, {@code #2} and so on if several actors share that name
 * @param source the actor's id in the prefab's file, or {@code name} if the file gives it no id. For an actor of a
 *     nested prefab it is a path: {@code 4/2} is actor 2 of the prefab whose instance has the id 4
 */
public record ChildKey(String name, String source) {
    public static final ChildKey ROOT = new ChildKey("", "");
}
