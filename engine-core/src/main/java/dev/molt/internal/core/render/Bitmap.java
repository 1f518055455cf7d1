package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.host.DecodedImage;
import dev.molt.host.LoadedImage;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The pixels of a decoded image file, or of a generated image. They never change, so any thread may read them. */
public final class Bitmap implements LoadedImage {
    private static final int PLACEHOLDER_SIDE = 32;

    /** Row by row, as ARGB with premultiplied alpha. */
    public final int[] pixels;

    public final int width;
    public final int height;
    private final Vector2fc size;
    final boolean opaque;

    private final boolean isPlaceholder;

    /** If {@link #without} made this bitmap, the RGB colour that it replaced with transparency. */
    private int lackedColor;

    private Bitmap[] keyedCopies = {};
    private @Nullable Bitmap silhouette;
    private volatile boolean isDiscarded;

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

    private Bitmap(Bitmap original, IntUnaryOperator change) {
        isPlaceholder = false;
        pixels = Arrays.stream(original.pixels).map(change).toArray();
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
    Bitmap without(Color color) {
        int rgb = Argb.of(color.r(), color.g(), color.b(), 0);
        for (Bitmap copy : keyedCopies) {
            if (copy.lackedColor == rgb) {
                return copy;
            }
        }
        if (isPlaceholder) {
            return this;
        }
        Bitmap copy = new Bitmap(this, pixel -> pixel == (0xFF00_0000 | rgb) ? 0 : pixel);
        copy.lackedColor = rgb;
        keyedCopies = Arrays.copyOf(keyedCopies, keyedCopies.length + 1);
        keyedCopies[keyedCopies.length - 1] = copy;
        return copy;
    }

    /** This image with each pixel made white, and its alpha kept. */
    Bitmap silhouette() {
        if (silhouette == null) {
            silhouette = new Bitmap(this, pixel -> (pixel >>> 24) * 0x0101_0101);
        }
        return silhouette;
    }

    /**
     * Notes that no new picture will use this image, so that its GPU textures can be freed. That also applies to the
     * copies that {@link #without} and {@link #silhouette()} have made of it.
     */
    public void discard() {
        isDiscarded = true;
        Arrays.stream(keyedCopies).forEach(Bitmap::discard);
        if (silhouette != null) {
            silhouette.discard();
        }
    }

    public boolean isDiscarded() {
        return isDiscarded;
    }

    /**
     * Creates a bitmap from ARGB pixels with straight alpha. It premultiplies the array in place and keeps it, so the
     * caller must not use the array again.
     */
    public static Bitmap of(int[] pixels, int width, int height) {
        return new Bitmap(pixels, width, height, false);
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
        return of(image.argb(), image.width(), image.height());
    }

    /** The array behind an image that has an int for each pixel. */
    public static int[] pixelsOf(BufferedImage image) {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }
}
