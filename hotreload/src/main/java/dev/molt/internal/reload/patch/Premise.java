package dev.molt.internal.reload.patch;

/**
 * A condition that a patch relies on, and that can only be checked between frames, such as "this removed class has no
 * live objects".
 *
 * @param edit describes the edit. If the premise fails, it is shown as the reason why the file at {@code path} is
 *     swapped
 */
public record Premise(Kind kind, String className, String path, String edit) {
    public enum Kind {
        /** The class's static initializer has not begun. */
        UNUSED,
        /** The game holds no object of the class. */
        NO_OBJECTS,
        /** Nothing has asked a live object of the class for its hash code. */
        NEVER_HASHED
    }
}
