package dev.molt.internal.core.image;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads the size, position and interlacing of a GIF's first frame from the file's headers. A frame may cover only a
 * part of the whole picture, which the GIF format calls the logical screen.
 */
final class GifFile {
    private static final int SCREEN_FLAGS_AT = 10;
    private static final int HEADER_BYTES = 13;
    private static final int HAS_PALETTE = 0x80;

    /**
     * The offset of the flags byte in the header of a GIF frame. Before it come the marker byte ',' and four 16-bit
     * numbers: the frame's left, top, width and height.
     */
    private static final int FRAME_FLAGS_AT = 9;

    private static final int INTERLACED = 0x40;

    final int left;
    final int top;

    /**
     * The size of the whole picture. If the first frame reaches beyond the size that the GIF's header states, the
     * picture is enlarged to hold it, as in browsers.
     */
    final ImageSize size;

    private final byte[] content;
    private final int flagsAt;

    GifFile(byte[] content) throws IOException {
        this.content = content;
        ByteBuffer bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        int frame = firstFrameOf(content);
        flagsAt = frame + FRAME_FLAGS_AT;
        left = bytes.getChar(frame + 1);
        top = bytes.getChar(frame + 3);
        size = new ImageSize(
                Math.max(bytes.getChar(6), left + bytes.getChar(frame + 5)),
                Math.max(bytes.getChar(8), top + bytes.getChar(frame + 7)));
    }

    boolean isInterlaced() {
        return (content[flagsAt] & INTERLACED) != 0;
    }

    /** A copy of the file that says that the first frame is not interlaced. */
    byte[] notInterlaced() {
        byte[] plain = content.clone();
        plain[flagsAt] = (byte) (plain[flagsAt] & ~INTERLACED);
        return plain;
    }

    /**
     * Returns the offset of the first frame's header in the GIF file. To get there, it skips the global palette and any
     * extensions. An extension is a '!', a type byte, and blocks of data that each begin with their length.
     */
    private static int firstFrameOf(byte[] content) throws IOException {
        int flags = content[SCREEN_FLAGS_AT];
        int at = HEADER_BYTES + ((flags & HAS_PALETTE) == 0 ? 0 : 3 * (2 << (flags & 7)));
        while (at < content.length && content[at] == '!') {
            at += 2;
            while (at < content.length && content[at] != 0) {
                at += 1 + Byte.toUnsignedInt(content[at]);
            }
            at++;
        }
        if (at + FRAME_FLAGS_AT >= content.length || content[at] != ',') {
            throw new IOException("it has no frame");
        }
        return at;
    }
}
