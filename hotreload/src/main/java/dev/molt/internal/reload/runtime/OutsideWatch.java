package dev.molt.internal.reload.runtime;

import dev.molt.MoltException;
import dev.molt.internal.core.chance.Scrambler;
import dev.molt.internal.core.jdk.IdentityHashes;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.graph.Synchronizers;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the scripts and libraries on one game thread do outside the game, so that the history knows which
 * frames it cannot simply run again. Rewritten code reports to it through {@link OutsideRuntime}.
 */
public final class OutsideWatch {
    /** What a frame has done outside the game. Each constant outranks those before it. */
    public enum Use {
        NONE,

        /** It has read something that does not go back in time, such as a file. A second run may get something else. */
        READ,

        /** It has started a thread or a task. */
        HAND_OFF,

        /** It has written a file, used the network or started a process. A second run would do that twice. */
        EFFECT
    }

    /**
     * What one frame has had to do with the world outside the game.
     *
     * @param use the highest-ranking use since the frame before ended, which includes commands and drawing
     * @param checksum a hash of the values that the frame itself has read from outside, or zero if it read none
     * @param hasUnseenInput whether the frame has also taken in something that the checksum does not cover
     */
    public record Report(Use use, long checksum, boolean hasUnseenInput) {
        public static final Report NOTHING = new Report(Use.NONE, 0, false);
    }

    private static final ThreadLocal<@Nullable OutsideWatch> OF_THREAD = new ThreadLocal<>();

    /** Counts the effects on all threads that run no game. */
    private static final AtomicLong BACKGROUND_EFFECTS = new AtomicLong();

    private final long backgroundEffectsAtStart = BACKGROUND_EFFECTS.get();

    /**
     * The futures that this thread has completed or cancelled, and the latches, semaphores and phasers whose count it
     * has changed.
     */
    private final Set<Object> advanced = Collections.newSetFromMap(new WeakHashMap<>());

    /** Null until this thread first hands off work, or has an effect. */
    private @Nullable WorkerThreads threads;

    private Use use = Use.NONE;
    private long uses;

    private long checksum;
    private boolean hasUnseenInput;

    /** The number from which the next key's identity hash is made. Each run of a frame begins with the same. */
    private long nextKey;

    /** A thread that has worked since the last call of {@link #takeUnwatchedCause}, as far as has been looked. */
    private @Nullable String worker;

    private @Nullable String blindSpot;
    private @Nullable String lastingBlindSpot;
    private boolean forbidsEffects;

    private @Nullable String refusedPlace;
    private @Nullable String placeOfFirstUse;

    /** Returns the calling thread's watch, and creates it at the first call. Until then, the thread is not watched. */
    public static OutsideWatch ofThisThread() {
        OutsideWatch watch = OF_THREAD.get();
        if (watch == null) {
            watch = new OutsideWatch();
            OF_THREAD.set(watch);
        }
        return watch;
    }

    /** Call it before a play's first scene is built. The objects of earlier plays are gone then. */
    public void beginPlay() {
        blindSpot = null;
    }

    public void beginFrame(long frame) {
        checksum = 0;
        hasUnseenInput = false;
        nextKey = Scrambler.mix(frame + 1);
        placeOfFirstUse = null;
    }

    public Report endFrame() {
        Report report = use == Use.NONE ? Report.NOTHING : new Report(use, checksum, hasUnseenInput);
        use = Use.NONE;
        return report;
    }

    /** Counts all uses so far. Compare two counts to learn whether the code between them has reached outside. */
    public long uses() {
        return uses;
    }

    /** Whether a thread of the game has done any work since the last call of this or {@link #takeUnwatchedCause}. */
    public boolean lookForThreadWork() {
        String found = threads == null ? null : threads.takeWorker();
        worker = found == null ? worker : found;
        return found != null;
    }

    /** Where the latest frame first reached outside the game. It is known only for a frame that ran in a jump. */
    public @Nullable String placeOfFirstUse() {
        return placeOfFirstUse;
    }

    /**
     * Returns why the game may have changed since the last call in a way that no rewritten call has reported, such as
     * "the thread 'loader' was at work". It returns null if there is no such cause.
     */
    public @Nullable String takeUnwatchedCause() {
        lookForThreadWork();
        String found = worker;
        worker = null;
        if (found != null) {
            return "the thread '" + found + "' was at work";
        }
        return blindSpot != null ? blindSpot : lastingBlindSpot;
    }

