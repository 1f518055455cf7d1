package dev.molt.internal.core.image;

import dev.molt.host.DecodedImage;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBufferInt;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes an image with the JDK's readers, and adds what they omit, such as EXIF rotation and CMYK conversion. It uses
 * no ImageIO plug-in, because one on the class path would change how a host reads its own images.
 */
public final class ImageDecoder {
    private static final int LARGEST_SQUARE = 8192;

    private ImageDecoder() {}

    /**
     * Decodes an image file. If that fails, the exception's message is a clause that can follow "cannot be drawn:",
     * such as "it is not an image".
     */
    public static DecodedImage decode(byte[] content) throws IOException {
        ImageReader reader = readerFor(content);
        WholeInput input = new WholeInput(content);
        try (input) {
            reader.setInput(input, true, true);
            requireWithinLimit(reader.getWidth(0), reader.getHeight(0));
            return switch (reader.getFormatName().toLowerCase(Locale.ROOT)) {
                case "png" -> png(reader, new PngFile(content));
                case "jpeg" -> jpeg(reader, new JpegFile(content));
                case "gif" -> gif(reader, new GifFile(content));
                case "tif" -> ExifOrientation.apply(content, pixelsOf(reader.read(0)));
                default -> pixelsOf(reader.read(0));
            };
        } catch (IOException problem) {
            // The readers wrap the stream's exception in messages that do not name the cause.
            throw input.endedEarly ? new IOException("the file ends before the image does", problem) : problem;
        } finally {
            reader.dispose();
        }
    }

    /** Prefers the JDK's reader to a plug-in that a host has installed, so that a file looks the same everywhere. */
    private static ImageReader readerFor(byte[] content) throws IOException {
        List<ImageReader> readers = new ArrayList<>();
        ImageIO.getImageReaders(new MemoryCacheImageInputStream(new ByteArrayInputStream(content)))
                .forEachRemaining(readers::add);
        if (readers.isEmpty()) {
            throw new IOException("it is not an image");
        }
        return readers.stream()
                .filter(reader -> reader.getClass().getModule().equals(ImageIO.class.getModule()))
                .findFirst()
                .orElse(readers.get(0));
    }

    private static void requireWithinLimit(int width, int height) throws IOException {
        if ((long) width * height > LARGEST_SQUARE * LARGEST_SQUARE) {
            throw new IOException("it is " + width + " by " + height + " pixels, and the limit is the area of "
                    + LARGEST_SQUARE + " by " + LARGEST_SQUARE);
        }
    }

    private static DecodedImage png(ImageReader reader, PngFile file) throws IOException {
        DecodedImage image = pixelsOf(reader.read(0));
        file.applyTransparentGrey(image.argb());
        return ExifOrientation.apply(file.exif(), image);
    }

    private static DecodedImage jpeg(ImageReader reader, JpegFile file) throws IOException {
        BufferedImage image = file.isCmyk() ? CmykColors.toRgb(reader.readRaster(0, null), file) : reader.read(0);
        return ExifOrientation.apply(file.exif(), pixelsOf(image));
    }

    private static DecodedImage gif(ImageReader reader, GifFile file) throws IOException {
        requireWithinLimit(file.size.width(), file.size.height());
        return placed(GifFrame.read(reader, file), file.left, file.top, file.size.width(), file.size.height());
    }

    private static DecodedImage pixelsOf(BufferedImage image) {
        if (image.getColorModel() instanceof ComponentColorModel model
                && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY
                && model.hasAlpha()) {
            return ofGreyAndAlpha(image.getRaster(), model);
        }
        return placed(image, 0, 0, image.getWidth(), image.getHeight());
    }

    /** Draws the image onto a transparent one of the given size. */
    private static DecodedImage placed(BufferedImage image, int left, int top, int width, int height) {
        BufferedImage whole = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = whole.createGraphics();
        graphics.drawImage(image, left, top, null);
        graphics.dispose();
        return new DecodedImage(
                width, height, ((DataBufferInt) whole.getRaster().getDataBuffer()).getData());
    }

    /**
     * Converts a greyscale image with alpha by hand. Java2D would treat its greys as linear, and draw them too bright.
     */
    private static DecodedImage ofGreyAndAlpha(Raster raster, ComponentColorModel model) {
        int width = raster.getWidth();
        IntBinaryOperator sample = (pixel, band) ->
                raster.getSample(pixel % width, pixel / width, band) * 255 / ((1 << model.getComponentSize(band)) - 1);
        int[] pixels = new int[width * raster.getHeight()];
        Arrays.setAll(pixels, i -> sample.applyAsInt(i, 1) << 24 | sample.applyAsInt(i, 0) * 0x010101);
        return new DecodedImage(width, raster.getHeight(), pixels);
    }

    /**
     * A stream that throws on a read past its end, instead of returning -1. The JDK's JPEG reader would otherwise
     * accept a half-written file.
     */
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
