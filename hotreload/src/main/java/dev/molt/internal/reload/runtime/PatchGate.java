package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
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
    private static final AtomicReference<PatchGate> LATEST = new AtomicReference<>(new PatchGate());

    private final MutableCallSite site = new MutableCallSite(PASS);
    private final Set<String> entered = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Thread committer;
    private volatile boolean isUndone;
    private long deadline;

    private PatchGate() {}

    /** Closes a new gate for the commit that the calling thread is about to run. That thread itself passes. */
    public static PatchGate close() {
        PatchGate gate = new PatchGate();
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

    /** The bootstrap method. The call site gives false if the method must call itself again, to reach its old code. */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type, String methodName) {
        PatchGate gate = requireNonNull(LATEST.get());
        gate.entered.add(caller.lookupClass().getName() + "." + methodName);
        return gate.site;
    }

    static boolean isCommitting() {
        return requireNonNull(LATEST.get()).committer == Thread.currentThread();
    }

    @SuppressWarnings("UnusedMethod") // It is the call site's target while the gate is closed.
    private boolean await() {
        if (committer == Thread.currentThread()) {
            return true;
        }
        long end = deadline();
        while (committer != null && end - System.nanoTime() > 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return committer != null || !isUndone;
    }

    private synchronized long deadline() {
        deadline = deadline == 0 ? System.nanoTime() + LONGEST_NANOS : deadline;
        return deadline;
    }
}
