package dev.molt.internal.tools.cli;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.host.ProjectControl;
import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.audio.Device;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.display.FirstThread;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.editor.console.Console;
import dev.molt.internal.editor.console.LogFile;
import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.tools.verdict.ExitGuard;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the engine for one {@code molt run}, from opening the control socket to shutdown. The calling thread becomes the
 * game thread.
 */
final class RunningEngine {
    /**
     * How long shutdown waits for the game thread. That is long enough for the watchdog to end a hook that hangs. If
     * the watchdog cannot end it, the process exits anyway.
     */
    static final long SHUTDOWN_SECONDS = 6;

    private final Project project;
    private final RunCommand flags;
    private final MoltCommand top;
    private final Log log = new Log();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable Progress compiling;

    RunningEngine(Project project, RunCommand flags, MoltCommand top) {
        this.project = project;
        this.flags = flags;
        this.top = top;
    }

    int run() {
        if (flags.headless || flags.frames != null) {
            Display.forgo();
        }
        try (ControlServer server = ControlServer.claim(project);
                Console console = Console.open(top.streams, top.json, flags.frames == null ? project : null)) {
            AtomicReference<@Nullable GameLoop> running = new AtomicReference<>();
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> shutDown(running.get(), server, console), "molt-shutdown"));
            log.listen(entry -> {
                Progress shown = compiling;
                if (shown != null) {
                    shown.close();
                }
                console.show(entry);
            });
            LogFile.attach(log, project);
            if (flags.debugPort != null) {
                beDebugged(flags.debugPort);
            }
            SettingsFile settings = new SettingsFile(project, flags::adjust, log);
            Consumer<CommandRunner> openWindow = prepareWindow(settings.current());
            try (LiveProject live = compile(settings)) {
                GameLoop loop = new GameLoop(live.session());
                running.set(loop);
                return play(live, loop, server, console, openWindow);
            }
        } finally {
            ended.countDown();
        }
    }

    private void beDebugged(DebugPort port) {
        Debuggee.followParent();
        log.info("A debugger can attach at " + port.address() + ". Scripts have no time limit.");
        if (flags.release) {
            log.warn("A debugger will show no local variables. Leave out --release to see them.");
        }
    }

    private Consumer<CommandRunner> prepareWindow(Settings settings) {
        if (flags.headless || flags.frames != null) {
            return commands -> {};
        }
        if (FirstThread.isLeftToScripts()) {
            Display.forgo();
            return commands ->
                    log.info("Under -XstartOnFirstThread the scripts own the first thread, so Molt opens no window.");
        }
        return flags.prepareWindow(settings, log);
    }

    private LiveProject compile(SettingsFile settings) {
        try (Progress progress = Progress.start(top.streams, "Compiling")) {
            compiling = progress;
            return LiveProject.open(project, settings, flags.options(), log);
        }
    }

    private int play(
            LiveProject live,
            GameLoop loop,
            ControlServer server,
            Console console,
            Consumer<CommandRunner> openWindow) {
        Session session = live.session();

        FramesRun framesRun = flags.frames == null ? null : new FramesRun(live, this::giveUp);
        // The quit command exits through the same shutdown hook as Ctrl-C, which also copes with a stuck game.
        ProjectControl control = ProjectControl.open(live, () -> System.exit(0));
        CommandRunner commands = control.commands();
        server.serve(commands);
        if (framesRun != null) {
            boolean passed = framesRun.passes(loop, requireNonNull(flags.frames))
                    && control.document().disk().error().isEmpty();
            return ExitGuard.limitShutdown(passed ? 0 : Main.FAILED);
        }
        session.world().audio().soundThrough(new Device());
        control.watch();
        openWindow.accept(commands);
        if (!flags.stopped) {
            session.play();
        }
        log.info((flags.stopped ? "Stopped." : "Playing.") + (flags.noWatch ? "" : " Save a script to change the game.")
                + " Type 'help' for commands.");
        Thread reader = new Thread(() -> console.read(commands), "molt-console");
        reader.setDaemon(true);
        reader.start();
        loop.runAttended();
        control.document().close();
        return 0;
    }

    /** Exits with a failure when the game thread is stuck, without waiting for it during shutdown. */
    private void giveUp() {
        ended.countDown();
        System.exit(ExitGuard.limitShutdown(Main.FAILED));
    }

    private void shutDown(@Nullable GameLoop loop, ControlServer server, Console console) {
        try {
            if (loop != null) {
                loop.end();
                if (!ended.await(SHUTDOWN_SECONDS, TimeUnit.SECONDS)) {
                    log.warn("The game did not stop in time, so its last hooks were skipped.");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        console.close();
        server.close();
    }
}
