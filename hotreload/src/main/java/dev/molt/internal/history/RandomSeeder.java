package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.runtime.SeededSources;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Seeds the JVM-wide random generators, such as the one behind {@code Math.random()}, before each frame. A frame that
 * is run again thus gets the same numbers, however many were used up in between by rendering or by a command.
 */
public final class RandomSeeder {
    /** The frame number to seed with before the scene is built, which happens before frame 0. */
    public static final long SCENE = -1;

    private static final Random OF_MATH = generatorOfMath();
    private static final Random OF_SHUFFLE = generatorOfShuffle();
    private static final OpenField OF_THREAD = OpenField.of(Thread.class, "threadLocalRandomSeed");

    private final SeededSources chance;
    private final long seed;

    /** Creates the seeder for one play. The same {@code seed} gives the same random numbers in each frame. */
    public RandomSeeder(SeededSources chance, long seed) {
        this.chance = chance;
        this.seed = seed;
    }

    public long seed() {
        return seed;
    }

    /** Seeds the generators for the next frame, when {@code frame} frames have run. Call it on the game thread. */
    public void seedFrame(long frame) {
        seedWith(mix(mix(seed) + frame));
    }

    /**
     * Seeds the generators for a command that runs after {@code frame}. The same line gets the same numbers when it is
     * repeated.
     */
    public void seedCommand(long frame, String line) {
        seedWith(mix(mix(mix(seed) + frame) + line.hashCode()));
    }

    private void seedWith(long number) {
        chance.seed(number);
        OF_MATH.setSeed(mix(number + 1));
        // Initialize this thread's generator now. If that happened at a script's first use, it would overwrite our
        // seed.
        ThreadLocalRandom.current();
        OF_THREAD.setBits(Thread.currentThread(), mix(number + 2));
        OF_SHUFFLE.setSeed(mix(number + 3));
    }

    /** Scrambles the bits, because {@code Random} gives similar first numbers for neighbouring seeds. */
    private static long mix(long number) {
        long mixed = (number ^ number >>> 32) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
        return mixed ^ mixed >>> 32;
    }

    private static Random generatorOfMath() {
        try {
            return (Random) requireNonNull(
                    OpenField.of(Class.forName("java.lang.Math$RandomNumberGeneratorHolder"), "randomNumberGenerator")
                            .get(null));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Random generatorOfShuffle() {
        // Collections creates its generator at the first shuffle.
        Collections.shuffle(Collections.emptyList());
        return (Random) requireNonNull(OpenField.of(Collections.class, "r").get(null));
    }
}
