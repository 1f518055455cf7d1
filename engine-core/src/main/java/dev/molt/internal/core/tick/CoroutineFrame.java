package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a coroutine method: where it waits, and its variables. Only rewritten code calls the public methods.
 *
 * <p>A method that must wait saves its variables here and returns, and so do its callers. To go on, the job calls the
 * outermost method again. Each method then restores its variables, and jumps to the call or wait at which it stood.
 *
 * <p>A steady frame allocates nothing, because these objects are reused. References are stored only if they differ, as
 * the garbage collector's write barrier would cost more than all the rest.
 */
@Rewound
public final class CoroutineFrame {
    /** The point of a call that has not waited. */
    private static final int START = 0;

    private final CoroutineJob job;
    private final int depth;
    private String method = "";
    private int point = START;
    private int line;
    private long @Nullable [] primitives;
    private @Nullable Object @Nullable [] references;
    private @Nullable List<String> unassigned;

    CoroutineFrame(CoroutineJob job, int depth) {
        this.job = job;
        this.depth = depth;
    }

    CoroutineFrame(CoroutineJob job, int depth, WaitingCall call) {
        this(job, depth);
        method = call.method();
        point = call.point();
        line = call.line();
        primitives = call.primitives().stream().mapToLong(Long::longValue).toArray();
        references = call.references().toArray();
        unassigned = call.unassigned().isEmpty() ? null : call.unassigned();
    }

    /** Begins each coroutine method, and returns its frame, with room for that many variables. */
    public static CoroutineFrame enter(String method, int primitiveCount, int referenceCount) {
        CoroutineJob job = LiveTicker.runningCoroutine();
        CoroutineFrame frame = job == null ? null : job.takeCalledFrame();
        if (frame == null) {
            throw new MoltException("A coroutine was called by code that cannot wait."
                    + " Call it from a @Coroutine method, or start it with ticker().run.");
        }
        if (!frame.method.equals(method)) {
            if (frame.point != START) {
                throw new MoltException("The coroutine that waited at " + frame.copy().place()
                        + " cannot go on, as its call now leads to another method.");
            }
            frame.method = method;
        }
        if (frame.point == START) {
            frame.unassigned = null;
        }
        frame.makeRoom(primitiveCount, referenceCount);
        return frame;
    }

    /** The point at which the method goes on. The frame is then free again, however the method ends. */
    public int takePoint() {
        int taken = point;
        point = START;
        return taken;
    }

    public static void frames(int count, CoroutineFrame frame) {
        frame.job.beginWait(WaitKind.FRAMES, count, null);
    }

    public static void seconds(double seconds, CoroutineFrame frame) {
        frame.job.beginWait(WaitKind.SECONDS, seconds, null);
    }

    public static void until(BooleanSupplier test, CoroutineFrame frame) {
        frame.job.beginWait(WaitKind.UNTIL, 0, test);
    }

    public static void untilDone(TickHandle handle, CoroutineFrame frame) {
        frame.job.beginWait(WaitKind.UNTIL_DONE, 0, handle);
    }

    /** Whether the wait that this method has begun is still on. */
    public boolean mustWait() {
        return job.mustWait(depth);
    }

    /** Comes just before a call of another coroutine. */
    public void beginCall() {
        job.expectCall(depth + 1);
    }

    /** Comes just after that call, and tells whether it waits, in which case its result means nothing. */
    public boolean calleeWaits() {
        return job.endCall();
    }

    /** Notes where the method waits. It is about to save that many references, so any others are dropped. */
    public void waitAt(int waitPoint, int waitLine, int referenceCount) {
        point = waitPoint;
        line = waitLine;
        dropReferencesFrom(referenceCount);
    }

    public void save(int index, int value) {
        save(index, (long) value);
    }

    public void save(int index, long value) {
        requireNonNull(primitives)[index] = value;
    }

    public void save(int index, float value) {
        save(index, Float.floatToRawIntBits(value));
    }

    public void save(int index, double value) {
        save(index, Double.doubleToRawLongBits(value));
    }

    public void save(int index, @Nullable Object value) {
        @Nullable Object[] saved = requireNonNull(references);
        if (saved[index] != value) {
            saved[index] = value;
        }
    }

    public int intAt(int index) {
        return (int) longAt(index);
    }

    public long longAt(int index) {
        return requireNonNull(primitives)[index];
    }

    public float floatAt(int index) {
        return Float.intBitsToFloat(intAt(index));
    }

    public double doubleAt(int index) {
        return Double.longBitsToDouble(longAt(index));
    }

    public @Nullable Object referenceAt(int index) {
        return requireNonNull(references)[index];
    }

    void dropReferencesFrom(int first) {
        for (int i = first; references != null && i < references.length; i++) {
            references[i] = null;
        }
    }

    WaitingCall copy() {
        return new WaitingCall(
                method,
                point,
                line,
                primitives == null ? List.of() : Arrays.stream(primitives).boxed().toList(),
                references == null ? List.of() : Arrays.asList(references.clone()),
                unassigned == null ? List.of() : unassigned);
    }

    private void makeRoom(int primitiveCount, int referenceCount) {
        if (primitiveCount > 0 && (primitives == null || primitives.length < primitiveCount)) {
            primitives = primitives == null ? new long[primitiveCount] : Arrays.copyOf(primitives, primitiveCount);
        }
        if (referenceCount > 0 && (references == null || references.length < referenceCount)) {
            references = references == null ? new Object[referenceCount] : Arrays.copyOf(references, referenceCount);
        }
    }
}
