package dev.molt.internal.core.shipped;

import dev.molt.MoltException;
import dev.molt.internal.core.audio.Device;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.display.FirstThread;
import dev.molt.internal.core.display.GameWindow;
import dev.molt.internal.core.display.Overlay;
import dev.molt.internal.core.display.WindowUse;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.session.FrameChecks;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.core.session.OpenEngines;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.storage.SaveFolder;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plays the game in a jar that {@code molt build} wrote. */
public final class ShippedGame {
    /** The jar's folder for molt.json, scenes and assets. */
    public static final String FOLDER = "game";

    /** The file in the jar's {@link #FOLDER} that holds the game's name. */
    public static final String NAME_FILE = "name";

    private static final long SHUTDOWN_MILLIS = 3000;

    private ShippedGame() {}

    /**
     * Runs the game, and then exits the JVM. The status is normally 0, or what a script passed to {@code System.exit}.
     * It is 1 if the game could not start, its replay could not be written, or {@code --frames} found a problem. It is
     * 2 for a wrong command line.
     */
    public static void run(Supplier<FixedScripts> scriptList, String[] arguments) {
        FirstThread.runProgram(() -> runOnGameThread(scriptList, arguments));
    }

    private static void runOnGameThread(Supplier<FixedScripts> scriptList, String[] arguments) {
        JarFlags flags = JarFlags.parse(arguments);
        if (flags == null) {
            System.err.println(JarFlags.USAGE);
            System.exit(2);
            return;
        }
        if (flags.headless()) {
            Display.forgo();
        }
        if (flags.replayFile() != null) {
            JarRecorder.hashClassesByName();
        }
        FixedScripts scripts = scriptList.get();
        int exitCode;
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(scripts.getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()))) {
            Log log = new Log();
            log.listen(entry -> {
                // Do not print the notice that a script called System.exit, as that is a normal way for a built game to
                // end.
                if (entry.topic() != Log.Topic.EXIT_REQUESTED) {
                    System.err.println(entry);
                }
            });
            DefaultCharset.setToUtf8(log);
            // A player gets a new random seed at each launch. A run with --frames is an automated test, so it keeps the
            // fixed seed, and gives the same result each time.
            UnaryOperator<Settings> seeding =
                    flags.frames() == null ? Settings::withNewSeedUnlessGiven : UnaryOperator.identity();
            exitCode = start(newWorld(jar.getPath("/"), scripts, log, seeding), flags);
        } catch (MoltException | IOException | URISyntaxException e) {
            System.err.println("error: " + e.getMessage());
            exitCode = 1;
        }
        System.exit(exitCode);
    }

    /** Creates an empty world for the game in that jar or folder. The world uses the player's folder of saved games. */
    static LiveWorld newWorld(Path top, ScriptList scripts, Log log, UnaryOperator<Settings> seeding)
            throws IOException {
        Project project = new Project(top.resolve(FOLDER).toRealPath());
        LiveWorld world = new LiveWorld(project, seeding.apply(project.readSettings(log::warn)), scripts, log);
        world.storage()
                .keepOnlyIn(SaveFolder.ofPlayer(Files.readString(project.root().resolve(NAME_FILE))));
        return world;
    }

    private static int start(LiveWorld world, JarFlags flags) {
        Settings settings = world.context().settings();
        if (flags.headless() || !Display.mayBePresent()) {
            return play(world, flags, null);
        }
        boolean software = flags.software() || settings.window().software();
        OptionalInt ofSecondProcess = software ? OptionalInt.empty() : FirstThread.restartIfNeeded();
        return ofSecondProcess.orElseGet(() -> play(world, flags, GameWindow.prepare(settings, software)));
    }

    private static int play(LiveWorld world, JarFlags flags, @Nullable GameWindow window) {
        Long frames = flags.frames();
        Optional<JarRecorder> recorder =
                Optional.ofNullable(flags.replayFile()).map(file -> new JarRecorder(world, file));
        CountDownLatch ended = new CountDownLatch(1);
        FrameChecks checks = new FrameChecks(world);
        try (Session session = new Session(world)) {
            OpenEngines.add(session);
            recorder.ifPresent(session::setPlayback);
            session.openFirstScene();
            GameLoop loop = new GameLoop(session);
            session.events().onQuit(loop::end);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                loop.end();
                awaitLastHooks(ended, world);
                // Save the replay in this shutdown hook, which runs unless the process is killed. That also covers a
                // failure, a library's System.exit, and Ctrl-C in a game that hangs.
                recorder.ifPresent(JarRecorder::save);
            }));
            // A script's onCreated may have called System.exit. Check now, because play() clears that request.
            if (world.faults().exitStatus().isPresent()) {
                loop.end();
            }
            session.play();
            if (frames == null) {
                world.audio().soundThrough(new Device());
                if (window != null) {
                    window.show(new WindowUse(session, host -> Overlay.NONE, loop::end));
                }
                loop.run();
            } else {
                loop.runFrames(frames, checks);
            }
            recorder.ifPresent(JarRecorder::takeLastCheck);
        } finally {
            ended.countDown();
        }
        boolean recorded = recorder.map(JarRecorder::save).orElse(true);
        boolean broken = frames != null && !checks.passed();
        return !recorded || broken ? 1 : world.faults().exitStatus().orElse(0);
    }

    /**
     * Waits a limited time for the game thread to run the components' last hooks. It does not wait if that thread is
     * itself inside {@code System.exit}, for example through a library, because that call never returns.
     */
    private static void awaitLastHooks(CountDownLatch ended, LiveWorld world) {
        Thread game = world.cursor().thread();
        try {
            if (game == null
                    || Arrays.stream(game.getStackTrace())
                            .noneMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"))) {
                ended.await(SHUTDOWN_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
