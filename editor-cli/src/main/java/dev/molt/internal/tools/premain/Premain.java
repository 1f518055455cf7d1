package dev.molt.internal.tools.premain;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The only class of molt-agent.jar. The JVM puts that jar on the program's class path, so this class loads the rest of
 * Molt, from the molt.jar beside it, in a loader that the program cannot see.
 */
public final class Premain {
    private Premain() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) throws InterruptedException {
        // Start Molt in a thread group outside the program's. All of Molt's threads inherit that group, so they do not
        // show when the program counts or lists its own threads.
        ThreadGroup group =
                new ThreadGroup(Thread.currentThread().getThreadGroup().getParent(), "molt");
        Thread thread = new Thread(group, () -> start(options, instrumentation), "molt-launch");
        thread.setDaemon(true);
        thread.start();
        thread.join();
    }

    private static void start(@Nullable String options, Instrumentation instrumentation) {
        try {
            Path own = Path.of(Premain.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            URL[] jars = {own.resolveSibling("molt.jar").toUri().toURL()};
            ClassLoader loader = new URLClassLoader("molt", jars, ClassLoader.getPlatformClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass("dev.molt.internal.control.host.ProgramAgent")
                    .getMethod("start", String.class, Instrumentation.class)
                    .invoke(null, options, instrumentation);
        } catch (Exception | LinkageError incomplete) {
            System.err.println("molt: error: The program runs without hot reload, as Molt cannot be loaded ("
                    + incomplete + "). Keep molt-agent.jar beside molt.jar and lib/, and run 'molt agent' again.");
        }
    }
}
