package dev.molt.internal.reload.patch;

import dev.molt.internal.graph.access.Agent;
import dev.molt.internal.graph.access.JdkHooks;
import dev.molt.internal.reload.guard.Debugger;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import org.jspecify.annotations.Nullable;

/**
 * Whether this engine can patch classes, or must swap for every edit.
 *
 * @param redefiner null if it cannot patch
 * @param cause why it cannot, as {@code stats} shows it
 * @param notice the message that is logged at the first swap; null if it can patch, or the user asked for swaps
 */
public record Patching(
        @Nullable Redefiner redefiner,
        String cause,
        @Nullable String notice) {
    /** Decides whether this JVM can patch, and if so prepares it for that. */
    public static Patching start(boolean swapOnly) {
        Instrumentation instrumentation = Agent.instrumentation();
        if (swapOnly) {
            return new Patching(null, "--swap was given", null);
        }
        if (instrumentation == null || !instrumentation.isRedefineClassesSupported()) {
            return new Patching(
                    null,
                    "the JVM has no agent",
                    "Every edit is a swap, as this JVM was started without Molt's agent. To patch in place, pass it -javaagent: with the path of the molt-hotreload jar.");
        }
        if (Debugger.isAttachable()) {
            return new Patching(
                    null,
                    "a debugger may attach",
                    "Every edit is a swap, as a patch would clear a debugger's breakpoints. To patch in place, run without debugging.");
        }
        try {
            JdkHooks.install(instrumentation);
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError e) {
            return new Patching(
                    null,
                    "this JDK cannot be prepared for patches",
                    "Every edit is a swap, as this JDK cannot be prepared for patches (" + e + "). JDK 17 to 25 can.");
        }
        return new Patching(new Redefiner(instrumentation), "", null);
    }

    /** Prepares the JVM of a plain program. Nothing can be swapped there, so it is patched under a debugger too. */
    public static Patching forProgram(Instrumentation instrumentation)
            throws ReflectiveOperationException, UnmodifiableClassException {
        JdkHooks.install(instrumentation);
        return new Patching(new Redefiner(instrumentation), "", null);
    }

    /** Creates a planner. Only one thread at a time may use it. */
    public PatchPlanner newPlanner() {
        return new PatchPlanner(redefiner, cause);
    }
}
