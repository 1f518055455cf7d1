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
        /** It has read a file, or a value that another thread may change. A second run may get something else. */
        READ,
        /** It has started a thread or a task. */
        HAND_OFF,
        /** It has written a file, used the network or started a process. A second run would do that twice. */
        EFFECT
    }

    private static final ThreadLocal<@Nullable OutsideWatch> OF_THREAD = new ThreadLocal<>();

    /** Counts the effects on all threads that run no game. */
    private static final AtomicLong BACKGROUND_EFFECTS = new AtomicLong();

    private final long backgroundEffectsAtStart = BACKGROUND_EFFECTS.get();

    /** The futures, latches and the like that this thread has itself completed or counted. */
    private final Set<Object> advanced = Collections.newSetFromMap(new WeakHashMap<>());

    private Use use = Use.NONE;
    private boolean mayHaveThreads;
    private boolean hasHandedOff;
    private boolean forbidsEffects;
    private @Nullable String refusedPlace;

    /** The calling thread's watch, which begins with the first call. */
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

    /** For an atomic, a concurrent collection or a volatile field. Games without threads use these too. */
    public static void readsSharedValue() {
        OutsideWatch watch = OF_THREAD.get();
        if (watch != null && watch.hasHandedOff) {
            watch.add(Use.READ);
        }
    }

    /** For a call that is given a stream, reader or writer, which may as well end in memory or at the console. */
    public static void usesStream(@Nullable Object stream) {
        note(StreamEnds.useOf(stream));
    }

    /** For a call that completes or cancels a future, or changes the count of a latch, a semaphore or a phaser. */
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

    /** Whether this thread has started a task, or has had an effect, which may end on another thread as a request does. */
    public boolean mayHaveThreads() {
        return mayHaveThreads;
    }

    /** Returns the highest use since the last call. */
    public Use takeUse() {
        Use taken = use;
        use = Use.NONE;
        return taken;
    }

    /**
     * Whether doing that again would show outside the game. A task counts once any background thread has had an effect.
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

    /** An exception in a static initializer would leave its class unusable for good. */
    private static boolean isInStaticInitializer() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
}
