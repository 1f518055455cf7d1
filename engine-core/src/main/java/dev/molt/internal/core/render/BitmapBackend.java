package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.host.Brush;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.world.LiveWorld;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * The base class of Molt's software and GPU back ends. It loads the project's images and fonts, and measures and
 * positions text, so that both back ends give the same picture.
 */
public abstract class BitmapBackend implements RenderBackend<Bitmap> {
    private final Images images;
    private final Fonts fonts;
    private final Matrix3x2d textTransform = new Matrix3x2d();

    protected BitmapBackend(LiveWorld world) {
        images = new Images(world.context().project(), world.log());
        fonts = new Fonts(world.context().project(), world.log());
    }

    /** Call this before each picture. Each image or font file is then checked for changes at its next use. */
    protected final void beginPicture() {
        images.beginPicture();
        fonts.beginPicture();
    }

    /**
     * Draws one line of text. If {@code outline} is above zero, it draws an outline of that width instead of the
     * letters.
     *
     * @param toPicture the transform from the text's coordinates to the picture's. Its translation is already rounded
     *     to whole pixels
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
            // Start the text at a whole pixel. Java2D rounds each letter's position separately, so the gaps between the
            // letters of moving text would otherwise jitter.
            textTransform.m20 = Math.floor(textTransform.m20 + 0.5);
            textTransform.m21 = Math.floor(textTransform.m21 + 0.5);
            drawLine(line, outline / Math.abs(scale), textTransform, brush);
        }
    }
}
