package dev.molt.internal.core.render;

import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;

/**
 * Java2D cannot blend additively. So a shape or text is drawn on this black picture, and then added to the real one.
 */
final class LightLayer {
    final Graphics2D graphics;
    private final BufferedImage layer;

    LightLayer(BufferedImage like) {
        layer = new BufferedImage(like.getWidth(), like.getHeight(), BufferedImage.TYPE_INT_RGB);
        graphics = TextLine.smooth(layer.createGraphics());
    }

    boolean fits(BufferedImage picture) {
        return layer.getWidth() == picture.getWidth() && layer.getHeight() == picture.getHeight();
    }

    /**
     * Blends the given area of this layer onto the picture additively, and then clears that area of the layer to black.
     */
    void moveTo(BufferedImage picture, Rectangle area) {
        int[] light = Bitmap.pixelsOf(layer);
        int[] target = Bitmap.pixelsOf(picture);
        boolean hasAlpha = picture.getColorModel().hasAlpha();
        for (int row = area.y; row < area.y + area.height; row++) {
            int start = row * layer.getWidth() + area.x;
            for (int i = start; i < start + area.width; i++) {
                target[i] = hasAlpha ? Argb.plusOnTranslucent(light[i], target[i]) : Argb.plus(light[i], target[i]);
                light[i] = 0;
            }
        }
    }
}
