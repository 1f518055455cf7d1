package dev.molt.internal.core.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The chunks of a PNG that the JDK's reader ignores or misreads.  */
final class PngFile {
    private static final int SIGNATURE_BYTES = 8;

    /** A chunk has its length and its name before its data, and a checksum after it. */
    private static final int CHUNK_FRAME_BYTES = 12;

    private static final int BIT_DEPTH_AT = 24;
    private static final int COLOR_TYPE_AT = 25;
    private static final int GREY = 0;

    private final byte[] content;

    PngFile(byte[] content) {
        this.content = content;
    }

    byte @Nullable [] exif() {
        return chunk("eXIf");
    }

    /**
     * Applies the transparent grey of a 1-, 2- or 4-bit image. The JDK misses it, because it widens the pixels to 8
     * bits and compares them with a grey that it has not widened.
     */
    void applyTransparentGrey(int[] argb) {
        int depth = content[BIT_DEPTH_AT];
        byte[] transparent = content[COLOR_TYPE_AT] == GREY && depth < Byte.SIZE ? chunk("tRNS") : null;
        if (transparent != null && transparent.length == Short.BYTES) {
            int white = (1 << depth) - 1;
            int widened = (transparent[1] & white) * 255 / white;
            Arrays.setAll(argb, i -> (argb[i] & 0xFF) == widened ? 0 : argb[i] | 0xFF000000);
        }
    }

    private byte @Nullable [] chunk(String name) {
        int at = SIGNATURE_BYTES;
        while (at <= content.length - CHUNK_FRAME_BYTES) {
            int length = ByteBuffer.wrap(content).getInt(at);
            if (length < 0 || length > content.length - at - CHUNK_FRAME_BYTES) {
                return null;
            } else if (new String(content, at + 4, 4, ISO_8859_1).equals(name)) {
                return Arrays.copyOfRange(content, at + 8, at + 8 + length);
            }
            at += length + CHUNK_FRAME_BYTES;
        }
        return null;
    }
}
