package dev.molt.internal.reload.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the values that a plain JVM picks at random for scripts: identity hashes, and the seed of {@code new
 * Random()}. Once it is seeded on the game thread, running a frame again gives the same values there.
 */
public final class SeededSources {
    private final Random numbers = new Random();

    /** A generator for each static initializer that is running on the game thread, the innermost first. */
    private final Deque<Random> ofInitializers = new ArrayDeque<>();

    private long latestSeed;
    private volatile @Nullable Thread seededOn;

    public void seed(long seed) {
        numbers.setSeed(seed);
        latestSeed = seed;
        ofInitializers.clear();
        seededOn = Thread.currentThread();
    }

    /**
     * Gives a static initializer a generator of its own. It does not run again when its frame is replayed, so taking
     * numbers from the frame's generator would make the replay differ.
     */
    public void beginInitializer(Class<?> type) {
        if (Thread.currentThread() == seededOn) {
            ofInitializers.push(new Random(latestSeed + type.getName().hashCode()));
        }
    }

    public void endInitializer() {
        if (Thread.currentThread() == seededOn) {
            ofInitializers.poll();
        }
    }

    /** An identity hash for the object. It is never zero, as zero means that the object has none yet. */
    int hashFor(Object object) {
        return Thread.currentThread() == seededOn
                ? 1 + source().nextInt(Integer.MAX_VALUE)
                : System.identityHashCode(object);
    }

    long nextSeed() {
        return (Thread.currentThread() == seededOn ? source() : ThreadLocalRandom.current()).nextLong();
    }

    private Random source() {
        return Objects.requireNonNullElse(ofInitializers.peek(), numbers);
    }
}
