package dev.molt;

import org.joml.Vector2fc;
import org.joml.Vector4f;

/**
 * What {@link Component#draw} draws on, in the actor's own space. Higher layers cover lower ones, and within a layer,
 * newer actors cover older. It is valid only during that call.
 *
 * <p>Only Molt implements this interface. A host implements {@link dev.molt.host.RenderBackend}.
 */
public interface Canvas {
    /** Which part of a text stands at its x. */
    enum Align {
        LEFT,
        CENTER,
        RIGHT
    }

    /** Filled; x and y are its top left corner. */
    void rect(float x, float y, float width, float height, Color color);

    /** Filled, with corners of that radius. */
    void roundRect(float x, float y, float width, float height, float radius, Color color);

    void rectOutline(float x, float y, float width, float height, float thickness, Color color);

    /** Filled; x and y are its centre. */
    void circle(float x, float y, float radius, Color color);

    void circleOutline(float x, float y, float radius, float thickness, Color color);

    void line(float x1, float y1, float x2, float y2, float thickness, Color color);

    /** Filled; the corners are x, y, x, y and so on. */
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

    /** An image from assets/ at its own size; x and y are its top left corner. A missing or broken file draws a placeholder. */
    void image(String asset, float x, float y);

    void image(String asset, float x, float y, float width, float height);

    /** Draws a part of a sheet without a tint. */
    default void image(
            String asset, float sx, float sy, float sw, float sh, float x, float y, float width, float height) {
        image(asset, sx, sy, sw, sh, x, y, width, height, Color.WHITE);
    }

    /**
     * The part of a sheet that begins at its pixel sx, sy. A negative width or height mirrors it, and it then reaches left of x, or
     * up from y. The tint multiplies each pixel, alpha included. What reaches outside the sheet is left out, with one warning.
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

    /** False while the placeholder stands in for that image. */
    boolean hasImage(String asset);

    /** How wide {@link #text} draws that text: the width of its widest line. */
    float textWidth(String text, float size);

    /** The same canvas, writing in a TrueType or OpenType font from assets/. */
    Canvas font(String asset);

    /** The same canvas, which leaves out the pixels of that colour when it draws an image. */
    Canvas colorKey(Color transparent);

    /** The same canvas, turned clockwise about the point x, y. It is valid until this method is called again. */
    Canvas rotated(float radians, float x, float y);

    /** The same canvas with x and y exchanged. Together with mirroring, that gives quarter turns. */
    Canvas transposed();

    /** Fills {@code into} with the left, top, right and bottom of a box that holds all that can be seen, and returns it. */
    Vector4f visibleArea(Vector4f into);

    /** The same picture in the view's space, which neither the actor nor the camera moves: for scores and menus. */
    Canvas screen();

    /** The world's camera. A change shows from the next picture on. */
    Camera camera();
}
