package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.Coroutine;
import dev.molt.MoltException;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One running coroutine: its chain of calls, each a {@link CoroutineFrame}, and what the innermost waits for. */
@Rewound
public final class CoroutineJob extends Job {
    private static final int NO_CALL = -1;

    private final Coroutine.Body body;
    private CoroutineFrame outermost = new CoroutineFrame(this, 0);

    /** The frames from depth 1 on, of which those beyond {@link #waitingCalls} are spare. Many coroutines need none. */
    private @Nullable List<CoroutineFrame> inner;

    /** The length of the chain at the latest wait. */
    private int waitingCalls;

    /** The depth of the coroutine method that is about to be entered. */
    private int calledDepth = NO_CALL;

    private boolean running;
    private WaitKind kind = WaitKind.FRAMES;
    private double duration;
    private @Nullable Object condition;

    // Both are counted for every wait, since an edit may turn one kind of wait into another.
    private long ticksWaited;
    private double secondsWaited;

    CoroutineJob(Coroutine.Body body) {
        this.body = body;
    }

    @Override
    public boolean tick(double seconds, float dt, TickHandle handle) {
        ticksWaited++;
        secondsWaited += seconds;
        if (sleeps()) {
            return false;
        }
        running = true;
        calledDepth = 0;
        try {
            body.run();
        } finally {
            calledDepth = NO_CALL;
            // Only a wait clears the flag, so the coroutine has returned or thrown.
            if (running) {
                running = false;
                handle.unbind();
            }
        }
        return false;
    }

    /** What was given to {@code run}, or null if a swap has removed that object's class. */
    public @Nullable Object body() {
        return body;
    }

    /** The calls that wait, outermost first. There are none before the first tick. */
    public List<WaitingCall> calls() {
        return IntStream.range(0, waitingCalls).mapToObj(depth -> frameAt(depth).copy()).toList();
    }

    /** Replaces the calls, for a reload, and returns an action that undoes that and any {@link #changeWait}. */
    public Runnable replaceCalls(List<WaitingCall> calls) {
        CoroutineFrame oldOutermost = outermost;
        List<CoroutineFrame> oldInner = inner;
        int oldCount = waitingCalls;
        WaitKind oldKind = kind;
        double oldDuration = duration;
        Object oldCondition = condition;
        outermost = new CoroutineFrame(this, 0, calls.get(0));
        List<CoroutineFrame> frames = new ArrayList<>();
        for (int depth = 1; depth < calls.size(); depth++) {
            frames.add(new CoroutineFrame(this, depth, calls.get(depth)));
        }
        inner = frames.isEmpty() ? null : frames;
        waitingCalls = calls.size();
        return () -> {
            outermost = oldOutermost;
            inner = oldInner;
            waitingCalls = oldCount;
            kind = oldKind;
            duration = oldDuration;
            condition = oldCondition;
        };
    }

    /** Gives the wait in progress another argument. The time that it has waited so far still counts. */
    public void changeWait(WaitKind newKind, @Nullable Object argument) {
        if (argument instanceof Number number) {
            setWait(newKind, number.doubleValue(), null);
        } else {
            setWait(newKind, 0, argument);
        }
    }

    boolean isRunning() {
        return running;
    }

    void beginWait(WaitKind newKind, double newDuration, @Nullable Object newCondition) {
        setWait(newKind, newDuration, newCondition);
        ticksWaited = 0;
        secondsWaited = 0;
    }

    /** The test of an {@code until} is asked here, inside the coroutine, so that a throw is one of the coroutine's own. */
    boolean mustWait(int depth) {
        boolean waits =
                kind == WaitKind.UNTIL ? !((BooleanSupplier) requireNonNull(condition)).getAsBoolean() : sleeps();
        if (!waits) {
            condition = null;
            return false;
        }
        for (int finished = depth + 1; finished < waitingCalls; finished++) {
            frameAt(finished).dropReferencesFrom(0);
        }
        waitingCalls = depth + 1;
        running = false;
        return true;
    }

    void expectCall(int depth) {
        calledDepth = depth;
    }

    boolean endCall() {
        calledDepth = NO_CALL;
        return !running;
    }

    /** The frame of the method that is being entered, or null if no coroutine has announced that call. */
    @Nullable
    CoroutineFrame takeCalledFrame() {
        int depth = calledDepth;
        calledDepth = NO_CALL;
        return depth == NO_CALL ? null : frameAt(depth);
    }

    private CoroutineFrame frameAt(int depth) {
        if (depth == 0) {
            return outermost;
        }
        if (inner == null) {
            inner = new ArrayList<>(2);
        }
        if (inner.size() < depth) {
            inner.add(new CoroutineFrame(this, depth));
        }
        return inner.get(depth - 1);
    }

    /** Whether the wait is known to go on, without running any script code. */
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
