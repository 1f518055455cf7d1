package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Compares a world with a replay's checks as the play runs. */
public final class CheckComparer {
    private final Deque<Check> open;
    private final ActorValues stored = new ActorValues();
    private final FieldValues storedFields = new FieldValues();
    private final boolean checksFields;

    /**
     * The fields that {@code draw} has been seen to change. They are not compared, because a player's window draws at
     * other times than a replay does.
     */
    private final Set<String> changedByDraw = new HashSet<>();

    private long agreed = -1;

    public CheckComparer(Replay replay) {
        open = new ArrayDeque<>(replay.checks());
        checksFields = open.stream().anyMatch(check -> check.fields() != null);
    }

    /**
     * Compares the world with the replay's check for the present frame, if there is one, and runs {@code draw} once.
     * Call it at frame 0 and after each frame. The first time that the world differs, it returns a description with the
     * frame number. At all other times the result is empty.
     */
    public Optional<String> compare(LiveWorld world, Runnable draw) {
        long frame = world.frame();
        Check check = !open.isEmpty() && open.element().frame() == frame ? open.remove() : null;
        ObjectNode fieldChanges = check == null ? null : check.fields();
        Optional<String> difference = Optional.empty();
        if (check != null) {
            stored.apply(check);
            difference = ActorValues.of(world).differenceFrom(stored);
        }
        // Read the fields before and after drawing, to learn which ones draw() changes. Do that in frame 1 even if it
        // has no check, as scripts often fill their caches when they first draw.
        if (fieldChanges != null || checksFields && frame == 1) {
            FieldValues fields = FieldValues.of(world);
            draw.run();
            FieldValues.of(world).since(fields).fieldNames().forEachRemaining(changedByDraw::add);
            if (fieldChanges != null) {
                storedFields.apply(fieldChanges);
                difference = difference.or(() -> fields.differenceFrom(
                        storedFields, changedByDraw, world.context().scripts()));
            }
        } else {
            draw.run();
        }
        if (difference.isEmpty()) {
            agreed = check == null || checksFields && fieldChanges == null ? agreed : frame;
            return difference;
        }
        open.clear();
        return Optional.of("frame " + frame + ": " + difference.get() + "."
                + (agreed < 0 ? "" : " All agreed at frame " + agreed + "."));
    }
}
