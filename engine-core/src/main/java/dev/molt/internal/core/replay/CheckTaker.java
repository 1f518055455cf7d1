package dev.molt.internal.core.replay;

import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Records the actors' properties at intervals during a play, as the {@link Check}s of a replay. The intervals grow as
 * the play gets longer or more actors change, which keeps the file small.
 */
public final class CheckTaker {
    private static final int SMALLEST_GAP = 10;

    /** The frames between two checks are at least the frames so far divided by this: 50 at frame 5,000. */
    private static final int PART_OF_THE_PLAY = 100;

    /**
     * The gap grows by its base length for every this many changed actors. With 100 changed actors, it is three times
     * as long.
     */
    private static final int ACTORS_PER_GAP = 50;

    /**
     * The list is thread-safe because a built game's shutdown hook reads it while the game thread may still be running.
     */
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    private ActorValues latest = new ActorValues();
    private long due;

    /** Returns the checks so far. Any thread may call this. */
    public List<Check> checks() {
        return List.copyOf(checks);
    }

    /** Call it at frame 0 and after each frame. */
    public void takeIfDue(LiveWorld world) {
        if (world.frame() >= due) {
            take(world);
        }
    }

    /**
     * Takes a check now, unless this frame has one. Call it at the end of the play, so that the last frame is checked.
     */
    public void take(LiveWorld world) {
        long frame = world.frame();
        if (checks.isEmpty() || checks.get(checks.size() - 1).frame() < frame) {
            ActorValues now = ActorValues.of(world);
            Check check = now.since(latest, frame);
            checks.add(check);
            latest = now;
            due = frame
                    + Math.max(SMALLEST_GAP, frame / PART_OF_THE_PLAY)
                            * (1 + check.changes().size() / ACTORS_PER_GAP);
        }
    }
}
