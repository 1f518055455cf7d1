package dev.molt.internal.core.session;

import dev.molt.internal.core.report.HeapFull;
import dev.molt.internal.core.report.MemoryReserve;

/** Drives a session on the calling thread, and sleeps whenever there is neither a frame nor posted work to do. */
public final class GameLoop {
    private static final long IDLE_NANOS = 1_000_000_000;

    private final Session session;
    private volatile boolean ending;

    public GameLoop(Session session) {
        this.session = session;
    }

    /** Runs frames in real time while the session plays, until {@link #end}. */
    public void run() {
        FrameSchedule schedule =
                new FrameSchedule(session.world().context().settings().tickRate(), System.nanoTime());
        while (!ending) {
            session.mailbox().deliver();
            long now = System.nanoTime();
            schedule.setTickRate(
                    session.world().context().settings().tickRate()
                            * session.pace().speed(),
                    now);
            if (ending) {
                return;
            } else if (session.state() != PlayState.PLAYING) {
                session.publishSound();
                session.mailbox().await(IDLE_NANOS);
                schedule.restart(System.nanoTime());
            } else if (schedule.nanosUntilDue(now) > 0) {
                session.mailbox().await(schedule.nanosUntilDue(now));
            } else {
                schedule.begin(now);
                session.runFrame(session.dt());
            }
        }
    }

    /**
     * As {@link #run}, for a game in which a user can type commands. A full heap then pauses the game instead of ending
     * the loop, so that {@code stop} still works.
     */
    public void runAttended() {
        boolean ranOut = false;
        while (!ending) {
            try {
                if (ranOut) {
                    ranOut = false;
                    session.world()
                            .log()
                            .warn("A frame was cut short, as the heap is full. " + MemoryReserve.REMEDY + ".");
                }
                run();
            } catch (HeapFull full) {
                session.pause();
                session.world().log().error(full.getMessage());
            } catch (OutOfMemoryError inTheEngine) {
                MemoryReserve.release();
                ranOut = !MemoryReserve.isSpent();
            }
        }
    }

    /**
     * Runs {@code frames} frames as fast as possible, or fewer if play ends. After each, {@code checks} looks for
     * problems such as a missing image.
     */
    public void runFrames(long frames, FrameChecks checks) {
        session.events().onQuit(this::end);
        session.play();
        checks.checkScene();
        for (long done = 0; done < frames && !ending && session.state() != PlayState.STOPPED; ) {
            if (session.state() == PlayState.PLAYING) {
                session.runFrame(session.dt());
                checks.checkFrame();
                done++;
            } else {
                session.mailbox().await(IDLE_NANOS);
            }
            session.mailbox().deliver();
        }
    }

    /** Makes the loop return after the current frame. Safe on any thread. */
    public void end() {
        ending = true;
        session.mailbox().wake();
    }
}
