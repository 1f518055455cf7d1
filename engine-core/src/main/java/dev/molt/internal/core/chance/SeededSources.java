package dev.molt.internal.core.chance;

import static dev.molt.internal.core.chance.Scrambler.mix;
import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.jdk.JdkGenerators;
import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Supplies one world's scripts with what a plain JVM leaves to chance: random numbers, identity hashes and the clock.
 * The generators are seeded anew for each {@link Step}, so a step that is run again gets the same numbers, however many
 * were used up in between. It does nothing until {@link #repeat} is called. For the game thread.
 */
@Rewound
public final class SeededSources {
    /** The sources of the world that this thread ran last. Null if that world is not being recorded or replayed. */
    private static final ThreadLocal<@Nullable SeededSources> CURRENT = new ThreadLocal<>();

    /**
     * How many random numbers {@link #nextExtra} has returned, for UUIDs for example, since a frame last began or
     * ended. The count goes into each number, so that two identical commands in a row get different UUIDs. A rewind
     * restores it, so that repeated commands get the same UUIDs as before.
     */
    private long extras;

    @NotRewound
    private final Random numbers = new Random();

    @NotRewound
    private final Random threadNumbers = new Random();

    @NotRewound
    final Random threadRandom = new ThreadRandom();

    /** The static initializers that are running, the innermost first. */
    @NotRewound
    private final Deque<Initializer> initializers = new ArrayDeque<>();

    @NotRewound
    private @Nullable JdkGenerators jdk;

    @NotRewound
    private @Nullable ClockLog clock;

    /**
     * The clock readings that libraries have made through {@link LibraryClock}. It is null unless the play is being
     * recorded for jumps in time.
     */
    @NotRewound
    private @Nullable ClockLog libraryClock;

    /**
     * A copy of the running {@link Step} (the frame or command), which counts the libraries' clock readings apart from
     * the scripts'. It is null until a library reads the clock in this step.
     */
    @NotRewound
    private @Nullable Step libraryStep;

    /**
     * The frame, command or scene building that is running. It is null between those, as during {@code draw}. In a
     * frame, it is created lazily, and so stays null until {@link #step()} is first called.
     */
    @NotRewound
    private @Nullable Step step;

    /** The frame that is running, or {@link Step#NO_FRAME}. */
    @NotRewound
    private long frame = Step.NO_FRAME;

    @NotRewound
    private volatile @Nullable Thread seededOn;

    @NotRewound
    private long playSeed;

    @NotRewound
    private long stepSeed;

    @NotRewound
    private @Nullable RegionalSettings regionAtStart;

    /**
     * The clock readings and generators of a running static initializer. An initializer does not run again when its
     * frame is repeated, so it must not use up the frame's numbers or readings.
     */
    private record Initializer(Step step, Random numbers, Random extras) {}

    /**
     * Makes the steps from the next scene on repeatable.
     *
     * @param log holds the clock readings to give again, and takes new ones. Null asks for the behaviour that replays
     *     of format 1 depend on: the real clock, and the JDK's own {@code Set.of}, {@code UUID} and {@code
     *     ThreadLocalRandom}
     */
    public void repeat(long seed, @Nullable ClockLog log) {
        jdk = jdk == null ? new JdkGenerators() : jdk;
        playSeed = seed;
        regionAtStart = RegionalSettings.now();
        clock = log;
        libraryClock = null;
    }

    /**
     * Records the clock readings of libraries in {@code log}, and gives them the same readings when a frame is run
     * again. This lasts until the next call of {@link #repeat}.
     */
    public void repeatLibraryClock(ClockLog log) {
        libraryClock = log;
    }

    /** Discards the clock readings of all but the first {@code frames} frames. */
    public void truncateClocks(long frames) {
        clock().truncate(frames);
        if (libraryClock != null) {
            libraryClock.truncate(frames);
        }
    }

    /**
     * Discards the clock readings that libraries made before the frame {@code oldest}. Only jumps in time use them, so
     * they can go once the history has dropped those frames. The scripts' readings stay, for replay files.
     */
    public void forgetLibraryClockBefore(long oldest) {
        if (libraryClock != null) {
            libraryClock.forgetBefore(oldest);
        }
    }

    public long seed() {
        return playSeed;
    }

    /** The JVM's regional settings when {@link #repeat} was called. A script may have set others since. */
    public RegionalSettings regionAtStart() {
        return requireNonNull(regionAtStart);
    }

    /** The log that {@link #repeat} was given, which must not have been null. */
    public ClockLog clock() {
        return requireNonNull(clock);
    }

    public void beginScene() {
        beginFrame(Step.SCENE);
    }

    /**
     * Seeds the random generators for a frame that is about to run, and assigns the clock readings until {@link #end}
     * to that frame. {@code frame} is the number of frames that have already run.
     */
    public void beginFrame(long frame) {
        extras = 0;
        begin(frame, null, mix(mix(playSeed) + frame));
    }

    /**
     * Seeds the random generators for a command or a reload that is about to run, and assigns the clock readings until
     * {@link #end} to it. The seed depends on {@code frame}, which is the number of frames that have already run, and
     * on {@code line}, which is the command's text or a label such as "reload 3".
     */
    public void beginCommand(long frame, String line) {
        begin(Step.NO_FRAME, Step.ofCommand(frame, line), mix(mix(mix(playSeed) + frame) + line.hashCode()));
    }

    /**
     * Ends the running frame or command. Until the next one begins, what scripts read from the clock is not recorded.
     */
    public void end() {
        if (frame != Step.NO_FRAME) {
            extras = 0;
            if (clock != null) {
                clock.extendTo(frame + 1);
            }
            if (libraryClock != null) {
                libraryClock.extendTo(frame + 1);
            }
        }
        frame = Step.NO_FRAME;
        step = null;
    }

    /**
     * Returns the running step, or null between two steps. A frame's step is created at the first call, so that a frame
     * which reads no clock allocates nothing.
     */
    private @Nullable Step step() {
        if (step == null && frame != Step.NO_FRAME) {
            step = Step.ofFrame(frame);
        }
        return step;
    }

    private void begin(long nextFrame, @Nullable Step command, long seed) {
        if (jdk == null) {
            CURRENT.set(null);
            return;
        }
        CURRENT.set(this);
        seededOn = Thread.currentThread();
        frame = nextFrame;
        step = command;
        libraryStep = null;
        stepSeed = seed;
        initializers.clear();
        numbers.setSeed(seed);
        threadNumbers.setSeed(mix(seed + 4));
        jdk.seed(mix(seed + 1), mix(seed + 2), mix(seed + 3));
    }

    /**
     * Returns the sources of the world that this thread runs, or null if it is not the game thread of a recorded or
     * replayed world.
     */
    static @Nullable SeededSources current() {
        SeededSources sources = CURRENT.get();
        return sources != null && sources.seededOn == Thread.currentThread() ? sources : null;
    }

    /**
     * Returns the same as {@link #current}, except that it returns null during a replay of the old file format 1, which
     * has no recorded clock readings.
     */
    static @Nullable SeededSources withClock() {
        SeededSources sources = current();
        return sources != null && sources.clock != null ? sources : null;
    }

    void beginInitializer(Class<?> type) {
        long seed = stepSeed + type.getName().hashCode();
        initializers.push(new Initializer(Step.ofInitializer(type), new Random(seed), new Random(mix(seed))));
    }

    void endInitializer() {
        initializers.poll();
    }

    /** The generator for identity hashes, and for the seed of each {@code new Random()}. */
    Random numbers() {
        return initializers.isEmpty() ? numbers : initializers.element().numbers();
    }

    /** Stands in for {@code ThreadLocalRandom}, whose numbers depend on the thread's id as well as on its seed. */
    Random threadNumbers() {
        return initializers.isEmpty() ? threadNumbers : initializers.element().extras();
    }

    /**
     * Returns a repeatable random number, such as for a UUID. It does not draw from {@link #numbers()}, so a call
     * changes neither the identity hashes nor the seeds that scripts get afterwards.
     */
    long nextExtra() {
        return step() == null || !initializers.isEmpty() ? threadNumbers().nextLong() : mix(mix(stepSeed) + ++extras);
    }

    long readForLibrary(ClockSource source) {
        if (libraryClock == null) {
            return source.now();
        }
        Step running = initializers.isEmpty() ? step() : null;
        if (running != null && libraryStep == null) {
            libraryStep = running.withoutReadings();
        }
        return libraryClock.read(source, running == null ? null : libraryStep);
    }

    long read(ClockSource source) {
        return clock().read(
                        source,
                        initializers.isEmpty() ? step() : initializers.element().step());
    }
}
