package dev.molt.internal.reload.guard;

import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Arrays;

/**
 * The time that static initializers may take at start-up, which lasts until a play's first frame has ended. Games load their data
 * there, and a class whose initializer was ended stays unusable. Only the watchdog's thread uses this class.
 */
final class StartUpAllowance {
    /** The allowance is this many time limits, so that an endless initializer is still ended. */
    private static final int FACTOR = 30;

    private final LiveWorld world;
    private long spentMillis;

    StartUpAllowance(LiveWorld world) {
        this.world = world;
    }

    /** Each call of a script has an allowance of its own. */
    void renew() {
        spentMillis = 0;
    }

    /** Whether the time since the last poll comes out of the allowance, and so does not count against the limit. */
    boolean covers(Thread game, long elapsed, long limitMillis) {
        if (world.frame() > 0 || isSpent(limitMillis)) {
            return false;
        }
        StackTraceElement[] stack = game.getStackTrace();
        if (Arrays.stream(stack).noneMatch(frame -> frame.getMethodName().equals("<clinit>"))) {
            return false;
        }
        if (spentMillis < limitMillis && spentMillis + elapsed >= limitMillis) {
            world.log()
                    .info(new Failure(
                                            "",
                                            "it may take " + Watchdog.seconds(FACTOR * limitMillis),
                                            Failure.placesIn(stack))
                                    .message("start-up is waiting for a static initializer")
                            + ".");
        }
        spentMillis += elapsed;
        return true;
    }

    /** How long a call that has run over the limit has lasted, at least. */
    long heldAtLeast(long limitMillis) {
        return isSpent(limitMillis) ? spentMillis : limitMillis;
    }

    private boolean isSpent(long limitMillis) {
        return spentMillis >= FACTOR * limitMillis;
    }
}