    public boolean hasAdvanced(Object synchronizer) {
        return advanced.contains(synchronizer);
    }

    /**
     * Whether other threads may be working for the game. That is so once this thread has started a task or had an
     * {@link Use#EFFECT}, since an effect such as an HTTP request may finish on another thread.
     */
    public boolean mayHaveThreads() {
        return threads != null;
    }

    /**
     * Whether repeating a use of that kind could be noticed outside the game. An effect always could. Starting a task
     * could if any background thread has had an effect since this watch was created.
     */
    public boolean wouldShow(Use repeated) {
        return repeated == Use.EFFECT
                || repeated == Use.HAND_OFF && BACKGROUND_EFFECTS.get() != backgroundEffectsAtStart;
    }

    /**
     * Runs the work, in which each call that {@link #wouldShow} throws before it has any effect. Returns the place of
     * the first such call, even if the script caught the exception, or else null.
     */
    public @Nullable String forbiddingEffects(Runnable work) {
        forbidsEffects = true;
        refusedPlace = null;
        try {
            work.run();
            return refusedPlace;
        } finally {
            forbidsEffects = false;
        }
    }

    /** Returns the calling thread's watch, or null if that thread runs no recorded game. */
    static @Nullable OutsideWatch current() {
        return OF_THREAD.get();
    }

    static void note(Use kind) {
        OutsideWatch watch = OF_THREAD.get();
        if (watch == null) {
            BACKGROUND_EFFECTS.addAndGet(kind == Use.EFFECT ? 1 : 0);
        } else if (kind == Use.READ) {
            watch.add(kind);
        } else {
            watch.addUnseen(kind);
        }
    }

    boolean hasUnseenInput() {
        return hasUnseenInput;
    }

    void addUnseen(Use kind) {
        add(kind);
        hasUnseenInput = true;
    }

    void addResult(long bits) {
        checksum = Scrambler.mix(checksum + bits + 1);
    }

    /**
     * Gives a key that has no identity hash yet the one that it gets in each run of this frame. The key may have one
     * already, which may differ between two runs, so the hash also counts as a value that was read from outside.
     */
    void addIdentityKey(Object key) {
        IdentityHashes.give(key, 1 + Math.floorMod(Scrambler.mix(++nextKey), Integer.MAX_VALUE));
        add(Use.READ);
        addResult(System.identityHashCode(key));
    }

    /** Notes that this thread advances the synchronizer, and so also the futures that depend on it. */
    void addAdvanced(Object synchronizer) {
        Deque<Object> open = new ArrayDeque<>(List.of(synchronizer));
        Set<Object> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Object next = open.remove();
            if (seen.add(next) && next instanceof CompletableFuture<?> future) {
                open.addAll(Synchronizers.dependentsOf(future));
            }
        }
        advanced.addAll(seen);
    }

    /** Notes that any later frame of this play may be influenced in a way that cannot be watched. */
    void setBlindSpot(String cause) {
        blindSpot = cause;
    }

    /** As {@link #setBlindSpot}, for the later plays too. */
    void setBlindSpotForGood(String cause) {
        lastingBlindSpot = cause;
    }

    private void add(Use kind) {
        if (forbidsEffects && wouldShow(kind) && !isInStaticInitializer()) {
            refusedPlace = refusedPlace != null ? refusedPlace : place();
            throw new MoltException("A jump in time must have no effect outside the game.");
        } else if (forbidsEffects && placeOfFirstUse == null) {
            placeOfFirstUse = place();
        }
        if (kind != Use.READ) {
            threads = threads == null ? new WorkerThreads() : threads;
            threads.noteHandOff();
        }
        use = kind.compareTo(use) > 0 ? kind : use;
        uses++;
    }

    /** The file and line of the innermost script that this thread is running. */
    private static String place() {
        List<String> places = Failure.of(new MoltException("")).places();
        return places.isEmpty() ? "a library" : places.get(0);
    }

    /**
     * Whether this thread is running a static initializer. Effects are not refused there, because the exception would
     * leave the class unusable for good.
     */
    private static boolean isInStaticInitializer() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
}
