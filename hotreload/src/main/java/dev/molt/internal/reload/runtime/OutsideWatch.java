package dev.molt.internal.reload.runtime;

import dev.molt.MoltException;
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
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Notes what the scripts and libraries on one game thread do outside the game, so that the history knows which frames
 * it cannot run again. Rewritten code calls the static methods, just before the call that they describe.
 */
public final class OutsideWatch {
    /** What a frame has done outside the game. Each constant outranks those before it. */
    public enum Use {
        NONE,
        /**
         * The frame has read a file, or a value that another thread may change. A second run may read something else.
         */
        READ,
        /** The frame has started a thread or a task. */
        HAND_OFF,
        /** The frame has written a file, used the network or started a process. A second run would do that again. */
        EFFECT
    }

    private static final ThreadLocal<@Nullable OutsideWatch> OF_THREAD = new ThreadLocal<>();

    /** Counts the {@link Use#EFFECT}s, such as writing a file, that happen on threads other than game threads. */
    private static final AtomicLong BACKGROUND_EFFECTS = new AtomicLong();

    private final long backgroundEffectsAtStart = BACKGROUND_EFFECTS.get();

    /**
     * The futures that this thread has completed or cancelled, and the latches, semaphores and phasers whose count it
     * has changed.
     */
    private final Set<Object> advanced = Collections.newSetFromMap(new WeakHashMap<>());

    private Use use = Use.NONE;
    private boolean mayHaveThreads;
    private boolean hasHandedOff;
    private boolean forbidsEffects;
    private @Nullable String refusedPlace;

    /** Returns the calling thread's watch, and creates it at the first call. Until then, the thread is not watched. */
    public static OutsideWatch ofThisThread() {
        OutsideWatch watch = OF_THREAD.get();
        if (watch == null) {
            watch = new OutsideWatch();
            OF_THREAD.set(watch);
        }
        return watch;
    }

    public static void reads() {
        note(Use.READ);
    }

    public static void handsOff() {
        note(Use.HAND_OFF);
    }

    public static void hasEffect() {
        note(Use.EFFECT);
    }

    /**
     * Notes a use of an atomic, a concurrent collection or a volatile field. It counts as a read from outside only once
     * the game has started a thread or task, because single-threaded games use these too.
     */
    public static void readsSharedValue() {
        OutsideWatch watch = OF_THREAD.get();
        if (watch != null && watch.hasHandedOff) {
            watch.add(Use.READ);
        }
    }

    /**
     * Notes a use of a stream, reader or writer. It counts only if the stream leads outside the JVM, as to a file or a
     * socket. One that leads to memory or the console does not.
     */
    public static void usesStream(@Nullable Object stream) {
        note(StreamEnds.useOf(stream));
    }

    /**
     * Notes that this thread is about to complete or cancel a future, or to change the count of a latch, a semaphore or
     * a phaser. The futures that depend on a {@code CompletableFuture} are noted with it.
     */
    public static void advances(@Nullable Object synchronizer) {
        OutsideWatch watch = OF_THREAD.get();
        if (watch == null || synchronizer == null || synchronizer instanceof Future<?> done && done.isDone()) {
            return;
        }
        Deque<Object> open = new ArrayDeque<>(List.of(synchronizer));
        Set<Object> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Object next = open.remove();
            if (seen.add(next) && next instanceof CompletableFuture<?> future) {
                open.addAll(Synchronizers.dependentsOf(future));
            }
        }
        watch.advanced.addAll(seen);
    }

    public boolean hasAdvanced(Object synchronizer) {
        return advanced.contains(synchronizer);
    }

    /**
     * Whether other threads may be working for the game. That is so once this thread has started a task or had an
     * {@link Use#EFFECT}, since an effect such as an HTTP request may finish on another thread.
     */
    public boolean mayHaveThreads() {
        return mayHaveThreads;
    }

    /** Returns the highest-ranking use since the last call, and resets it to {@link Use#NONE}. */
    public Use takeUse() {
        Use taken = use;
        use = Use.NONE;
        return taken;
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
     * Runs the work, and makes any call in it throw that could be noticed outside the game, such as writing a file (see
     * {@link #wouldShow}). Returns the source location of the first call that was refused, even if the script caught
     * the exception, or null if none was.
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

    private static void note(Use kind) {
        if (kind == Use.NONE) {
            return;
        }
        OutsideWatch watch = OF_THREAD.get();
        if (watch != null) {
            watch.add(kind);
        } else if (kind == Use.EFFECT) {
            BACKGROUND_EFFECTS.incrementAndGet();
        }
    }

    private void add(Use kind) {
        if (forbidsEffects && wouldShow(kind) && !isInStaticInitializer()) {
            MoltException refusal = new MoltException("A jump in time must have no effect outside the game.");
            List<String> places = Failure.of(refusal).places();
            refusedPlace = refusedPlace != null ? refusedPlace : places.isEmpty() ? "a library" : places.get(0);
            throw refusal;
        }
        hasHandedOff |= kind == Use.HAND_OFF;
        mayHaveThreads |= kind == Use.HAND_OFF || kind == Use.EFFECT;
        use = kind.compareTo(use) > 0 ? kind : use;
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
