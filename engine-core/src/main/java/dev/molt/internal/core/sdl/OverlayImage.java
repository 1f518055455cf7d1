package dev.molt.internal.core.sdl;

import dev.molt.internal.core.display.Overlay;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** An overlay as a transparent image of the window's size, which is painted again only when the overlay changes. */
final class OverlayImage {
    private @Nullable BufferedImage image;

    void invalidate() {
        image = null;
    }

    /** Returns the overlay's image, and paints it first if necessary. Returns null if there is nothing to show. */
    @Nullable
    BufferedImage of(Overlay overlay, SdlScreen.Size size) {
        if (image == null && !overlay.isEmpty()) {
            image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_ARGB);
            Graphics2D pen = image.createGraphics();
            pen.scale(size.scale(), size.scale());
            overlay.paint(pen, Math.round(size.width() / size.scale()), Math.round(size.height() / size.scale()));
            pen.dispose();
        }
        return image;
    }
}
