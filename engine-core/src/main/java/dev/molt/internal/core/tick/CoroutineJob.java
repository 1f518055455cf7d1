package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.Coroutine;
import dev.molt.MoltException;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One running coroutine: its chain of calls, each a {@link CoroutineFrame}, and what the innermost waits for. */
@Rewound
public final class CoroutineJob extends Job {
    private static final int NO_CALL = -1;

    /**
     * Up to this call depth, a called method finds its frame by walking the chain from the outermost frame. That is
     * faster than storing a reference in {@link #farFrame}, which deeper calls do.
     */
    private static final int NEAR = 4;

    private final Coroutine.Body body;

    /**
     * The saved state of the coroutine's outermost method, which links to that of the methods it calls. The history
     * ignores it when it compares two runs of the game, because these objects keep stale values from finished calls,
     * and a reload drops those values.
     */
    @NotCompared
    private CoroutineFrame outermost = new CoroutineFrame(this, 0);

    /**
     * How many nested coroutine calls were in progress at the latest wait. More {@link CoroutineFrame}s than this may
     * be linked from {@link #outermost}; the extra ones are kept for reuse.
     */
    private int waitingCalls;

    /** The depth of the coroutine method that is about to be entered. */
    private int calledDepth = NO_CALL;

    /** The frame for the coroutine method that is about to be entered, if its depth is above {@link #NEAR}. */
    private @Nullable CoroutineFrame farFrame;

    private boolean running;
    private WaitKind kind = WaitKind.FRAMES;
    private double duration;
    private @Nullable Object condition;

    // How long the current wait has lasted. Both ticks and seconds are counted, since an edit may turn a wait for
    // frames into one for seconds. The counts may be ahead of the game, because the class Sleepers adds in advance the
    // ticks during which the ticker will skip this coroutine.
    @NotCompared
    private long ticksWaited;

    @NotCompared
    private double secondsWaited;

    CoroutineJob(Coroutine.Body body) {
        this.body = body;
    }

    @Override
    public boolean tick(double seconds, float dt, TickHandle handle) {
        count(1, seconds);
        if (sleeps()) {
            return false;
        }
        running = true;
        calledDepth = 0;
        try {
            body.run();
        } finally {
            calledDepth = NO_CALL;
            // A wait would have cleared "running". If it is still set, the coroutine has returned or thrown.
            if (running) {
                running = false;
                handle.unbind();
            }
        }
        return false;
    }

    /** Returns the object that the script passed to {@code ticker().run}, or null if a reload has removed its class. */
    public @Nullable Object body() {
        return body;
    }

    /** The calls that wait, outermost first. There are none before the first tick. */
    public List<WaitingCall> calls() {
        List<WaitingCall> calls = new ArrayList<>();
        CoroutineFrame frame = outermost;
        for (int depth = 0; depth < waitingCalls; depth++) {
            frame = depth == 0 ? frame : frame.callee();
            calls.add(frame.copy());
        }
        return calls;
    }

    /**
     * Replaces the saved state of the coroutine's waiting calls, so that they resume in reloaded code. Returns an
     * action that undoes the replacement, and any {@link #changeWait} made after it.
     */
    public Runnable replaceCalls(List<WaitingCall> calls) {
        CoroutineFrame oldOutermost = outermost;
        int oldCount = waitingCalls;
        WaitKind oldKind = kind;
        double oldDuration = duration;
        Object oldCondition = condition;
        outermost = new CoroutineFrame(this, 0);
        CoroutineFrame frame = outermost;
        for (int depth = 0; depth < calls.size(); depth++) {
            frame = depth == 0 ? frame : frame.callee();
            frame.load(calls.get(depth));
        }
        waitingCalls = calls.size();
        return () -> {
            outermost = oldOutermost;
            waitingCalls = oldCount;
            kind = oldKind;
            duration = oldDuration;
            condition = oldCondition;
        };
    }

    /**
     * Changes what the coroutine is waiting for, as when a reload turns a wait of 2 seconds into one of 5.
     * {@code argument} is the new duration or condition. The time waited so far still counts.
     */
    public void changeWait(WaitKind newKind, @Nullable Object argument) {
        if (argument instanceof Number number) {
            setWait(newKind, number.doubleValue(), null);
        } else {
            setWait(newKind, 0, argument);
        }
    }

