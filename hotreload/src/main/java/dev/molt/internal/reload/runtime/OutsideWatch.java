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
    /**
     * What a frame has done outside the game. If it has done several of these things, the one that is declared last
     * counts.
     */
    public enum Use {
        NONE,

        /**
         * The frame has read something that a jump does not restore, such as a file. A second run may get something
         * else.
         */
        READ,

        /** The frame has started a thread, or given a task to another thread. */
        HAND_OFF,

        /** The frame has written a file, used the network or started a process. A second run would do that again. */
        EFFECT
    }

    /**
     * What one frame has done outside the game.
     *
     * @param use the most serious kind of use since the frame before ended, which includes commands and drawing
     * @param checksum a hash of the values that the frame itself has read from outside, or zero if it read none
     * @param hasUnseenInput whether the frame may also depend on something that the checksum does not cover, such as
     *     bytes that it read into an array, or a task that it started
     */
    public record Report(Use use, long checksum, boolean hasUnseenInput) {
        public static final Report NOTHING = new Report(Use.NONE, 0, false);
    }

    private static final ThreadLocal<@Nullable OutsideWatch> OF_THREAD = new ThreadLocal<>();

    /**
     * Counts the effects outside the game, such as writing a file, that scripts and libraries have had on threads that
     * run no game.
     */
    private static final AtomicLong BACKGROUND_EFFECTS = new AtomicLong();

    private final long backgroundEffectsAtStart = BACKGROUND_EFFECTS.get();

    /**
     * The futures that this thread has completed or cancelled, and the latches, semaphores and phasers whose count it
     * has changed.
     */
    private final Set<Object> advanced = Collections.newSetFromMap(new WeakHashMap<>());

    /**
     * Tracks the threads that work for the game. It is null until the game thread first starts a thread or a task, or
     * has an {@link Use#EFFECT}.
     */
    private @Nullable WorkerThreads threads;

    private Use use = Use.NONE;
    private long uses;

    private long checksum;
    private boolean hasUnseenInput;

    /**
     * The counter from which {@link #addIdentityKey} makes identity hashes for the keys of hash tables. It is seeded
     * with the frame's number, so each run of a frame hands out the same hashes.
     */
    private long nextKey;

    /**
     * The name of a thread of the game that {@link #lookForThreadWork} has found at work since the last call of
     * {@link #takeUnwatchedCause}, or null.
     */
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

    /**
     * Forgets what {@link #setBlindSpot} has noted for the previous play, such as a library's {@code Disposable}, as
     * that play's objects are gone. Call it before a play's first scene is built.
     */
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

    /**
     * Returns how many calls on this thread have reached outside the game so far. Compare two counts to learn whether
     * the code between them has done so.
     */
    public long uses() {
        return uses;
    }

    /** Whether a thread of the game has done any work since the last call of this or {@link #takeUnwatchedCause}. */
    public boolean lookForThreadWork() {
        String found = threads == null ? null : threads.takeWorker();
        worker = found == null ? worker : found;
        return found != null;
    }

    /**
     * Returns the file and line at which the latest frame first reached outside the game. It is null if the frame did
     * not, or if it did not run as part of a jump.
     */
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
     * Whether repeating a use of that kind could be noticed outside the game. That is always so for an
     * {@link Use#EFFECT}, such as writing a file. For starting a task, it is so if any background thread has had such
     * an effect since this watch was created.
     */
    public boolean wouldShow(Use repeated) {
        return repeated == Use.EFFECT
                || repeated == Use.HAND_OFF && BACKGROUND_EFFECTS.get() != backgroundEffectsAtStart;
    }

    /**
     * Runs the work, and makes each call in it that could be noticed outside the game ({@link #wouldShow}) throw before
     * it has any effect. Returns the file and line of the first such call, even if the script caught the exception, or
     * null if there was none.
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
            if (kind == Use.EFFECT) {
                BACKGROUND_EFFECTS.incrementAndGet();
            }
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
     * Gives a hash table's key an identity hash that is the same in each run of this frame, unless the key has one
     * already. An existing hash may differ between two runs, so the hash is also added to the frame's checksum, as a
     * value that was read from outside.
     */
    void addIdentityKey(Object key) {
        IdentityHashes.give(key, 1 + Math.floorMod(Scrambler.mix(++nextKey), Integer.MAX_VALUE));
        add(Use.READ);
        addResult(System.identityHashCode(key));
    }

    /**
     * Notes that this thread is completing the future, or changing the count of the latch, semaphore or phaser. The
     * futures that depend on a {@code CompletableFuture} are noted with it, as they complete in the same call.
     */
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

    /**
     * Notes that any later frame of this play may be influenced in a way that no rewritten call reports, as by a Swing
     * listener. {@link #takeUnwatchedCause} then returns {@code cause}.
     */
    void setBlindSpot(String cause) {
        blindSpot = cause;
    }

    /**
     * Notes that any later frame, of this play and all later ones, may be influenced in a way that no rewritten call
     * reports, as by native code.
     */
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
