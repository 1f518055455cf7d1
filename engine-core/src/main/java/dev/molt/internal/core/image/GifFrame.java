package dev.molt.internal.core.image;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes a GIF's first frame. */
final class GifFrame {
    private static final int MAX_MISREAD_ROWS = 4;

    private GifFrame() {}

    /**
     * The JDK loses rows of an interlaced frame that is at most four rows high. Such a frame is read as if not
     * interlaced, and its rows, which come in the order 0, 2, 1, 3, are then sorted.
     */
    static BufferedImage read(ImageReader reader, GifFile file) throws IOException {
        if (!file.isInterlaced() || reader.getHeight(0) > MAX_MISREAD_ROWS) {
            return reader.read(0);
        }
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file.notInterlaced())));
        BufferedImage image = reader.read(0);
        if (image.getHeight() > 2) {
            int width = image.getWidth();
            WritableRaster rows = image.getRaster();
            int[] second = rows.getPixels(0, 1, width, 1, new int[width]);
            rows.setPixels(0, 1, width, 1, rows.getPixels(0, 2, width, 1, new int[width]));
            rows.setPixels(0, 2, width, 1, second);
        }
        return image;
    }
}
