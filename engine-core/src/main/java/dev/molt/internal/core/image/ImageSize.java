package dev.molt.internal.core.image;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The width and height that an image is drawn with, from its file's header and its EXIF orientation.
 * ImageIO is not used because it loads AWT, which on macOS
 * cannot share a process with a host's LWJGL.
 */
public record ImageSize(int width, int height) {
    private static final int JPEG_START = 0xFFD8;

    /**
     * Reads the size from a PNG, JPEG, GIF or BMP file. The result is empty for any other content, or if the header is
     * damaged.
     */
    public static Optional<ImageSize> of(byte[] content) {
        try {
            return Optional.of(read(content)).filter(size -> size.width > 0 && size.height > 0);
        } catch (IndexOutOfBoundsException | IOException endsEarly) {
            return Optional.empty();
        }
    }

    private static ImageSize read(byte[] content) throws IOException {
        String start = new String(content, 0, 4, StandardCharsets.ISO_8859_1);
        ByteBuffer big = ByteBuffer.wrap(content);
        ByteBuffer little = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        if (start.endsWith("PNG")) {
            return new ImageSize(big.getInt(16), big.getInt(20)).upright(new PngFile(content).exif());
        } else if (start.startsWith("GIF")) {
            return new GifFile(content).size;
        } else if (start.startsWith("BM")) {
            // A negative height only says that the rows are stored from the top.
            return new ImageSize(little.getInt(18), Math.abs(little.getInt(22)));
        }
        return big.getChar(0) == JPEG_START ? ofJpeg(new JpegFile(content)) : new ImageSize(0, 0);
    }

    private ImageSize upright(byte @Nullable [] exif) {
        return ExifOrientation.swapsSides(exif) ? new ImageSize(height, width) : this;
    }

    private static ImageSize ofJpeg(JpegFile file) throws IOException {
        return file.storedSize().upright(file.exif());
    }
}
