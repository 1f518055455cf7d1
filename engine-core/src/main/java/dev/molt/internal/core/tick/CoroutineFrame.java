package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a coroutine method: where it waits, and its variables. Only rewritten code calls the public methods.
 *
 * <p>A method that must wait saves its variables here and returns, and so do its callers. To go on, the job calls the
 * outermost method again. Each method then restores its variables, and jumps to the call or wait at which it stood.
 *
 * <p>These objects are reused, so waiting and going on allocate nothing. References are stored only if they differ, as
 * the garbage collector's write barrier would cost more than all the rest.
 */
@Rewound
public final class CoroutineFrame {
    /** The value of {@link #point} for a call that is not waiting, so that its method runs from the beginning. */
    private static final int START = 0;

    private static final int PRIMITIVE_FIELDS = 3;
    private static final int REFERENCE_FIELDS = 2;

    private final CoroutineJob job;
    private final int depth;
    private String method = "";
    private int point = START;
    private int line;
    private @Nullable CoroutineFrame callee;
    private @Nullable List<String> unassigned;

    // The coroutine method's first few saved variables are kept in fields, and only the rest in arrays. Most methods
    // need no more, and reading an array would cost one more cache miss.
    private long primitive0;
    private long primitive1;
    private long primitive2;
    private @Nullable Object reference0;
    private @Nullable Object reference1;
    private long @Nullable [] morePrimitives;
    private @Nullable Object @Nullable [] moreReferences;

    CoroutineFrame(CoroutineJob job, int depth) {
        this.job = job;
        this.depth = depth;
    }

    /**
     * Called at the start of each coroutine method. Returns the method's frame, with room to save the given numbers of
     * primitive and reference variables.
     */
    @SuppressWarnings("ReferenceEquality") // Methods' ids are interned.
    public static CoroutineFrame enter(String method, int primitiveCount, int referenceCount) {
        CoroutineJob job = LiveTicker.runningCoroutine();
        CoroutineFrame frame = job == null ? null : job.takeCalledFrame();
        if (frame == null) {
            throw new MoltException("A coroutine was called by code that cannot wait."
                    + " Call it from a @Coroutine method, or start it with ticker().run.");
        }
        if (frame.point == START || frame.method != method) {
            frame.prepare(method);
        }
        if (primitiveCount > PRIMITIVE_FIELDS || referenceCount > REFERENCE_FIELDS) {
            frame.makeRoom(primitiveCount, referenceCount);
        }
        return frame;
    }

    /**
     * Returns the number of the place at which the method must resume, or {@link #START} for a new call. It resets that
     * number, so the frame can be reused whether the method then returns or throws.
     */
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

    /** Whether the coroutine method must keep waiting, for example because the seconds it asked for have not passed. */
    public boolean mustWait() {
        return job.mustWait(this, depth);
    }

    /** Announces that this method is about to call another coroutine, which will get the next frame of the chain. */
    public void beginCall() {
        job.expectCall(this, depth + 1);
    }

    /** Returns whether the coroutine that was just called is now waiting. If so, its return value is meaningless. */
    public boolean calleeWaits() {
        return job.endCall();
    }

    /**
     * Records the point and the source line at which the method waits. The method will next save {@code referenceCount}
     * reference variables, so any further references from an earlier wait are cleared.
     */
    public void waitAt(int waitPoint, int waitLine, int referenceCount) {
        point = waitPoint;
        line = waitLine;
        dropReferencesFrom(referenceCount);
    }

    public void save(int index, int value) {
        save(index, (long) value);
    }

    public void save(int index, long value) {
        switch (index) {
            case 0 -> primitive0 = value;
            case 1 -> primitive1 = value;
            case 2 -> primitive2 = value;
            default -> requireNonNull(morePrimitives)[index - PRIMITIVE_FIELDS] = value;
        }
    }

    public void save(int index, float value) {
        save(index, Float.floatToRawIntBits(value));
    }

    public void save(int index, double value) {
        save(index, Double.doubleToRawLongBits(value));
    }

    public void save(int index, @Nullable Object value) {
        if (referenceAt(index) != value) {
            switch (index) {
                case 0 -> reference0 = value;
                case 1 -> reference1 = value;
                default -> requireNonNull(moreReferences)[index - REFERENCE_FIELDS] = value;
            }
        }
    }

