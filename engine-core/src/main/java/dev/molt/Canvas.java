package dev.molt;

/**
 * What {@link Component#draw} draws on, in the actor's own space. Higher layers cover lower ones, and within a layer,
 * newer actors cover older. It is good only during that call.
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

    /** One line of text, {@code size} pixels high, whose baseline begins at x and y. */
    default void text(String text, float x, float y, float size, Color color) {
        text(text, x, y, size, color, Align.LEFT);
    }

    void text(String text, float x, float y, float size, Color color, Align align);

    /** An image from assets/ at its own size; x and y are its top left corner. A bad one draws a placeholder. */
    void image(String asset, float x, float y);

    void image(String asset, float x, float y, float width, float height);

    /** The same picture in the view's space, which neither the actor nor the camera moves: for scores and menus. */
    Canvas screen();

    /** The world's camera. A change shows from the next picture on. */
    Camera camera();
}
