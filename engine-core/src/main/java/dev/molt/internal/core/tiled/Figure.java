package dev.molt.internal.core.tiled;

import dev.molt.Canvas;
import dev.molt.Color;

/** A map object that the map itself draws: a tile or a text. It is not drawn if a prefab was placed for the object. */
public sealed interface Figure {
    /**
     * A tile object. Rotations by multiples of 90 degrees are expressed as flips and transposition in {@code flags},
     * because those are drawn without any loss.
     *
     * @param width the width before {@link Tile#TRANSPOSE} exchanges the axes; the same goes for {@code height}
     * @param rotation the remaining rotation in radians, about the object's centre
     */
    record Stamp(TiledObject object, Tile tile, int flags, float width, float height, float rotation, Color tint)
            implements Figure {}

    /**
     * A Tiled text object, which is drawn inside the object's rectangle.
     *
     * @param size the font size in pixels
     * @param anchorY where the text lies in the rectangle, from 0 at the top to 1 at the bottom
     */
    record Caption(
            TiledObject object, String text, float size, Color color, Canvas.Align align, float anchorY, boolean wraps)
            implements Figure {}

    TiledObject object();
}
