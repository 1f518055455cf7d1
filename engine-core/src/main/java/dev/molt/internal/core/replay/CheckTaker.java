package dev.molt.internal.core.replay;

import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes the checks of a play as it runs. They grow rarer as the play grows long or the world busy, which keeps the file small. */
public final class CheckTaker {
    private static final int SMALLEST_GAP = 10;

    /** The gap is at least this part of the frames so far. */
    private static final int PART_OF_THE_PLAY = 100;

    /** Each time that this many actors have changed, the gap is added once more. */
    private static final int ACTORS_PER_GAP = 50;

    /** The shutdown hook of a built jar reads it while the game thread may still run. */
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    private ActorValues latest = new ActorValues();
    private long due;

    /** Safe on any thread. */
    public List<Check> checks() {
        return List.copyOf(checks);
    }

    /** Call it at frame 0 and after each frame. */
    public void takeIfDue(LiveWorld world) {
        if (world.frame() >= due) {
            take(world);
        }
    }

    /** Call it at the end of the play. */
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
