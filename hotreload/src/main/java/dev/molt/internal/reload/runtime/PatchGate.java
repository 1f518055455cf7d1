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
import org.jspecify.annotations.Nullable;

/**
 * Keeps a plain program's threads out of a patch's code until the commit has ended. Without it, a thread could run new
 * code before an edited table has its new rows, or run code that is then undone.
 *
 * <p>Each method of a redefined class begins by asking the gate. Once the gate is open, the JIT compiles that to
 * nothing.
 */
public final class PatchGate {
    /** A waiting thread may hold a lock that the commit needs, so the threads go on after this long in any case. */
    private static final long LONGEST_NANOS = 3_000_000_000L;

    private static final long POLL_NANOS = 200_000;
    private static final MethodHandle PASS = MethodHandles.constant(boolean.class, true);
    private static final AtomicReference<PatchGate> LATEST = new AtomicReference<>(new PatchGate(fields -> {}));

    private final MutableCallSite site = new MutableCallSite(PASS);
    private final Set<String> entered = ConcurrentHashMap.newKeySet();
    private final Consumer<List<Field>> holdUsers;
    private volatile @Nullable Thread committer;
    private volatile boolean isUndone;
    private long deadline;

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

    /** Whether any thread has called a method of that name since this gate's patch. */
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
            // Restart the timeout of the waiting threads before and after the slow step of stopping the others, so that
            // none gives up and runs on too early.
            gate.restartDeadline();
            gate.holdUsers.accept(statics);
            gate.restartDeadline();
        }
    }

    /** Whether the thread with that stack is waiting at a gate. */
    public static boolean holds(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals(PatchGate.class.getName())
                        && frame.getMethodName().equals("await"));
    }

    static boolean isCommitting() {
        return requireNonNull(LATEST.get()).committer == Thread.currentThread();
    }

    @SuppressWarnings("UnusedMethod") // It is the call site's target while the gate is closed.
    private boolean await() {
        if (committer == Thread.currentThread()) {
            return true;
        }
        while (committer != null && deadline() - System.nanoTime() > 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return committer != null || !isUndone;
    }

    private synchronized void restartDeadline() {
        deadline = 0;
    }

    private synchronized long deadline() {
        deadline = deadline == 0 ? System.nanoTime() + LONGEST_NANOS : deadline;
        return deadline;
    }
}
