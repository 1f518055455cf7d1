package dev.molt.internal.core.sdl;

import dev.molt.internal.core.display.Overlay;
import dev.molt.internal.core.display.WindowDressing;
import dev.molt.internal.core.display.WindowUse;
import dev.molt.internal.core.gpu.GpuException;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.WindowFeed;
import java.awt.image.BufferedImage;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDLKeycode;
import org.lwjgl.sdl.SDLMouse;
import org.lwjgl.sdl.SDL_Event;
import org.lwjgl.sdl.SDL_KeyboardEvent;
import org.lwjgl.sdl.SDL_MouseButtonEvent;

/** Shows one session and its overlay in SDL's window, and routes each event to the window, overlay or game. */
final class SdlGameView implements Overlay.Host, AutoCloseable {
    /** How often to redraw while no frames run, since edits and reloads still change the picture. */
    private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(90);

    private final SdlScreen screen;
    private final WindowUse use;
    private final Session session;
    private final Runnable wake;
    private final WindowFeed feed;
    private final WindowDressing dressing;
    private final FrameExchange frames;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final OverlayImage overlayImage = new OverlayImage();
    private final Overlay overlay;
    private final SdlInput input;
    private SdlScreen.Size size;
    private boolean repaintWanted;
    private boolean warnedOfGpu;
    private long refreshed = System.nanoTime();

    SdlGameView(SdlScreen screen, WindowUse use, Runnable wake) {
        this.screen = screen;
        this.use = use;
        this.wake = wake;
        session = use.session();
        size = screen.size();
        feed = new WindowFeed(session);
        dressing = new WindowDressing(session.world(), screen);
        frames = new FrameExchange(session, this::afterRecording, wake);
        overlay = use.overlay().apply(this);
        session.events().afterFrame(frames::recordIfFree);
        // Request the first picture before showing the window, so that the game thread records it in the meantime.
        frames.setSize(size);
        frames.refresh();
        dressing.apply();
        screen.show();
        followWindow();
        input = new SdlInput(session, () -> frames.transform().zoomed(1 / size.density(), 0, 0));
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        wake.run();
    }

    @Override
    public void repaintOverlay() {
        overlayImage.invalidate();
        repaintWanted = true;
    }

    @Override
    public void refresh() {
        refreshed = System.nanoTime();
        frames.refresh();
    }

    void handle(SDL_Event event) {
        int type = event.type();
        if (type >= SDLEvents.SDL_EVENT_WINDOW_FIRST && type <= SDLEvents.SDL_EVENT_WINDOW_LAST) {
            followWindow();
        }
        boolean isKept = false;
        switch (type) {
            case SDLEvents.SDL_EVENT_QUIT -> use.onClose().run();
            case SDLEvents.SDL_EVENT_KEY_DOWN, SDLEvents.SDL_EVENT_KEY_UP -> isKept = key(event.key());
            case SDLEvents.SDL_EVENT_MOUSE_BUTTON_DOWN -> isKept = click(event.button());
            case SDLEvents.SDL_EVENT_WINDOW_FOCUS_LOST -> overlay.focusLost();
            case SDLEvents.SDL_EVENT_WINDOW_EXPOSED -> repaintWanted = true;
            case SDLEvents.SDL_EVENT_WINDOW_ENTER_FULLSCREEN, SDLEvents.SDL_EVENT_WINDOW_LEAVE_FULLSCREEN ->
                dressing.noteFullscreen(screen.isFullscreen());
            case SDLEvents.SDL_EVENT_RENDER_DEVICE_RESET -> screen.submitter().dropTextures();
            case SDLEvents.SDL_EVENT_RENDER_DEVICE_LOST -> screen.renewRenderer();
            default -> {}
        }
        if (!isKept) {
            input.handle(event);
        }
    }

    /** Runs the queued tasks, updates the window's state, and repaints if needed. Call it after handling events. */
    void update() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
        if (System.nanoTime() - refreshed > REFRESH_NANOS) {
            refresh();
        }
        input.updateTextInput(screen.handle());
        dressing.apply();
        repaintWanted |= frames.take();
        if (repaintWanted && frames.front().width() > 0 && !screen.isHidden()) {
            repaintWanted = false;
            paint();
        }
    }

    @Override
    public void close() {
        frames.setSize(null);
        input.close();
    }

    /**
     * Runs on the game thread after each picture is recorded. It advances the clock for components' previews, reads the
     * title, icon and cursor that the game wants, and notifies the overlay.
     */
    private void afterRecording(SdlScreen.Size of, ViewTransform transform) {
        session.world().context().previewClock().advance();
        dressing.readWorld();
        overlay.pictureDrawn(transform.zoomed(1 / of.scale(), 0, 0));
    }

    private void followWindow() {
        SdlScreen.Size now = screen.size();
        frames.setSize(screen.isHidden() ? null : now);
        session.world().context().realWindow().resize(now.width(), now.height());
        if (!now.equals(size)) {
            size = now;
            repaintOverlay();
            refresh();
        }
    }

    private void paint() {
        try {
            screen.submitter().submit(frames.front());
            BufferedImage image = overlayImage.of(overlay, size);
            if (image != null) {
                screen.submitter().overlay(image, 0, 0);
            }
            screen.present();
        } catch (GpuException refusal) {
            if (!warnedOfGpu) {
                warnedOfGpu = true;
                session.world()
                        .log()
                        .warn(refusal.getMessage() + ". If the picture stays wrong, start the game with --software.");
            }
        }
    }

    /** Offers a key event to the fullscreen shortcut and the overlay, and returns whether either consumed it. */
    private boolean key(SDL_KeyboardEvent event) {
        String key = SdlKeys.nameOf(event);
        if (key == null) {
            return false;
        }
        if (!event.down()) {
            overlay.keyReleased(key);
            return false;
        }
        if (feed.isFullscreenKey(key, (event.mod() & SDLKeycode.SDL_KMOD_ALT) != 0)) {
            if (!event.repeat()) {
                dressing.toggleFullscreen();
            }
            return true;
        }
        boolean withCtrl = SdlKeys.isCtrlDown(event);
        boolean isKept = overlay.keeps(key, withCtrl);
        overlay.keyPressed(key, withCtrl);
        return isKept;
    }

    /** Offers a left click to the overlay, and returns whether the overlay consumed it. */
    private boolean click(SDL_MouseButtonEvent event) {
        double toPoints = size.density() / size.scale();
        return event.button() == SDLMouse.SDL_BUTTON_LEFT && overlay.click(event.x() * toPoints, event.y() * toPoints);
    }
}
