package dev.molt.internal.control.command;

import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;

/** The frames of one {@code step} command. For the game thread. */
final class StepCommand {
    /** How often a long {@code step} yields the game thread to reloads and other commands. */
    private static final long SLICE_NANOS = 20_000_000;

    private final Session session;
    private long framesLeft;
    private boolean begun;

    StepCommand(Session session, long frames) {
        this.session = session;
        framesLeft = frames;
    }

    /** Runs the {@code step} command's next frames for about {@link #SLICE_NANOS}, and returns whether any remain. */
    boolean runSlice() {
        if (!begun) {
            begun = true;
            session.resume();
            session.pause();
        }
        long pauses = session.pauses();
        long end = System.nanoTime() + SLICE_NANOS;
        while (isFrameDue(pauses) && System.nanoTime() - end < 0) {
            session.runFrame(session.dt());
            framesLeft--;
        }
        return isFrameDue(pauses);
    }

    /**
     * Whether the step should run another frame. It should not once all its frames have run, a command has played or
     * stopped the game, or a breakpoint has paused it. {@code pauses} is the session's count of pauses at the start of
     * this slice.
     */
    private boolean isFrameDue(long pauses) {
        return framesLeft > 0 && session.state() == PlayState.PAUSED && session.pauses() == pauses;
    }
}
