package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.host.FillShape;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/**
 * Calls the components' {@code draw} with the real images and fonts, but paints no pixels. Use it on the game thread.
 */
public final class DryRun {
    private final LiveWorld world;
    private final Painter painter;
    private final Consumer<String> missingImages;
    private @Nullable Backend backend;

    /** {@code missingImages} gets the name of each image in whose place the placeholder is drawn. */
    public DryRun(LiveWorld world, Consumer<String> missingImages) {
        this.world = world;
        this.missingImages = missingImages;
        painter = new Painter(world);
    }

    public void draw() {
        // A game that draws nothing does not start AWT.
        if (world.pools().list().stream().anyMatch(pool -> pool.script().overrides(Hook.DRAW))) {
            if (backend == null) {
                backend = new Backend();
            }
            backend.images.beginPicture();
            painter.draw(backend);
        }
    }

    private final class Backend implements RenderBackend<Bitmap> {
        private final Images images = new Images(world.context().project(), world.log());
        private final SoftwareBackend measurer;

        /**
         * The image that was requested last. All missing images share one placeholder, so this is how {@code drawImage}
         * knows which name to report.
         */
        private String latestAsset = "";

        Backend() {
            BufferedImage pixel = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
            measurer = new SoftwareBackend(
                    pixel.createGraphics(),
                    new Blitter(pixel, new Rectangle(1, 1), false, new Blender()),
                    images,
                    new Fonts(world.context().project(), world.log()));
        }

        @Override
        public void fill(FillShape shape, Matrix3x2dc transform, Color color) {}

        @Override
        public Bitmap image(String asset) {
            latestAsset = asset;
            return images.get(asset);
        }

        @Override
        public void drawImage(
                Bitmap image,
                float sx,
                float sy,
                float sw,
                float sh,
                float x,
                float y,
                float width,
                float height,
                Matrix3x2dc transform,
                Color tint) {
            if (image.isPlaceholder()) {
                missingImages.accept(latestAsset);
            }
        }

        @Override
        public void drawText(
                String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Color color) {
            // Measuring loads the font, and so warns of a bad one.
            if (font != null) {
                textWidth("", font, size, transform);
            }
        }

        @Override
        public float textWidth(String text, @Nullable String font, float size, Matrix3x2dc transform) {
            return measurer.textWidth(text, font, size, transform);
        }
    }
}
