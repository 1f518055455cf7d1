package dev.molt.internal.core.display;

import dev.molt.MoltException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * macOS lets only a process's first thread open windows, and Java runs {@code main} on that thread only under {@code
 * -XstartOnFirstThread}. With {@link #FLAGS}, the first thread serves the game window, and the program runs on another.
 */
public final class FirstThread {
    private static final String PROPERTY = "molt.windowOnFirstThread";

    /**
     * The JVM flags that reserve the process's first thread for the game window, as macOS lets no other thread open
     * one. The {@code molt} launcher script passes the same flags.
     */
    public static final List<String> FLAGS = List.of("-XstartOnFirstThread", "-D" + PROPERTY + "=true");

    private static final CompletableFuture<Runnable> WINDOW = new CompletableFuture<>();

    private FirstThread() {}

    /**
     * Whether the JVM was started with {@code -XstartOnFirstThread}. Java reveals that flag only by setting an
     * environment variable, {@code JAVA_STARTED_ON_FIRST_THREAD_} followed by the process's id.
     */
    public static boolean runsMain() {
        return System.getenv("JAVA_STARTED_ON_FIRST_THREAD_"
                        + ProcessHandle.current().pid())
                != null;
    }

    /** Whether {@link #FLAGS} have reserved the process's first thread for the game window, which macOS requires. */
    public static boolean servesGameWindow() {
        return Boolean.getBoolean(PROPERTY);
    }

    /**
     * Whether the user passed macOS's {@code -XstartOnFirstThread} without the rest of {@link #FLAGS}. Molt then leaves
     * the process's first thread to the scripts, so that they can open a window of their own.
     */
    public static boolean isLeftToScripts() {
        return runsMain() && !servesGameWindow();
    }

    /** Runs a program that ends with {@code System.exit}. Call it from {@code main}, before AWT is used. */
    public static void runProgram(Runnable program) {
        if (!servesGameWindow()) {
            program.run();
            return;
        }
        // Make AWT headless. Otherwise it would hang waiting for the first thread, which the game window occupies.
        Display.forgo();
        Thread main = new Thread(program, "main");
        main.setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
        main.start();
        Thread.currentThread().setName("molt-window");
        WINDOW.join().run();
    }

    /**
     * Runs the game window's loop on the process's first thread if {@link #FLAGS} have reserved that thread for it, as
     * on macOS. Otherwise the loop gets a new thread.
     */
    static void runWindow(Runnable loop) {
        if (servesGameWindow()) {
            WINDOW.complete(loop);
        } else {
            Thread thread = new Thread(loop, "molt-window");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Whether this is macOS, and the JVM was started without {@code -XstartOnFirstThread}. */
    static boolean isOutOfReach() {
        return System.getProperty("os.name").startsWith("Mac") && !runsMain();
    }

    /**
     * If this is macOS and {@code -XstartOnFirstThread} was not given, runs this process's command line again with
     * {@link #FLAGS}, and returns that process's exit code. The result is empty if no restart is needed or possible. A
     * built game does this because a jar's manifest cannot ask for a JVM flag.
     */
    public static OptionalInt restartIfNeeded() {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        if (!isOutOfReach() || servesGameWindow() || !Files.isExecutable(java)) {
            return OptionalInt.empty();
        }
        return ProcessHandle.current()
                .info()
                .arguments()
                .map(arguments -> OptionalInt.of(restart(java, List.of(arguments))))
                .orElse(OptionalInt.empty());
    }

    private static int restart(Path java, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(java.toString()));
        command.addAll(FLAGS);
        command.addAll(arguments);
        try {
            Process game = new ProcessBuilder(command).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(game::destroy));
            return game.onExit().join().exitValue();
        } catch (IOException e) {
            throw new MoltException("The game's window cannot be started: " + e + ". Start it with --software.", e);
        }
    }
}
