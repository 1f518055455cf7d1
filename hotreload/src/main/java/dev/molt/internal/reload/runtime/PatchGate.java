package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a plain program's threads out of a patch's code until the commit has ended. Without it, a thread could run new
 * code before an edited table has its new rows, or run code that is then undone.
 *
 * <p>Each method of a redefined class begins by asking the gate. Once the gate is open, the JIT compiles that to
 * nothing.
 */
public final class PatchGate {
    /** How long threads wait for a commit that is itself waiting, perhaps for a lock that one of them holds. */
    private static final long LONGEST_STALL_NANOS = 3_000_000_000L;

    /**
     * The longest that other threads wait at the gate while the committing thread is running, and not blocked. A limit
     * is needed because an edited initializer may never end.
     */
    private static final long LONGEST_RUN_NANOS = 15_000_000_000L;

    private static final long POLL_NANOS = 200_000;
    private static final MethodHandle PASS = MethodHandles.constant(boolean.class, true);
    private static final AtomicReference<PatchGate> LATEST = new AtomicReference<>(new PatchGate(fields -> {}));

    private final MutableCallSite site = new MutableCallSite(PASS);
    private final Set<String> entered = ConcurrentHashMap.newKeySet();
    private final Consumer<List<Field>> holdUsers;
    private volatile @Nullable Thread committer;
    private volatile boolean isUndone;
    private volatile @Nullable RepeatedBlocks blocks;

    /**
     * The {@code nanoTime} at which the first thread began to wait for the commit at this gate, or 0 if none has since
     * the last {@link #restartDeadline}.
     */
    private long waitingSince;

    private PatchGate(Consumer<List<Field>> holdUsers) {
        this.holdUsers = holdUsers;
    }

    /**
     * Creates a closed gate for the commit that the calling thread is about to run. It blocks every thread but that
     * one.
     *
     * @param holdUsers keeps other threads from using the given static fields; {@link #holdUsersOf} calls it
     */
    public static PatchGate close(Consumer<List<Field>> holdUsers) {
        PatchGate gate = new PatchGate(holdUsers);
        try {
            gate.site.setTarget(MethodHandles.lookup().bind(gate, "await", PASS.type()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        gate.committer = Thread.currentThread();
        LATEST.set(gate);
        return gate;
    }

    /** Lets the threads go on: into the new code if the commit has landed, and otherwise into the old. */
    public void open(boolean hasLanded) {
        isUndone = !hasLanded;
        site.setTarget(PASS);
        committer = null;
    }

    /**
     * Whether any thread has begun to run the new code of a method with that name, since the patch for which this gate
     * was created.
     */
    public boolean hasEntered(String className, String methodName) {
        return entered.contains(className + "." + methodName);
    }

    /**
     * The bootstrap method for the check at the start of each patched method. The check waits for the commit to end,
     * and returns false if it was undone. The patched method then calls itself again, to run its restored old code.
     */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type, String methodName) {
        PatchGate gate = requireNonNull(LATEST.get());
        gate.entered.add(caller.lookupClass().getName() + "." + methodName);
        return gate.site;
    }

    /**
     * Returns once no other thread can use those static fields until the commit ends. It does nothing in the engine,
     * where the game stands still during a commit.
     */
    public static void holdUsersOf(List<Field> statics) {
        if (isCommitting() && !statics.isEmpty()) {
            PatchGate gate = requireNonNull(LATEST.get());
            // Keeping further threads away from the fields is slow. Restart the timeout of the threads that already
            // wait at the gate before and after that step, so that none of them stops waiting too early.
            gate.restartDeadline();
            gate.holdUsers.accept(statics);
            gate.restartDeadline();
        }
    }

    /**
     * Calls {@code run}, which runs a class's static blocks again and so overwrites its static fields for a while.
     * Afterwards it calls {@code restoreLiveValues}, exactly once. If another thread waits too long at the gate, the
     * blocks are aborted. Call {@link #holdUsersOf} first.
     *
     * @param givenUp creates the exception to throw after an abort, from the name of the thread that waited too long
     */
    public static void repeatBlocks(
            Runnable run, Runnable restoreLiveValues, Function<String, RuntimeException> givenUp) {
        if (!isCommitting()) {
            try {
                run.run();
            } finally {
                restoreLiveValues.run();
            }
            return;
        }
        RepeatedBlocks blocks = new RepeatedBlocks(restoreLiveValues);
        PatchGate gate = requireNonNull(LATEST.get());
        gate.blocks = blocks;
        try {
            run.run();
        } catch (RuntimeException | Error thrown) {
            if (blocks.impatientThread() == null) {
                throw thrown;
            }
        } finally {
            blocks.end();
            gate.restartDeadline();
            gate.blocks = null;
        }
        String impatient = blocks.impatientThread();
        if (impatient != null) {
            throw givenUp.apply(impatient);
        }
    }

    /**
     * Throws an error if the calling thread is running static blocks in {@link #repeatBlocks}, and another thread has
     * aborted that run after waiting too long for it.
     */
    public static void throwIfGivenUp() {
        RepeatedBlocks running = requireNonNull(LATEST.get()).blocks;
        if (running != null && isCommitting()) {
            running.throwIfGivenUp();
        }
    }

    /** Whether the thread with that stack is waiting at a gate. */
    public static boolean holds(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals(PatchGate.class.getName())
                        && frame.getMethodName().equals("await"));
    }

    /** Whether the calling thread is applying a save to a plain program. */
    public static boolean isCommitting() {
        return requireNonNull(LATEST.get()).committer == Thread.currentThread();
    }

    @SuppressWarnings("UnusedMethod") // It is the call site's target while the gate is closed.
    private boolean await() {
        if (committer == Thread.currentThread()) {
            throwIfGivenUp();
            return true;
        }
        while (committer != null && !mayGoOnEarly()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return committer != null || !isUndone;
    }

    private synchronized void restartDeadline() {
        waitingSince = 0;
    }

    private synchronized boolean mayGoOnEarly() {
        waitingSince = waitingSince == 0 ? System.nanoTime() : waitingSince;
        Thread working = committer;
        boolean isRunning = working != null && working.getState() == Thread.State.RUNNABLE;
        RepeatedBlocks running = blocks;
        boolean isOverdue = System.nanoTime() - waitingSince > (isRunning ? LONGEST_RUN_NANOS : LONGEST_STALL_NANOS)
                || running != null && running.impatientThread() != null;
        return isOverdue && (running == null || running.giveUp());
    }
}
