package dev.molt.host;

import dev.molt.Color;
import org.joml.Matrix3x2dc;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/**
 * What a host implements to show the game with its own graphics library. {@link Engine#draw} calls it on the game
 * thread, back to front. Molt has already sorted the layers, wrapped and aligned text, applied tints and flashes, and
 * left out empty shapes.
 *
 * <p>Each call carries a {@code transform} from its coordinates to the view's pixels, whose y axis points down. It
 * holds the actor's transform and the camera, and is valid only during the call. Only the {@link #clip} passes from one
 * call to the next, so a back end can transform the vertices itself and put many calls into one batch.
 *
 * @param <I> the back end's own type for an image, such as a texture
 */
public interface RenderBackend<I extends LoadedImage> {
    /** Fills the shape. A back end that only draws triangles calls {@link FillShape#triangulate}. */
    void fill(FillShape shape, Matrix3x2dc transform, Brush brush);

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
     * Returns a copy of the image in which each pixel is white and keeps its alpha. Molt tints this silhouette to draw
     * the effect of {@link dev.molt.Canvas#setFlash}. Cache it for as long as the original image.
     */
    I silhouette(I image);

    /**
     * Stretches a part of the image over a rectangle, and multiplies each pixel by the brush. The part begins at the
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
            Brush brush);

    /**
     * Draws one line of text, {@code size} units high, whose baseline begins at x and y. It holds no line break
     * or tab. Apply the font's kerning, here and in {@link #textWidth}.
     *
     * @param font a file in assets/, or null for the back end's default font
     */
    void drawText(String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Brush brush);

    /**
     * Draws an outline, {@code thickness} units wide, around the letters of one line of text. Molt then calls
     * {@link #drawText} to draw the letters over it. The default draws eight shifted copies of the text, which suits a
     * thin, opaque outline.
     */
    default void drawTextOutline(
            String text,
            @Nullable String font,
            float size,
            float x,
            float y,
            float thickness,
            Matrix3x2dc transform,
            Brush brush) {
        for (int i = 0; i < 8; i++) {
            float shiftX = thickness * (float) Math.cos(i * Math.PI / 4);
            float shiftY = thickness * (float) Math.sin(i * Math.PI / 4);
            drawText(text, font, size, x + shiftX, y + shiftY, transform, brush);
        }
    }

    /**
     * Returns the width of the text as {@link #drawText} draws it, in the units before the transform. The transform
     * matters only for a hinted font, whose letter widths depend on the size on the screen.
     */
    float textWidth(String text, @Nullable String font, float size, Matrix3x2dc transform);

    /**
     * Clips all later drawing to an area, or stops clipping if {@code area} is null. Each picture begins and ends
     * without a clip.
     *
     * @param area the left, top, right and bottom in the view's pixels, or null. It lies within the view, may be empty,
     *     and is valid only during the call
     */
    void clip(@Nullable Vector4fc area);
}
