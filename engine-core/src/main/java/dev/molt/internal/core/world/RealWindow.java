package dev.molt.internal.core.world;

import dev.molt.internal.core.input.WindowState;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.window.Window;

/**
 * The size and mode of the real window, as it or a host reports them. A jump in time leaves them alone, so they can
 * differ from what scripts see in {@link LiveWindow}. Any thread may use it.
 */
@NotRewound
public final class RealWindow {
    private record Size(int width, int height) {}

    private volatile Size size;
    private volatile boolean fullscreen;

    /**
     * The latest result of the method {@code state}, which is reused while the window does not change, to avoid an
     * allocation in each frame. Only the game thread uses it.
     */
    private WindowState state = WindowState.DEFAULT;

    RealWindow(Settings settings) {
        size = new Size(0, 0);
        fullscreen = settings.window().fullscreen();
    }

    /** Notes the size of the window's inside. A minimized window may report zero, and the last size then stays. */
    public void resize(int width, int height) {
        if (width > 0 && height > 0) {
            size = new Size(width, height);
        }
    }

    /**
     * Whether the window should fill the screen. The window reads this value and switches to match. It also sets the
     * value when the player toggles fullscreen.
     */
    public boolean fullscreen() {
        return fullscreen;
    }

    public void setFullscreen(boolean wanted) {
        fullscreen = wanted;
    }

    WindowState state(Settings settings, Window.Scaling scaling) {
        Size window = size;
        int width = 0;
        int height = 0;
        if (scaling == Window.Scaling.EXPAND && window.width > 0) {
            double scale =
                    Math.min((double) window.width / settings.width(), (double) window.height / settings.height());
            width = side(window.width / scale);
            height = side(window.height / scale);
            if (width == settings.width() && height == settings.height()) {
                width = 0;
                height = 0;
            }
        }
        boolean isFullscreen = fullscreen;
        if (state.fullscreen() != isFullscreen || state.viewWidth() != width || state.viewHeight() != height) {
            state = new WindowState(isFullscreen, width, height);
        }
        return state;
    }

    private static int side(double pixels) {
        return (int) Math.min(Settings.MAX_SIDE, Math.round(pixels));
    }
}
