package dev.molt.host;

import dev.molt.internal.core.image.ImageDecoder;
import java.io.IOException;

/**
 * An image file's pixels, as Molt's own window shows them. A {@link RenderBackend} can make its textures of these.
 *
 * @param argb the pixels row by row from the top, with straight alpha. The array is the caller's to keep or change
 */
@SuppressWarnings("ArrayRecordComponent")
public record DecodedImage(int width, int height, int[] argb) {
    /**
     * Decodes a PNG, JPEG or GIF file, on any thread. It loads AWT's image classes, but needs no display.
     *
     * @throws IOException with the cause, if the file is broken, half-written or too large
     */
    public static DecodedImage of(byte[] file) throws IOException {
        return ImageDecoder.decode(file);
    }
}
