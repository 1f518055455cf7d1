package dev.molt;

import java.util.List;
import org.joml.Vector2fc;
import org.joml.Vector4f;

/**
 * The surface that {@link Component#draw} draws on, in the actor's own space. It is valid only during that call. Higher
 * layers cover lower ones, and within a layer, newer actors cover older, unless they are
 * {@link dev.molt.hook.DepthSorted}.
 *
 * <p>The canvas's <em>state</em> is its transform, its clip and the values of its {@code set} methods. Each
 * {@code draw} begins with a fresh state. The canvases that {@link #screen}, {@link #font} and similar methods return
 * share this canvas's state, except that those from {@link #screen} and {@link #rotated} have their own transform.
 *
 * <p>Only Molt implements this interface. A host implements {@link dev.molt.host.RenderBackend}.
 */
public interface Canvas {
    /** Whether a line of text begins at the given x, is centred on it, or ends at it. */
    enum Align {
        LEFT,
        CENTER,
        RIGHT
    }

    /** Fills a rectangle whose top left corner is at x, y. */
    void rect(float x, float y, float width, float height, Color color);

    /** Fills a rectangle whose corners are rounded with that radius. */
    void roundRect(float x, float y, float width, float height, float radius, Color color);

    void rectOutline(float x, float y, float width, float height, float thickness, Color color);

    /** Fills a circle whose centre is at x, y. */
    void circle(float x, float y, float radius, Color color);

    void circleOutline(float x, float y, float radius, float thickness, Color color);

    void line(float x1, float y1, float x2, float y2, float thickness, Color color);

    /** Fills a polygon. The array holds its corners as x1, y1, x2, y2 and so on. */
    void polygon(float[] corners, Color color);

    /**
     * Text that is {@code size} pixels high, whose first baseline begins at x and y. A line break begins a new line,
     * 1.2 times the size further down. A tab is four spaces.
     */
    default void text(String text, float x, float y, float size, Color color) {
        text(text, x, y, size, color, Align.LEFT);
    }

    /** Draws text whose lines each begin at x, are centred on it or end at it, according to {@code align}. */
    void text(String text, float x, float y, float size, Color color, Align align);

    /**
     * Draws text in a column that begins at x and is {@code width} wide, in the lines that {@link #wrap} gives. The
     * first baseline is at y.
     */
    void wrappedText(String text, float x, float y, float width, float size, Color color, Align align);

    /**
     * Breaks text into lines that are at most {@code width} wide: at its line breaks, between words, and inside a word
     * only if that is wider than a line. No line ends in a space.
     */
    List<String> wrap(String text, float width, float size);

    /** How high {@link #wrappedText} draws that text: 1.2 times the size for each line. */
    float wrappedHeight(String text, float width, float size);

    /**
     * An image from assets/ at its own size; x and y are its top left corner. A missing or broken file draws a
     * placeholder.
     */
    void image(String asset, float x, float y);

    void image(String asset, float x, float y, float width, float height);

    /**
     * Draws a region of an image, such as a cell of a sprite sheet, without a tint. The region begins at the pixel sx,
     * sy and measures sw by sh. It is stretched over the rectangle at x, y.
     */
    default void image(
            String asset, float sx, float sy, float sw, float sh, float x, float y, float width, float height) {
        image(asset, sx, sy, sw, sh, x, y, width, height, Color.WHITE);
    }

    /**
     * Draws the part of an image that begins at its pixel sx, sy and measures sw by sh, stretched over the rectangle at
     * x, y. A negative width or height mirrors it, and it then extends left of x, or up from y. The tint multiplies
     * each pixel, alpha included. If the part extends beyond the image, the excess is left out, with one warning.
     */
    void image(
            String asset,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint);

    /** The width and height in pixels; for a bad image, those of the placeholder. */
    Vector2fc imageSize(String asset);

    /** Whether that image could be loaded. If not, drawing it shows a placeholder. */
    boolean hasImage(String asset);

    /** How wide {@link #text} draws that text: the width of its widest line. */
    float textWidth(String text, float size);

    /**
     * Whether the game is stopped, as in the editor before play. A component may then draw a preview of what it will do
     * in play, such as a particle effect.
     */
    boolean isPreview();

    /**
     * Returns the time in seconds by which to animate a preview (see {@link #isPreview}). It advances only while a
     * window shows the game, and the editor redraws more often if this is called. Without a window, and during play, it
     * is 0.
     */
    double previewTime();

    /** Saves the state, for {@link #pop} to restore. */
    void push();

    /**
     * Restores the state that the latest {@link #push} saved.
     *
     * @throws MoltException if this {@code draw} has no push left to undo
     */
    void pop();

    /** Moves the origin to that point. */
    void translate(float x, float y);

    /** Turns what is drawn from now on clockwise about the origin. */
    void rotate(float radians);

    /** Stretches what is drawn from now on away from the origin. A negative factor mirrors it. */
    void scale(float x, float y);

    /**
     * Replaces the transform by the world's, for what must not move with the actor, such as a trail. A {@link #pop}
     * undoes it.
     */
    void useWorldSpace();

    /**
     * Shows only what falls inside this rectangle, and inside any earlier clip. A {@link #pop} undoes it. A clip is
     * always upright on the screen, so on a rotated canvas it is the box around the rectangle.
     */
    void clip(float x, float y, float width, float height);

    /**
     * Multiplies the colour of all that is drawn from now on, alpha included. It replaces an earlier tint. It takes no
     * {@link Color}, so that each of many particles can have its own without allocating.
     */
    void setTint(float r, float g, float b, float a);

    /** Whether what is drawn from now on is added to the picture, as light is, instead of covering it. */
    void setAdditive(boolean additive);

    /**
     * Mixes a colour into all that is drawn from now on, which keeps its shape and opacity. The colour's alpha is the
     * strength: 1 gives a silhouette, and 0 turns the flash off.
     */
    void setFlash(Color color);

    /** Gives text an outline from now on, which reaches that far beyond the letters. A thickness of 0 turns it off. */
    void setTextOutline(float thickness, Color color);

    /** The same canvas, writing in a TrueType or OpenType font from assets/. */
    Canvas font(String asset);

    /** The same canvas, which leaves out the pixels of that colour when it draws an image. */
    Canvas colorKey(Color transparent);

    /** The same canvas, turned clockwise about the point x, y. It is valid until this method is called again. */
    Canvas rotated(float radians, float x, float y);

    /**
     * Returns this canvas with its x and y axes exchanged, which flips drawing across the diagonal. Combined with a
     * mirrored image, that gives a rotation by 90 degrees.
     */
    Canvas transposed();

    /**
     * Writes the left, top, right and bottom of a box around the visible area to {@code into}, and returns that vector.
     * The box is in this canvas's current coordinates, so a script can skip drawing what lies outside it.
     */
    Vector4f visibleArea(Vector4f into);

    /**
     * Returns a canvas that draws in the view's pixels, unaffected by the actor's transform and the camera. Use it for
     * scores and menus.
     */
    Canvas screen();

    /**
     * Whether this is the editor's picture of the scene, in which a component may show guides that players do not see.
     */
    boolean inEditor();

    /** The world's camera. A change shows from the next picture on. */
    Camera camera();
}
