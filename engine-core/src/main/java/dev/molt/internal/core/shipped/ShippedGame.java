package dev.molt.internal.core.shipped;

import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.display.GameWindow;
import dev.molt.internal.core.display.WorldView;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Plays the game in a jar that {@code molt build} wrote. */
public final class ShippedGame {
    /** The jar's folder for molt.json, scenes and assets. */
    public static final String FOLDER = "game";

    private static final long SHUTDOWN_MILLIS = 3000;

    private ShippedGame() {}

    /** Exits with 0, with 1 if the game could not start or a script threw during {@code --frames}, or with 2 for wrong usage. */
    public static void run(FixedScripts scripts, String[] arguments) {
        String flags = String.join(
                " ",
                Arrays.stream(arguments)
                        .filter(word -> !word.equals("--headless"))
                        .toList());
        if (!flags.matches("(--frames[ =]\\d{1,18})?")) {
            System.err.println("Usage: java -jar GAME.jar [--headless] [--frames N]");
            System.exit(2);
        }
        if (!flags.isEmpty() || List.of(arguments).contains("--headless")) {
            Display.forgo();
        }
        int exitCode;
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(scripts.getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()))) {
            exitCode = play(
                    new Project(jar.getPath("/" + FOLDER)),
                    scripts,
                    flags.isEmpty() ? null : Long.valueOf(flags.substring("--frames ".length())));
        } catch (MoltException | IOException | URISyntaxException e) {
            System.err.println("error: " + e.getMessage());
            exitCode = 1;
        }
        System.exit(exitCode);
    }

    private static int play(Project project, ScriptList scripts, @Nullable Long frames) {
        Log log = new Log();
        log.listen(System.err::println);
        LiveWorld world = new LiveWorld(project, project.readSettings(log::warn), scripts, log);
        CountDownLatch ended = new CountDownLatch(1);
        try (Session session = new Session(world)) {
            session.openFirstScene();
            GameLoop loop = new GameLoop(session);
            session.onQuit(loop::end);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                loop.end();
                awaitLastHooks(ended, world);
            }));
            session.play();
            if (frames == null) {
                if (Display.isPresent()) {
                    GameWindow.open(world.settings(), () -> new WorldView(session), loop::end);
                }
                loop.run();
            } else {
                loop.runFrames(frames);
            }
        } finally {
            ended.countDown();
        }
        return frames != null && world.faults().failures() > 0 ? 1 : 0;
    }

    /** A script that calls {@code System.exit} is inside that call, and will never return to run them. */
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
