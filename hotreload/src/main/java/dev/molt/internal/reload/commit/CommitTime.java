package dev.molt.internal.reload.commit;

/** When a commit runs, which decides whether it may run the code that gives new fields their values. */
public enum CommitTime {
    /** On the game's own thread, while no frame is running. */
    BETWEEN_FRAMES,

    /**
     * At the end of a jump in time, to replace classes that must be initialized again. The code is unchanged, and the
     * first run of these frames had no such commit. So the game must not notice it: no hook runs, and no suspended
     * component resumes.
     */
    AFTER_A_JUMP,

    /**
     * On a thread of Molt's, while a plain program runs on. A new field then gets its value on the thread that first
     * uses it, because a texture, for example, can only be made on the thread that draws.
     */
    ANY_TIME
}
