package dev.molt.internal.core.render;

import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.util.function.Consumer;
import org.joml.Matrix3x2dc;
import org.joml.Vector4fc;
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
        painter = Painter.untimed(world);
    }

    public void draw() {
        // Creating the back end starts AWT, so skip it in a game in which no script overrides draw().
        if (world.pools().overriding(Hook.DRAW).length > 0) {
            if (backend == null) {
                backend = new Backend();
            }
            backend.beginPicture();
            painter.draw(backend);
        }
    }

    private final class Backend extends BitmapBackend {
        /**
         * The image that was requested last. All missing images share one placeholder, so this is how {@code drawImage}
         * knows which name to report.
         */
        private String latestAsset = "";

        Backend() {
            super(world);
        }

        @Override
        public void fill(FillShape shape, Matrix3x2dc transform, Brush brush) {}

        @Override
        public Bitmap image(String asset) {
            latestAsset = asset;
            return super.image(asset);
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
                Brush brush) {
            if (image.isPlaceholder()) {
                missingImages.accept(latestAsset);
            }
        }

        @Override
        public void drawText(
                String text, @Nullable String font, float size, float x, float y, Matrix3x2dc transform, Brush brush) {
            // Measuring loads the font, and so warns of a bad one. The default font is slow to load, and needs no
            // check.
            if (font != null) {
                textWidth(text, font, size, transform);
            }
        }

        @Override
        protected void drawLine(TextLine line, float outline, Matrix3x2dc toPicture, Brush brush) {}

        @Override
        public void clip(@Nullable Vector4fc area) {}
    }
}
