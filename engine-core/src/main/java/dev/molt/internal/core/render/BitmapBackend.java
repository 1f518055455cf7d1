package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.host.Brush;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.world.LiveWorld;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * What Molt's own back ends share, so that their pictures agree: the project's images and fonts, and where text lies.
 */
public abstract class BitmapBackend implements RenderBackend<Bitmap> {
    private final Images images;
    private final Fonts fonts;
    private final Matrix3x2d textTransform = new Matrix3x2d();

    protected BitmapBackend(LiveWorld world) {
        images = new Images(world.context().project(), world.log());
        fonts = new Fonts(world.context().project(), world.log());
    }

    /** Makes the next use of each file check whether it has changed. */
    protected final void beginPicture() {
        images.beginPicture();
        fonts.beginPicture();
    }

    /**
     * Draws a line as {@link TextLine#draw} does.
     *
     * @param toPicture the transform from the line to the picture. Its translation is rounded to whole pixels
     */
    protected abstract void drawLine(TextLine line, float outline, Matrix3x2dc toPicture, Brush brush);

    @Override
    public Bitmap image(String asset) {
        return images.get(asset);
    }

    @Override
    public final Bitmap image(String asset, Color transparent) {
        return image(asset).without(transparent);
    }

    @Override
    public final Bitmap silhouette(Bitmap image) {
        return image.silhouette();
    }

    @Override
    public void drawText(
            String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Brush brush) {
        write(text, font, size, x, y, 0, transform, brush);
    }

    @Override
    public final void drawTextOutline(
            String text,
            @Nullable String font,
            float size,
            float x,
            float y,
            float thickness,
            Matrix3x2dc transform,
            Brush brush) {
        write(text, font, size, x, y, thickness, transform, brush);
    }

    @Override
    public final float textWidth(String text, @Nullable String font, float size, Matrix3x2dc transform) {
        TextLine line = fonts.layOut(text, font);
        return line == null ? 0 : line.width() * size / Typeface.LAYOUT_SIZE;
    }

    private void write(
            String text,
            @Nullable String font,
            float size,
            float x,
            float y,
            float outline,
            Matrix3x2dc transform,
            Brush brush) {
        float scale = size / Typeface.LAYOUT_SIZE;
        Space.copy(transform, textTransform).translate(x, y).scale(scale);
        TextLine line = textTransform.isFinite() && textTransform.determinant() != 0 ? fonts.layOut(text, font) : null;
        if (line != null) {
            // Java2D rounds each letter to a pixel. From a whole pixel, the letters of a moving line keep their gaps.
            textTransform.m20 = Math.floor(textTransform.m20 + 0.5);
            textTransform.m21 = Math.floor(textTransform.m21 + 0.5);
            drawLine(line, outline / Math.abs(scale), textTransform, brush);
        }
    }
}
