package dev.molt.internal.core.display;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens the window that a game is played in: one that draws through the GPU, or else the software one. A GPU driver
 * takes a while to start, so {@link #prepare} begins that while the game is still loading.
 */
public final class GameWindow {
    private static final long CLOSE_SECONDS = 3;

    private final CompletableFuture<WindowUse> use = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final boolean usesSdl;
    private volatile SdlServices.@Nullable GpuWindow gpuWindow;
    private volatile boolean ending;
    private @Nullable SdlServices sdl;

    private GameWindow(boolean usesSdl) {
        this.usesSdl = usesSdl;
    }

    /**
     * Begins to create the window in the background, and returns at once. Call it only if {@link Display#mayBePresent}.
     *
     * @param software whether the user has asked for the software window
     */
    public static GameWindow prepare(Settings settings, boolean software) {
        // If macOS's first thread is reserved for the game window, AWT cannot open one. SDL is then used even for a
        // software window, with its own software renderer.
        GameWindow window = new GameWindow(!software || FirstThread.servesGameWindow());
        if (window.usesSdl) {
            // A driver may crash if the process exits in the middle of one of its calls.
            Runtime.getRuntime().addShutdownHook(new Thread(window::end, "molt-window-end"));
            FirstThread.runWindow(() -> window.serve(settings, software));
        }
        return window;
    }

    /** Shows the game as soon as the window is ready, and returns at once. */
    public void show(WindowUse wanted) {
        use.complete(wanted);
        if (!usesSdl) {
            openSoftware(wanted);
        }
    }

    private void serve(Settings settings, boolean software) {
        String failure = null;
        try (SdlServices.GpuWindow window = create(settings, software)) {
            gpuWindow = window;
            if (!ending) {
                window.run(use.join());
            }
        } catch (MoltException refusal) {
            failure = refusal.getMessage();
        } catch (LinkageError unloadable) {
            failure = "SDL cannot be loaded (" + unloadable + ")";
        } catch (CancellationException neverShown) {
            // The process is ending before the game has loaded, so there is nothing to show.
        } catch (RuntimeException fault) {
            // Treat a bug like any other failure of the window. Otherwise the game would keep running with no window to
            // see it in or to close.
            failure = fault.toString();
        } finally {
            closed.complete(true);
        }
        if (failure != null && !ending) {
            fallBack(failure);
        }
    }

    private SdlServices.GpuWindow create(Settings settings, boolean software) {
        if (FirstThread.isOutOfReach()) {
            throw new MoltException("macOS needs the JVM flags " + String.join(" ", FirstThread.FLAGS));
        }
        return sdl().createWindow(settings, software);
    }

    private void fallBack(String cause) {
        WindowUse wanted = use.exceptionally(cancelled -> null).join();
        if (wanted == null) {
            return;
        }
        Log log = wanted.session().world().log();
        if (Display.isPresent()) {
            log.warn("No GPU window can open, so the game is drawn on the processor: " + cause
                    + ". Start it with --software to skip the attempt.");
            openSoftware(wanted);
        } else {
            log.info("No window can open: " + cause + "." + (FirstThread.servesGameWindow() ? " Try --software." : ""));
        }
    }

    private void openSoftware(WindowUse wanted) {
        if (Display.isPresent()) {
            SoftwareWindow.open(wanted);
            try {
                sdl().startPads(wanted.session());
            } catch (LinkageError missing) {
                wanted.session().world().log().warn("Gamepads will not work, as SDL cannot be loaded: " + missing);
            }
        }
    }

    /**
     * Returns the SDL services, which are looked up only once. A second instance might load the native libraries again,
     * which a JVM refuses.
     */
    private SdlServices sdl() {
        if (sdl == null) {
            sdl = SdlServices.find();
        }
        return sdl;
    }

    private void end() {
        ending = true;
        use.cancel(false);
        SdlServices.GpuWindow window = gpuWindow;
        if (window != null) {
            window.end();
        }
        closed.completeOnTimeout(false, CLOSE_SECONDS, TimeUnit.SECONDS).join();
    }
}
