package dev.molt.internal.core.render;

import dev.molt.host.Brush;
import java.awt.image.BufferedImage;

/**
 * Tints runs of pixels and lays them over a picture. It gathers many runs in two arrays first: the JVM turns a loop
 * into vector instructions only if the loop is long and uses one index for all its arrays, and that makes tinting
 * several times faster.
 */
final class Blender {
    private static final int MAX_RUNS = 256;

    /**
     * The most pixels that are gathered before they are blended onto the picture. It is small enough for their buffers
     * to fit in the processor's fastest cache.
     */
    static final int CAPACITY = 2048;

    /**
     * The source pixels that wait to be blended onto the picture. The caller writes each horizontal run of pixels here,
     * at the index that {@link #add} returns.
     */
    final int[] above = new int[CAPACITY];

    private final int[] below = new int[CAPACITY];
    private final int[] places = new int[MAX_RUNS];
    private final int[] lengths = new int[MAX_RUNS];
    private int runs;
    private int used;
    private int[] target = new int[0];
    private boolean targetHasAlpha;
    private boolean adds;
    private int alpha;
    private int red;
    private int green;
    private int blue;

    /**
     * Whether the current tint changes the pixels. It is stored in a field, because JDK 17 does not vectorize the tint
     * loop if {@link #flush} computes this itself; see the blit benchmark.
     */
    private boolean tints;

    /** Sets the picture to draw on, which must be of {@code TYPE_INT_RGB} or {@code TYPE_INT_ARGB}. */
    void beginPicture(BufferedImage picture) {
        target = Bitmap.pixelsOf(picture);
        targetHasAlpha = picture.getColorModel().hasAlpha();
    }

    /** Sets the tint for the next image. Returns false if it is fully transparent, so the image can be skipped. */
    boolean beginImage(Brush tint) {
        runs = 0;
        used = 0;
        alpha = share(tint.a(), Argb.WHOLE);
        red = share(tint.r(), alpha);
        green = share(tint.g(), alpha);
        blue = share(tint.b(), alpha);
        adds = tint.isAdditive();
        tints = (red & green & blue) != Argb.WHOLE;
        return alpha > 0;
    }

    /**
     * Whether the current image is drawn with neither a tint nor additive blending, so that its opaque pixels can be
     * copied straight onto the picture.
     */
    boolean copiesOpaquePixels() {
        return !tints && !adds;
    }

    /**
     * Reserves room for a horizontal run of at most {@link #CAPACITY} pixels, to be drawn at the index {@code place} of
     * the picture. Returns the index in {@link #above} at which the caller must write them.
     */
    int add(int place, int length) {
        if (runs == MAX_RUNS || used + length > CAPACITY) {
            flush();
        }
        System.arraycopy(target, place, below, used, length);
        places[runs] = place;
        lengths[runs++] = length;
        used += length;
        return used - length;
    }

    /** Draws the runs that have been added. */
    void flush() {
        if (tints) {
            tint(above, used, alpha, red, green, blue);
        }
        if (adds) {
            for (int i = 0; i < used; i++) {
                below[i] = targetHasAlpha ? Argb.plusOnTranslucent(above[i], below[i]) : Argb.plus(above[i], below[i]);
            }
        } else if (targetHasAlpha) {
            blendOnTranslucent(above, below, used);
        } else {
            blend(above, below, used);
        }
        for (int run = 0, start = 0; run < runs; start += lengths[run++]) {
            System.arraycopy(below, start, target, places[run], lengths[run]);
        }
        runs = 0;
        used = 0;
    }

    private static void tint(int[] pixels, int count, int alpha, int red, int green, int blue) {
        for (int i = 0; i < count; i++) {
            pixels[i] = Argb.tinted(pixels[i], alpha, red, green, blue);
        }
    }

    private static void blend(int[] above, int[] below, int count) {
        for (int i = 0; i < count; i++) {
            below[i] = Argb.over(above[i], below[i]);
        }
    }

    private static void blendOnTranslucent(int[] above, int[] below, int count) {
        for (int i = 0; i < count; i++) {
            if (above[i] != 0) {
                below[i] = Argb.straight(Argb.over(above[i], Argb.premultiplied(below[i])));
            }
        }
    }

    private static int share(float part, int whole) {
        return Math.round(part * whole);
    }
}
