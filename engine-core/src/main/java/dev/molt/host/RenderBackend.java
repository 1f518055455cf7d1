package dev.molt.host;

import dev.molt.Color;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * What a host implements to show the game with its own graphics library. {@link Engine#draw} calls it on the game
 * thread, back to front. Molt has already sorted the layers, split text into lines, aligned those, and left out empty shapes.
 *
 * <p>Each call carries a {@code transform} from its coordinates to the view's pixels, whose y axis points down. It
 * holds the actor's transform and the camera, and is valid only during the call. No state passes from one call to the
 * next, so a back end can transform the vertices itself and put many calls into one batch.
 *
 * <p>A color has straight alpha. An easing that overshoots can take its parts outside the range from 0 to 1.
 *
 * @param <I> the back end's own type for an image, such as a texture
 */
public interface RenderBackend<I extends LoadedImage> {
    /** Fills the shape. A back end that only draws triangles calls {@link FillShape#triangulate}. */
    void fill(FillShape shape, Matrix3x2dc transform, Color color);

    /**
     * The image {@code assets/NAME}, or a placeholder if that is missing or broken. Molt asks at each use, so cache
     * it, and return the same object until the file changes.
     */
    I image(String asset);

    /**
     * As {@link #image(String)}, with the pixels of one colour made transparent, as some tile sets ask. The default
     * returns null, and Molt then draws the plain image with a warning.
     */
    default @Nullable I image(String asset, Color transparent) {
        return null;
    }

    /**
     * Stretches a part of the image over a rectangle, and multiplies each pixel by the tint. The part begins at the
     * pixel sx, sy, lies within the image, and is not empty. A negative width or height mirrors it.
     */
    void drawImage(
            I image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Matrix3x2dc transform,
            Color tint);

    /**
     * Draws one line of text, {@code size} units high, whose baseline begins at x and y. It holds no line break
     * or tab. Apply the font's kerning, here and in {@link #textWidth}.
     *
     * @param font a file in assets/, or null for the back end's default font
     */
    void drawText(String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Color color);

    /** How wide {@link #drawText} draws the line, before the transform. Only a font that is hinted needs the transform. */
    float textWidth(String text, @Nullable String font, float size, Matrix3x2dc transform);
}
