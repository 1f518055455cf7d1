package dev.molt.window;

import org.jspecify.annotations.Nullable;

/**
 * The window that the game is played in. Its defaults come from {@code "window"} in molt.json, and all but fullscreen
 * return to them when play stops. Every method also works where there is no window, as in a test, a host or the editor.
 * Only Molt implements this interface, and a release may add methods.
 */
public interface Window {
    /** How the view fills a window of another size or shape. */
    enum Scaling {
        /** The view is as large as fits, with bars beside it. */
        FIT,

        /** As {@link #FIT}, but enlarged only by a whole factor, so that all pixels of pixel art are equally large. */
        INTEGER,

        /**
         * The view grows wider or taller until it has the window's shape. {@link dev.molt.World#viewSize} changes with
         * it.
         */
        EXPAND
    }

    /**
     * Whether the game fills the screen. The player can change that too, so it is input: a jump in time or a replay
     * gives the recorded answer. Before the first frame, it is false unless a script has set it.
     */
    boolean fullscreen();

    void setFullscreen(boolean fullscreen);

    Scaling scaling();

    /** Sets how the view fills the window, from the next frame on. */
    void setScaling(Scaling scaling);

    void setTitle(String title);

    /** Shows that image from assets/ as the window's icon. */
    void setIcon(String asset);

    /** Hides or shows the mouse cursor while it is over the window. */
    void setCursorVisible(boolean visible);

    /**
     * Shows that image from assets/ as the mouse cursor, or the system's arrow for null. The pixel at {@code hotspotX,
     * hotspotY}, counted from the image's top left corner, is the one that points.
     */
    void setCursor(@Nullable String asset, int hotspotX, int hotspotY);
}
