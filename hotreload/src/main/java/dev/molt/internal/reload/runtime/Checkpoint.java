package dev.molt.internal.reload.runtime;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.util.function.Supplier;

/**
 * What scripts call wherever they could go on for ever. Each project has a copy of this class, in a loader that supplies the
 * project's call site. A plain call to it links far sooner than a dynamic one, of which a large game would have tens of thousands.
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
