package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.actor.Suspension;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides whether a rerun has failed. An error that the first play had too does not count, or one known bug would block
 * every rerun.
 */
final class RerunFailures {
    private final LiveWorld world;
    private final Set<String> knownSuspensions;
    private final Set<String> knownRefusals;
    private long failuresSeen;

    /** Notes the first play's failures. Call it before the world is rebuilt for the rerun. */
    RerunFailures(LiveWorld world, Navigator first) {
        this.world = world;
        knownSuspensions =
                world.faults().suspended().stream().map(RerunFailures::kindOf).collect(Collectors.toSet());
        knownRefusals = Set.copyOf(first.refusals().keySet());
        failuresSeen = world.faults().failures();
    }

    /**
     * Throws if a component has been suspended by a failure that the first play did not have, or if a script has asked
     * to quit the game.
     */
    void requireSoundWorld() {
        if (world.faults().failures() > failuresSeen) {
            failuresSeen = world.faults().failures();
            for (Slot slot : world.faults().suspended()) {
                if (!knownSuspensions.contains(kindOf(slot))) {
                    Suspension why = requireNonNull(slot.suspension());
                    throw new MoltException(why.failure().message(slot + " failed in " + why.during()));
                }
            }
        }
        if (world.quitWanted()) {
            throw new MoltException("the game ends there on the newest code");
        }
    }

    /** Throws if a recorded command has failed in the rerun, unless it also failed in the first play. */
    void requireCommandsDone(Navigator again) {
        again.refusals().forEach((line, refusal) -> {
            if (!knownRefusals.contains(line)) {
                throw new MoltException(refusal);
            }
        });
    }

    /**
     * Returns a key for comparing failures between the two plays. It has no line number, as an edit may have moved the
     * line.
     */
    private static String kindOf(Slot suspended) {
        Suspension why = requireNonNull(suspended.suspension());
        return suspended.scriptName() + " " + why.during() + " " + why.failure().kind();
    }
}
