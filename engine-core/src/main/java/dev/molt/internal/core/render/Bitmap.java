package dev.molt.internal.core.render;

import dev.molt.host.LoadedImage;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBufferInt;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** One version of an image file, decoded. */
final class Bitmap implements LoadedImage {
    private static final int LARGEST_SQUARE = 8192;
    private static final int PLACEHOLDER_SIDE = 32;

    /** Row by row, as ARGB with premultiplied alpha. */
    final int[] pixels;

    final int width;
    final int height;
    private final Vector2fc size;
    final boolean opaque;

    private final boolean isPlaceholder;

    private Bitmap(int[] straightPixels, int width, int height, boolean isPlaceholder) {
        this.isPlaceholder = isPlaceholder;
        pixels = straightPixels;
        this.width = width;
        this.height = height;
        size = new Vector2f(width, height);
        int common = -1;
        for (int i = 0; i < pixels.length; i++) {
            common &= pixels[i];
            pixels[i] = Argb.premultiplied(pixels[i]);
        }
        opaque = common >>> 24 == 0xFF;
    }

    @Override
    public Vector2fc size() {
        return size;
    }

    @Override
    public boolean isPlaceholder() {
        return isPlaceholder;
    }

    static Bitmap placeholder() {
        int[] pixels = new int[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE];
        for (int i = 0; i < pixels.length; i++) {
            int x = i % PLACEHOLDER_SIDE;
            int y = i / PLACEHOLDER_SIDE;
            pixels[i] = (x / 8 + y / 8) % 2 == 0 ? 0xFFFF00FF : 0xFF202020;
        }
        return new Bitmap(pixels, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, true);
    }

    static Bitmap decode(byte[] content) throws IOException {
        BufferedImage read = read(content);
        if (read.getColorModel() instanceof ComponentColorModel model
                && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY
                && model.hasAlpha()) {
            return ofGreyAndAlpha(read.getRaster(), model);
        }
        BufferedImage image = new BufferedImage(read.getWidth(), read.getHeight(), BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = image.createGraphics();
        graphics.drawImage(read, 0, 0, null);
        graphics.dispose();
        return new Bitmap(pixelsOf(image), image.getWidth(), image.getHeight(), false);
    }

    /** Java2D would take such a file's greys as linear, and draw them too bright. */
    private static Bitmap ofGreyAndAlpha(Raster raster, ColorModel model) {
        int width = raster.getWidth();
        IntBinaryOperator sample = (pixel, band) ->
                raster.getSample(pixel % width, pixel / width, band) * 255 / ((1 << model.getComponentSize(band)) - 1);
        int[] pixels = new int[width * raster.getHeight()];
        Arrays.setAll(pixels, i -> sample.applyAsInt(i, 1) << 24 | sample.applyAsInt(i, 0) * 0x010101);
        return new Bitmap(pixels, width, raster.getHeight(), false);
    }

    /** The array behind an image that has an int for each pixel. */
    static int[] pixelsOf(BufferedImage image) {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }

    private static BufferedImage read(byte[] content) throws IOException {
        Iterator<ImageReader> readers =
                ImageIO.getImageReaders(new MemoryCacheImageInputStream(new ByteArrayInputStream(content)));
        if (!readers.hasNext()) {
            throw new IOException("it is not an image");
        }
        ImageReader reader = readers.next();
        WholeInput input = new WholeInput(content);
        try (input) {
            reader.setInput(input, true, true);
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            if ((long) width * height > LARGEST_SQUARE * LARGEST_SQUARE) {
                throw new IOException("it is " + width + " by " + height + " pixels, and the limit is the area of "
                        + LARGEST_SQUARE + " by " + LARGEST_SQUARE);
            }
            return reader.read(0);
        } catch (IOException problem) {
            // The readers wrap the stream's exception in messages that do not name the cause.
            throw input.endedEarly ? new IOException("the file ends before the image does", problem) : problem;
        } finally {
            reader.dispose();
        }
    }

    /** Throws on a read past the end. Given the usual -1, the JPEG reader would accept a half-written file. */
    private static final class WholeInput extends MemoryCacheImageInputStream {
        boolean endedEarly;

        WholeInput(byte[] content) {
            super(new ByteArrayInputStream(content));
        }

        @Override
        public int read() throws IOException {
            return unlessEnded(super.read());
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return unlessEnded(super.read(into, offset, length));
        }

        private int unlessEnded(int result) throws IOException {
            if (result < 0) {
                endedEarly = true;
                throw new IOException("The file ends early.");
            }
            return result;
        }
    }
}
