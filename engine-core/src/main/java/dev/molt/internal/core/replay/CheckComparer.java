package dev.molt.internal.core.replay;

import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Compares a world with a replay's checks as the play runs. */
public final class CheckComparer {
    private final Deque<Check> open;
    private final ActorValues stored = new ActorValues();
    private long agreed = -1;

    public CheckComparer(Replay replay) {
        open = new ArrayDeque<>(replay.checks());
    }

    /**
     * Call it at frame 0 and after each frame. It returns a description of the first difference, with its frame, and is
     * empty for all later calls.
     */
    public Optional<String> compare(LiveWorld world) {
        long frame = world.frame();
        if (open.isEmpty() || open.element().frame() != frame) {
            return Optional.empty();
        }
        stored.apply(open.remove());
        Optional<String> difference = ActorValues.of(world).differenceFrom(stored);
        if (difference.isEmpty()) {
            agreed = frame;
            return difference;
        }
        open.clear();
        return Optional.of("frame " + frame + ": " + difference.get() + "."
                + (agreed < 0 ? "" : " All agreed at frame " + agreed + "."));
    }
}
