package dev.molt.internal.core.scene;

/**
 * How an instance names one of its prefab's actors. There are two names, so that either may change.
 *
 * @param name the actor's name, followed by {@code #1}, {@code #2} and so on where several have it
 * @param source its id in the prefab's file, or {@code name} if it has none there. For the child of a nested instance, that
 *     instance's source and a slash come first
 */
public record ChildKey(String name, String source) {
    public static final ChildKey ROOT = new ChildKey("", "");
}