    /**
     * Adds {@code ticks} ticks of {@code secondsEach} to the time that the coroutine has waited. A negative number
     * subtracts them.
     */
    void count(int ticks, double secondsEach) {
        ticksWaited += ticks;
        secondsWaited += ticks * secondsEach;
    }

    /**
     * Returns for how many of the coming ticks the coroutine is certain to keep waiting, if each lasts
     * {@code secondsEach}. The result may have a fraction, and is 0 if it waits for a condition.
     */
    double ticksSurelyAsleep(double secondsEach) {
        if (kind == WaitKind.SECONDS) {
            return (duration - Durations.TOLERANCE - secondsWaited) / secondsEach - 1;
        }
        return kind == WaitKind.FRAMES ? duration - ticksWaited - 1 : 0;
    }

    /**
     * Prefetches into the processor's cache the objects that resuming this coroutine needs, by reading from them. The
     * result only keeps the JIT from removing the reads.
     */
    int touch() {
        return waitingCalls + outermost.touch() + (condition == null ? 0 : 1) + (body instanceof Job ? 1 : 0);
    }

    boolean isRunning() {
        return running;
    }

    void beginWait(WaitKind newKind, double newDuration, @Nullable Object newCondition) {
        setWait(newKind, newDuration, newCondition);
        ticksWaited = 0;
        secondsWaited = 0;
    }

    /**
     * Returns whether the coroutine must still wait. If so, it records {@code frame} as the innermost waiting call. The
     * condition of an {@code until} is evaluated here, inside the coroutine, so an exception from the condition is
     * thrown in the coroutine's own code.
     */
    boolean mustWait(CoroutineFrame frame, int depth) {
        boolean waits =
                kind == WaitKind.UNTIL ? !((BooleanSupplier) requireNonNull(condition)).getAsBoolean() : sleeps();
        if (!waits) {
            condition = null;
            return false;
        }
        if (depth + 1 < waitingCalls) {
            frame.clearCallees(waitingCalls - depth - 1);
        }
        waitingCalls = depth + 1;
        running = false;
        return true;
    }

    void expectCall(CoroutineFrame caller, int depth) {
        calledDepth = depth;
        if (depth > NEAR) {
            farFrame = caller.callee();
        }
    }

    boolean endCall() {
        calledDepth = NO_CALL;
        return !running;
    }

    /**
     * Returns the frame for the coroutine method that is being entered. Returns null if the caller is ordinary code,
     * rather than this job or another coroutine method.
     */
    @Nullable
    CoroutineFrame takeCalledFrame() {
        int depth = calledDepth;
        calledDepth = NO_CALL;
        if (depth > NEAR) {
            CoroutineFrame far = farFrame;
            farFrame = null;
            return far;
        }
        CoroutineFrame frame = outermost;
        for (int i = 0; i < depth; i++) {
            frame = frame.callee();
        }
        return depth == NO_CALL ? null : frame;
    }

    /**
     * Whether the coroutine must certainly keep waiting. It is false if only script code could tell, as for the
     * condition of an {@code until}.
     */
    private boolean sleeps() {
        if (kind == WaitKind.FRAMES) {
            return ticksWaited < duration;
        } else if (kind == WaitKind.SECONDS) {
            return secondsWaited < duration - Durations.TOLERANCE;
        }
        return kind == WaitKind.UNTIL_DONE && condition instanceof TickHandle handle && handle.active();
    }

    private void setWait(WaitKind newKind, double newDuration, @Nullable Object newCondition) {
        if (newKind == WaitKind.FRAMES && newDuration < 0) {
            throw new MoltException("A wait of " + (long) newDuration + " frames is not possible. Give zero or more.");
        } else if (newKind == WaitKind.UNTIL || newKind == WaitKind.UNTIL_DONE) {
            requireNonNull(newCondition, "A wait needs something to wait for");
        }
        duration = Durations.check(newDuration);
        condition = newCondition;
        if (kind != newKind) {
            kind = newKind;
        }
    }
}
