package dev.molt;

import java.util.function.BooleanSupplier;

/**
 * The ways in which a {@link Coroutine} waits, while the game goes on. Calling one outside a coroutine, or while
 * holding a lock, is a compile error. Ticks in which the coroutine's owner does not run are not counted.
 */
public final class Wait {
    private Wait() {}

    /** Waits for that many frames. Zero does not wait, and a negative count throws. */
    public static void frames(int count) {
        throw notRewritten();
    }

    /**
     * Waits until the first tick by which that much game time has passed. Zero does not wait, and a negative or NaN
     * duration throws.
     */
    public static void seconds(double seconds) {
        throw notRewritten();
    }

    /** Waits until the test is true. It is evaluated at once, and then at each tick. */
    public static void until(BooleanSupplier test) {
        throw notRewritten();
    }

    /**
     * Waits until the handle's lerper, timer or coroutine has ended. It returns at once if that has already happened.
     */
    public static void untilDone(TickHandle handle) {
        throw notRewritten();
    }

    /**
     * Returns the exception that the methods above throw. Molt replaces each call of them in the bytecode, so their
     * bodies run only when the caller has not been rewritten.
     */
    private static MoltException notRewritten() {
        return new MoltException("This code cannot wait, as Molt has not compiled it. Move the @Coroutine into"
                + " scripts/ or tests/. Under Maven or an IDE, run 'molt ide' again and reload the project.");
    }
}
