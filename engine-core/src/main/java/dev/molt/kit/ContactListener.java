package dev.molt.kit;

/**
 * For a script on the same actor as a {@link Collider}. The calls come once a frame, after the scripts'
 * {@code lateUpdate}. Both sides of a pair are called, one after the other, even if the first call destroys its own
 * actor.
 */
public interface ContactListener {
    /** This actor's collider has begun to overlap the other. */
    default void onEnter(Collider other) {}

    /**
     * The two colliders no longer overlap, or one was disabled or removed. The other's actor may already be destroyed.
     */
    default void onExit(Collider other) {}
}
