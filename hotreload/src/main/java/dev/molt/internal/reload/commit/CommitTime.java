package dev.molt.internal.reload.commit;

/** When a commit runs, which decides whether it may run the code that gives new fields their values. */
public enum CommitTime {
    /** On the game's own thread, while no frame is running. */
    BETWEEN_FRAMES,

    /**
     * On a thread of Molt's, while a plain program runs on. A new field then gets its value on the thread that first
     * uses it, because a texture, for example, can only be made on the thread that draws.
     */
    ANY_TIME
}
