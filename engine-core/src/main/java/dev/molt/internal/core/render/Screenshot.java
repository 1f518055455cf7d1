package dev.molt.internal.core.render;

import dev.molt.internal.core.report.MemoryReserve;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Makes a PNG of a drawing, even when a script has filled the heap. */
final class Screenshot {
    private Screenshot() {}

    /**
     * Returns the drawing as a PNG. {@code drawing} must paint every pixel, as the buffer may be reused and hold an
     * earlier picture.
     */
    static byte[] take(int width, int height, Consumer<BufferedImage> drawing) {
        MemoryReserve.require();
        BufferedImage picture;
        try {
            picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        } catch (OutOfMemoryError full) {
            // A nearly full heap may have no contiguous block that is large enough, so draw into the memory reserve
            // instead.
            int[] reserve = MemoryReserve.lastPart();
            if (reserve == null || reserve.length < (long) width * height) {
                throw full;
            }
            synchronized (reserve) {
                return png(pictureIn(reserve, width, height), drawing);
            }
        }
        return png(picture, drawing);
    }

    private static BufferedImage pictureIn(int[] pixels, int width, int height) {
        DirectColorModel rgb = new DirectColorModel(24, 0xFF0000, 0xFF00, 0xFF);
        DataBufferInt buffer = new DataBufferInt(pixels, width * height);
        return new BufferedImage(
                rgb, Raster.createPackedRaster(buffer, width, height, width, rgb.getMasks(), null), false, null);
    }

    private static byte[] png(BufferedImage picture, Consumer<BufferedImage> drawing) {
        drawing.accept(picture);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(picture, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
