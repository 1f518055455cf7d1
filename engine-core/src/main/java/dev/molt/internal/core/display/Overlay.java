package dev.molt.internal.core.display;

import dev.molt.internal.core.render.ViewTransform;
import java.awt.Graphics2D;
import java.util.concurrent.Executor;

/**
 * What Molt draws over a game during development, such as error banners. It can also intercept keys and clicks. The GPU
 * window, the software window and the editor each call their overlay on the window's thread. Coordinates are in points,
 * which are pixels divided by the screen's scale factor.
 */
public interface Overlay {
    /** The overlay of a built game, which draws nothing and intercepts no input. */
    Overlay NONE = new Overlay() {};

    /** The window under an overlay. As an executor, it runs work on the window's thread. */
    interface Host extends Executor {
        /** Has the overlay painted again soon. Call it on the window's thread. */
        void repaintOverlay();

        /** Has the game drawn again soon, even if it is not playing. Call it on the window's thread. */
        void refresh();
    }

    /**
     * Called on the game thread after each picture is drawn. {@code transform} says where the game's view lies in the
     * window.
     */
    default void pictureDrawn(ViewTransform transform) {}

    default boolean isEmpty() {
        return true;
    }

    default void paint(Graphics2D pen, int width, int height) {}

    /** Returns the text that is shown, for a screen reader. */
    default String description() {
        return "";
    }

    /** Whether the overlay uses a press of that key itself, so that the game must not get it. */
    default boolean keeps(String key, boolean withCtrl) {
        return false;
    }

    /** Called for each key press, whether or not the game gets it too. */
    default void keyPressed(String key, boolean withCtrl) {}

    default void keyReleased(String key) {}

    default void focusLost() {}

    /** Takes a press of the left mouse button. Returns whether it hit the overlay, so that the game must not get it. */
    default boolean click(double x, double y) {
        return false;
    }
}
