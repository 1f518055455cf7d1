package dev.molt.internal.core.render;

import dev.molt.host.DecodedImage;
import dev.molt.host.LoadedImage;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.util.Arrays;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** One version of an image file, decoded. */
final class Bitmap implements LoadedImage {
    private static final int PLACEHOLDER_SIDE = 32;

    /** Row by row, as ARGB with premultiplied alpha. */
    final int[] pixels;

    final int width;
    final int height;
    private final Vector2fc size;
    final boolean opaque;

    private final boolean isPlaceholder;

    /** The color key that {@link #without} has made transparent in this copy. */
    private int lackedColor;

    private Bitmap[] keyedCopies = {};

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

    private Bitmap(Bitmap original, int lackedColor) {
        this.lackedColor = lackedColor;
        isPlaceholder = false;
        pixels = Arrays.stream(original.pixels)
                .map(pixel -> pixel == (0xFF00_0000 | lackedColor) ? 0 : pixel)
                .toArray();
        width = original.width;
        height = original.height;
        size = original.size;
        opaque = false;
    }

    @Override
    public Vector2fc size() {
        return size;
    }

    @Override
    public boolean isPlaceholder() {
        return isPlaceholder;
    }

    /** This image with the opaque pixels of that colour made transparent. */
    Bitmap without(int rgb) {
        for (Bitmap copy : keyedCopies) {
            if (copy.lackedColor == rgb) {
                return copy;
            }
        }
        if (isPlaceholder) {
            return this;
        }
        Bitmap copy = new Bitmap(this, rgb);
        keyedCopies = Arrays.copyOf(keyedCopies, keyedCopies.length + 1);
        keyedCopies[keyedCopies.length - 1] = copy;
        return copy;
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
        DecodedImage image = DecodedImage.of(content);
        return new Bitmap(image.argb(), image.width(), image.height(), false);
    }

    /** The array behind an image that has an int for each pixel. */
    static int[] pixelsOf(BufferedImage image) {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }
}
