package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Records the actors' properties and the scripts' other fields at intervals during a play, as the {@link Check}s of a
 * replay. The intervals grow as the play gets longer or more actors change, which keeps the file small.
 */
public final class CheckTaker {
    private static final int SMALLEST_GAP = 10;

    /**
     * The gap between two checks is at least the current frame number divided by this. At frame 5,000, for example,
     * checks are at least 50 frames apart.
     */
    private static final int PART_OF_THE_PLAY = 100;

    /**
     * A replay's checks are spaced further apart when many actors change, to keep the file small. The number of frames
     * until the next check doubles if this many actors have changed since the last one, triples for twice as many, and
     * so on.
     */
    private static final int ACTORS_PER_GAP = 50;

    /**
     * Only some checks include the private and static fields. The gap between those checks grows with the number of
     * changed fields, in steps of this many: it doubles with 15 changed fields, and triples with 30.
     */
    private static final int FIELDS_PER_GAP = 15;

    /**
     * The list is thread-safe because a built game's shutdown hook reads it while the game thread may still be running.
     */
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    private ActorValues latest = new ActorValues();
    private FieldValues latestFields = new FieldValues();
    private long due;
    private long fieldsDue;

    /** Returns the checks so far. Any thread may call this. */
    public List<Check> checks() {
        return List.copyOf(checks);
    }

    /** Records a check if one is due. Call it at frame 0 and after each frame. */
    public void takeIfDue(LiveWorld world) {
        if (world.frame() >= due) {
            take(world, world.frame() >= fieldsDue);
        }
    }

    /** Takes a full check now. Call it at the end of the play, so that the last frame is checked. */
    public void take(LiveWorld world) {
        take(world, true);
    }

    private void take(LiveWorld world, boolean withFields) {
        long frame = world.frame();
        long gap = Math.max(SMALLEST_GAP, frame / PART_OF_THE_PLAY);
        Check last = checks.isEmpty() ? null : checks.get(checks.size() - 1);
        if (last == null || last.frame() < frame) {
            ActorValues now = ActorValues.of(world);
            Check check = now.since(latest, frame, withFields ? takeFields(world, gap) : null);
            checks.add(check);
            latest = now;
            due = frame + gap * (1 + check.changes().size() / ACTORS_PER_GAP);
        } else if (last.fields() == null) {
            checks.set(checks.size() - 1, new Check(frame, last.gone(), last.changes(), takeFields(world, gap)));
        }
    }

    private ObjectNode takeFields(LiveWorld world, long gap) {
        FieldValues now = FieldValues.of(world);
        ObjectNode changes = now.since(latestFields);
        latestFields = now;
        fieldsDue = world.frame() + gap * (1 + changes.size() / FIELDS_PER_GAP);
        return changes;
    }
}
