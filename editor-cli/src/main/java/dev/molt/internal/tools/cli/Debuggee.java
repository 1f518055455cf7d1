package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.process.SecondJvm;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Implements {@code molt run --debug-port} by running the same command in a child process on the same terminal, because
 * a JVM can load the debug agent only at start-up. Neither process outlives the other.
 */
final class Debuggee {
    private static final String PARENT = "molt.parent";
    private static final long POLL_MILLIS = 200;

    /**
     * How long the child gets to shut down before it is killed. It cannot shut down while a debugger has suspended all
     * its threads.
     */
    private static final long PATIENCE_SECONDS = RunningEngine.SHUTDOWN_SECONDS + 2;

    private Debuggee() {}

    /**
     * Runs Molt with these arguments in a child JVM that has the debug agent. Waits for it to end, and returns its exit
     * code.
     */
    static int run(DebugPort port, List<String> arguments) {
        List<String> flags = List.of(
                port.agentFlag(), "-D" + PARENT + "=" + ProcessHandle.current().pid());
        try {
            Process engine = SecondJvm.with(flags, arguments).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> end(engine), "molt-shutdown"));
            return engine.waitFor();
        } catch (IOException | InterruptedException e) {
            throw new MoltException(
                    "The engine cannot be started for debugging: " + e + ". Run it without --debug-port.", e);
        }
    }

    /**
     * Makes the child process exit when its parent is gone. A parent that is killed outright cannot pass a signal on.
     */
    static void followParent() {
        Long parent = Long.getLong(PARENT);
        if (parent != null) {
            Thread thread = new Thread(() -> exitAfter(parent), "molt-parent");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void exitAfter(long parent) {
        try {
            // Poll for a change of parent process, and not for the parent's death. A dead process still counts as alive
            // until it is reaped, but its children are given a new parent at once.
            while (ProcessHandle.current()
                    .parent()
                    .filter(process -> process.pid() == parent)
                    .isPresent()) {
                Thread.sleep(POLL_MILLIS);
            }
            System.exit(Main.FAILED);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void end(Process engine) {
        // On Windows, destroy() would kill the child without a clean shutdown, and Ctrl-C has already reached it.
        if (engine.supportsNormalTermination()) {
            engine.destroy();
        }
        try {
            if (!engine.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                engine.destroyForcibly().waitFor();
            }
        } catch (InterruptedException e) {
            engine.destroyForcibly();
        }
    }
}
