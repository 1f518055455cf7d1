package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.display.GameWindow;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.editor.window.WindowOpener;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command {@code molt run}, which starts the engine in this process, or in a second one for {@code --detach} and
 * {@code --debug-port}.
 */
@Command(
        name = "run",
        description = "Compiles, watches and plays a project, and reads commands from standard input.",
        sortOptions = false)
class RunCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project.")
    @Nullable
    Path folder;

    @Option(names = "--stopped", description = "Do not begin to play.")
    boolean stopped;

    @Option(names = "--headless", description = "Open no window.")
    boolean headless;

    @Option(names = "--software", description = "Draw the game's window on the processor, without the GPU.")
    boolean software;

    @Option(names = "--no-watch", description = "Apply saves only at a 'reload' command.")
    boolean noWatch;

    @Option(names = "--swap", description = "Give every edit new classes, and patch none in place.")
    boolean swap;

    @Option(names = "--scene", paramLabel = "NAME", description = "The scene to open, in place of molt.json's.")
    @Nullable
    String scene;

    @Option(names = "--seed", paramLabel = "N", description = "The random seed, in place of molt.json's.")
    @Nullable
    Long seed;

    @Option(names = "--release", description = "No assertions or local-variable data.")
    boolean release;

    @Option(
            names = "--debug-port",
            paramLabel = "N",
            converter = DebugPort.Converter.class,
            description = "Let a debugger attach at 127.0.0.1:N. Scripts then have no time limit.")
    @Nullable
    DebugPort debugPort;

    @Option(names = "--detach", description = "Run in the background, and return once the engine answers.")
    boolean detach;

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = FrameCount.class,
            description = "Play N frames as fast as possible, then exit: with 1 if the game is broken.")
    @Nullable
    Long frames;

    RunCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        Project project = top.project(folder);
        project.requireContent();
        DebugPort unopened = debugPort == null || debugPort.isOpenInThisJvm() ? null : debugPort;
        if (unopened == null && !detach) {
            return new RunningEngine(project, this, top).run();
        }
        // Check for a running engine before checking the debug port, since that engine may be what holds the port.
        try (ControlServer server = ControlServer.claim(project)) {
            if (detach && server.whyUnreachable() != null) {
                throw new MoltException("No command could reach an engine in the background, as "
                        + server.whyUnreachable() + ". Run it without --detach.");
            }
        }
        if (unopened == null) {
            return Detached.start(project, List.of(), top);
        }
        unopened.requireAvailable();
        return detach
                ? Detached.start(project, List.of(unopened.agentFlag()), top)
                : Debuggee.run(unopened, top.arguments);
    }

    /**
     * Begins to open the window in the background, so that the scripts can compile meanwhile. Returns the callback that
     * shows the game in it. Without a display, the callback does nothing and gives no warning, as a game can play
     * without a window.
     */
    Consumer<CommandRunner> prepareWindow(Settings settings, Log log) {
        if (!Display.mayBePresent()) {
            return commands -> {};
        }
        GameWindow window =
                GameWindow.prepare(settings, software || settings.window().software());
        return commands -> WindowOpener.openGame(window, commands);
    }

    Settings adjust(Settings fromFile) {
        Settings settings = scene == null ? fromFile : fromFile.withScene(scene);
        // A run with --frames cannot be rewound, so it needs no history.
        settings = frames == null ? settings : settings.withoutHistory();
        return seed == null ? settings : settings.withSeed(seed);
    }

    LiveProject.Options options() {
        return new LiveProject.Options(
                release ? BuildType.RELEASE : BuildType.DEBUG, !noWatch && frames == null, null, swap, null);
    }

    static final class FrameCount implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("\\d{1,18}")) {
                throw new CommandLine.TypeConversionException("'" + text + "' is not a number of frames");
            }
            return Long.valueOf(text);
        }
    }
}
