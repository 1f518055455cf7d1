package dev.molt.internal.core.tiled;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * An image's width and height in pixels, from its file's header. ImageIO is not used because it loads AWT, which on macOS
 * cannot share a process with a host's LWJGL.
 */
record ImageSize(int width, int height) {
    private static final int JPEG_START = 0xFFD8;

    /** Empty unless the content begins as a PNG, JPEG, GIF or BMP file does. */
    static Optional<ImageSize> of(byte[] content) {
        try {
            return Optional.of(read(content)).filter(size -> size.width > 0 && size.height > 0);
        } catch (IndexOutOfBoundsException endsEarly) {
            return Optional.empty();
        }
    }

    private static ImageSize read(byte[] content) {
        String start = new String(content, 0, 4, StandardCharsets.ISO_8859_1);
        ByteBuffer big = ByteBuffer.wrap(content);
        ByteBuffer little = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        if (start.endsWith("PNG")) {
            return new ImageSize(big.getInt(16), big.getInt(20));
        } else if (start.startsWith("GIF")) {
            return new ImageSize(little.getChar(6), little.getChar(8));
        } else if (start.startsWith("BM")) {
            // A negative height only says that the rows are stored from the top.
            return new ImageSize(little.getInt(18), Math.abs(little.getInt(22)));
        }
        return big.getChar(0) == JPEG_START ? ofJpeg(big) : new ImageSize(0, 0);
    }

    /** Skips segments up to the frame header. Its markers are C0 to CF, except C4, C8 and CC. */
    private static ImageSize ofJpeg(ByteBuffer file) {
        int at = 2;
        while (true) {
            int marker = file.getChar(at);
            if (marker >> 4 == 0xFFC && (marker == 0xFFC0 || marker % 4 != 0)) {
                return new ImageSize(file.getChar(at + 7), file.getChar(at + 5));
            }
            at += marker == 0xFFFF ? 1 : 2 + file.getChar(at + 2);
        }
    }
}