    public int intAt(int index) {
        return (int) longAt(index);
    }

    public long longAt(int index) {
        return switch (index) {
            case 0 -> primitive0;
            case 1 -> primitive1;
            case 2 -> primitive2;
            default -> requireNonNull(morePrimitives)[index - PRIMITIVE_FIELDS];
        };
    }

    public float floatAt(int index) {
        return Float.intBitsToFloat(intAt(index));
    }

    public double doubleAt(int index) {
        return Double.longBitsToDouble(longAt(index));
    }

    public @Nullable Object referenceAt(int index) {
        return switch (index) {
            case 0 -> reference0;
            case 1 -> reference1;
            default -> requireNonNull(moreReferences)[index - REFERENCE_FIELDS];
        };
    }

    /** Returns the frame for any coroutine method that this frame's method calls, and creates it at first use. */
    CoroutineFrame callee() {
        if (callee == null) {
            callee = new CoroutineFrame(job, depth + 1);
        }
        return callee;
    }

    /**
     * Prefetches this frame and its callee's into the processor's cache, by reading their fields. The result only keeps
     * the JIT from removing the reads.
     */
    int touch() {
        return depth
                + (moreReferences == null ? 0 : 1)
                + (callee == null ? 0 : callee.depth + (callee.moreReferences == null ? 0 : 1));
    }

    /** Clears the references saved in the next {@code count} frames of the chain, whose calls have finished. */
    void clearCallees(int count) {
        CoroutineFrame frame = this;
        for (int i = 0; i < count; i++) {
            frame = frame.callee();
            frame.dropReferencesFrom(0);
        }
    }

    WaitingCall copy() {
        int primitiveCount = PRIMITIVE_FIELDS + (morePrimitives == null ? 0 : morePrimitives.length);
        return new WaitingCall(
                method,
                point,
                line,
                IntStream.range(0, primitiveCount).mapToObj(this::longAt).toList(),
                IntStream.range(0, referenceRoom())
                        .<@Nullable Object>mapToObj(this::referenceAt)
                        .toList(),
                unassigned == null ? List.of() : unassigned);
    }

    void load(WaitingCall call) {
        method = call.method();
        point = call.point();
        line = call.line();
        unassigned = call.unassigned().isEmpty() ? null : call.unassigned();
        makeRoom(call.primitives().size(), call.references().size());
        for (int i = 0; i < call.primitives().size(); i++) {
            save(i, call.primitives().get(i).longValue());
        }
        for (int i = 0; i < call.references().size(); i++) {
            save(i, call.references().get(i));
        }
    }

    /**
     * Sets this frame up for a new call of the coroutine method {@code entered}. It throws if a call of another method
     * still waits here. That should not happen, as a reload checks that each waiting caller still calls the same method
     * in the new code.
     */
    private void prepare(String entered) {
        if (point != START) {
            throw new MoltException("The coroutine that waited at " + copy().place()
                    + " cannot go on, as its call now leads to another method.");
        }
        if (!method.equals(entered)) {
            method = entered;
        }
        unassigned = null;
    }

    private void dropReferencesFrom(int first) {
        if (first == 0) {
            reference0 = null;
        }
        if (first <= 1) {
            reference1 = null;
        }
        if (moreReferences != null) {
            Arrays.fill(moreReferences, Math.max(0, first - REFERENCE_FIELDS), moreReferences.length, null);
        }
    }

    private int referenceRoom() {
        return REFERENCE_FIELDS + (moreReferences == null ? 0 : moreReferences.length);
    }

    private void makeRoom(int primitiveCount, int referenceCount) {
        int primitives = primitiveCount - PRIMITIVE_FIELDS;
        if (primitives > 0 && (morePrimitives == null || morePrimitives.length < primitives)) {
            morePrimitives = morePrimitives == null ? new long[primitives] : Arrays.copyOf(morePrimitives, primitives);
        }
        int references = referenceCount - REFERENCE_FIELDS;
        if (references > 0 && (moreReferences == null || moreReferences.length < references)) {
            moreReferences =
                    moreReferences == null ? new Object[references] : Arrays.copyOf(moreReferences, references);
        }
    }
}
