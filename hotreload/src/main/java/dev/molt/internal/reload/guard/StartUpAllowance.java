package dev.molt.internal.reload.guard;

import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.ScriptStatics;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Arrays;

/**
 * Extra time for static initializers until a play's first frame has ended. Games load their data there, and a class
 * whose initializer is aborted stays unusable. Only the watchdog's thread uses this class.
 */
final class StartUpAllowance {
    /** The allowance as a multiple of the time limit. It is finite so that an endless initializer is still stopped. */
    private static final int FACTOR = 30;

    private final LiveWorld world;
    private long spentMillis;

    StartUpAllowance(LiveWorld world) {
        this.world = world;
    }

    /**
     * Resets the extra time that static initializers have used up. The watchdog does that for each new call of a
     * script.
     */
    void renew() {
        spentMillis = 0;
    }

    /**
     * Returns whether the {@code elapsed} milliseconds since the watchdog's last check are exempt from the scripts'
     * time limit. They are if the game thread is in a static initializer during start-up, and the extra time for that
     * is not used up. They are then deducted from that extra time.
     */
    boolean covers(Thread game, long elapsed, long limitMillis) {
        if (world.frame() > 0 || isSpent(limitMillis)) {
            return false;
        }
        StackTraceElement[] stack = game.getStackTrace();
        if (Arrays.stream(stack).noneMatch(StartUpAllowance::isInitializer)) {
            return false;
        }
        if (spentMillis < limitMillis && spentMillis + elapsed >= limitMillis) {
            Failure waiting =
                    new Failure("", "it may take " + Watchdog.seconds(FACTOR * limitMillis), Failure.placesIn(stack));
            world.log().info(Wording.sentence(waiting.message("start-up is waiting for a static initializer")));
        }
        spentMillis += elapsed;
        return true;
    }

    /**
     * Returns the duration to report for a call that has timed out: the start-up allowance if that was used up, and
     * otherwise the ordinary limit.
     */
    long heldAtLeast(long limitMillis) {
        return isSpent(limitMillis) ? spentMillis : limitMillis;
    }

    private static boolean isInitializer(StackTraceElement frame) {
        return frame.getMethodName().equals("<clinit>") || frame.getMethodName().equals(ScriptStatics.INITIALIZER);
    }

    private boolean isSpent(long limitMillis) {
        return spentMillis >= FACTOR * limitMillis;
    }
}
