package dev.molt.internal.reload.runtime;

import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The source of what a plain JVM leaves to chance in scripts: identity hashes, and the seed of {@code new Random()}. Once it is seeded on
 * the game thread, a second run of a frame gets the same numbers there.
 */
public final class Chance {
    private final Random numbers = new Random();
    private volatile @Nullable Thread seededOn;

    public void seed(long seed) {
        numbers.setSeed(seed);
        seededOn = Thread.currentThread();
    }

    /** Never zero. */
    int hashFor(Object object) {
        return Thread.currentThread() == seededOn
                ? 1 + numbers.nextInt(Integer.MAX_VALUE)
                : System.identityHashCode(object);
    }

    long nextSeed() {
        return (Thread.currentThread() == seededOn ? numbers : ThreadLocalRandom.current()).nextLong();
    }
}
