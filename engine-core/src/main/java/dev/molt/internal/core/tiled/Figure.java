package dev.molt.internal.core.tiled;

import dev.molt.Canvas;
import dev.molt.Color;

/** How an object is drawn, unless a prefab is placed for it. */
public sealed interface Figure {
    /**
     * A tile. Quarter turns are folded into the flags, as they can be drawn exactly.
     *
     * @param width before {@link Tile#TRANSPOSE}, as is the height
     * @param rotation in radians, about the object's centre
     */
    record Stamp(TiledObject object, Tile tile, int flags, float width, float height, float rotation, Color tint)
            implements Figure {}

    /**
     * A text in the object's box.
     *
     * @param size the font's, in pixels
     * @param anchorY where the text lies in the box, from 0 at the top to 1 at the bottom
     */
    record Caption(
            TiledObject object, String text, float size, Color color, Canvas.Align align, float anchorY, boolean wraps)
            implements Figure {}

    TiledObject object();
}
