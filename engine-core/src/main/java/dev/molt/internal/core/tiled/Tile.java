package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tile of a tile set.
 *
 * @param type the tile's class in Tiled. A map object that shows the tile inherits its class and properties
 * @param frames empty unless the tile is animated
 * @param warning the message to log if a map uses this tile; null if nothing is wrong with the tile
 */
public record Tile(
        Picture picture,
        Placing placing,
        List<Frame> frames,
        String type,
        ObjectNode properties,
        @Nullable String warning) {
    public static final int FLIP_X = 0x8000_0000;
    public static final int FLIP_Y = 0x4000_0000;

    /**
     * The flag in a cell that exchanges the tile's x and y axes. It applies before {@link #FLIP_X} and {@link #FLIP_Y}.
     */
    public static final int TRANSPOSE = 0x2000_0000;

    /**
     * In a hexagonal map, the {@link #TRANSPOSE} bit instead means a clockwise turn by 60 degrees, and
     * {@link #TURN_120} one by 120. The turns apply after the flips.
     */
    public static final int TURN_60 = TRANSPOSE;

    public static final int TURN_120 = 0x1000_0000;

    /** The bits of a cell that are not flags. */
    public static final int NUMBER = 0x0FFF_FFFF;

    /** A part of an image. */
    public record Picture(MapImage image, int x, int y, int width, int height) {}

    /** One frame of an animation. It is shown until {@code end} milliseconds after the animation's start. */
    public record Frame(Picture picture, long end) {}

    /**
     * A tile set's options for positioning and scaling its tiles.
     *
     * @param anchorX the point of a tile object that its position refers to, from 0 at the left edge to 1 at the right
     */
    public record Placing(
            int offsetX, int offsetY, float anchorX, float anchorY, boolean fillsCell, boolean keepsProportions) {}

    public Picture pictureAt(long millis) {
        long length = frames.isEmpty() ? 0 : frames.get(frames.size() - 1).end;
        if (length == 0) {
            return frames.isEmpty() ? picture : frames.get(0).picture;
        }
        long time = millis % length;
        int index = 0;
        while (frames.get(index).end <= time) {
            index++;
        }
        return frames.get(index).picture;
    }

    /** How wide the tile is drawn in a box of that size. */
    public float widthIn(float width, float height) {
        return placing.keepsProportions ? Math.min(width, height * picture.width / picture.height) : width;
    }

    public float heightIn(float width, float height) {
        return placing.keepsProportions ? Math.min(height, width * picture.height / picture.width) : height;
    }

    /** Returns the tile set's horizontal drawing offset, scaled as the tile is when drawn in a box of that size. */
    public float shiftXIn(float width, float height) {
        return placing.offsetX * widthIn(width, height) / picture.width;
    }

    public float shiftYIn(float width, float height) {
        return placing.offsetY * heightIn(width, height) / picture.height;
    }
}
