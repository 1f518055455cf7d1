package dev.molt.internal.reload.runtime;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.util.function.Supplier;

/**
 * The time limit's check, which scripts call wherever they could loop for ever. Each project has its own copy of this
 * class, whose loader supplies the project's call site. Scripts use a plain static call, because tens of thousands of
 * {@code invokedynamic} instructions would be slow to link.
 */
public final class Checkpoint {
    private static final MethodHandle CHECK =
            ((CallSite) ((Supplier<?>) Checkpoint.class.getClassLoader()).get()).dynamicInvoker();

    private Checkpoint() {}

    /** Does nothing until the watchdog arms the call site, and the JIT compiles it to nothing. */
    public static void check() throws Throwable {
        CHECK.invokeExact();
    }
}
