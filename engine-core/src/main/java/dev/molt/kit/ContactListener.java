package dev.molt.kit;

/**
 * For a script on the same actor as a {@link Collider}. The calls come once a frame, after the scripts' {@code lateUpdate}.
 * Both sides of a pair are called, one after the other, even if the first call destroys its own actor.
 */
public interface ContactListener {
    /** This actor's collider has begun to overlap the other. */
    default void onEnter(Collider other) {}

    /** They no longer overlap, or one of them has been disabled or removed. So the other's actor may be destroyed. */
    default void onExit(Collider other) {}
}
