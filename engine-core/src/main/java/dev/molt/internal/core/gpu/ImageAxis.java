package dev.molt.internal.core.gpu;

/**
 * Works out the vertices of an image along one of its axes, as two to four <em>stops</em>. A stop is a position along
 * the image's side, from 0 to 1, with its texture coordinate. The <em>part</em> is the region of the bitmap that is
 * drawn, such as one cell of a sprite sheet, and the <em>target</em> is the surface that it is drawn on.
 *
 * <p>SDL's renderer has no shaders, so the stops alone must keep neighbouring cells from bleeding in, and make the GPU
 * sample the same texels as the software back end.
 */
final class ImageAxis {
    /**
     * The least distance, in texels, between a texture coordinate and the border of two texels. Exactly on the border,
     * a GPU might round to either texel.
     */
    private static final double MARGIN = 1 / 512.0;

    final double[] places = new double[4];
    final double[] coordinates = new double[4];
    int count;

    // The region of the bitmap that is drawn, such as one cell of a sprite sheet: its start and length along this axis,
    // in the bitmap's pixels.
    private double partStart;
    private double partLength;

    /** Whether the image is axis-aligned on the target, so that its stops can snap to the target's pixels. */
    private boolean snaps;

    // These are used only if the image's vertices are snapped to whole pixels of the render target. Along this axis,
    // the image covers "length" pixels of the target from "start" on. Each pixel is sampled at the offset "centre" from
    // its edge, which is about 0.5.
    private double start;
    private double length;
    private double centre;
    private int targetSide;

    void setPart(double from, double pixels) {
        partStart = from;
        partLength = pixels;
        snaps = false;
    }

    /**
     * Makes {@link #findStops} put the image's edges on whole pixels of the render target. Call it only for an
     * axis-aligned image.
     *
     * @param from where the image begins on the target, in pixels
     * @param pixels the image's length on the target, which is negative if it is mirrored
     * @param sampledAt the offset within each pixel at which it is sampled, about 0.5
     * @param side the target's size along this axis
     */
    void snapTo(double from, double pixels, double sampledAt, int side) {
        snaps = true;
        start = from;
        length = pixels;
        centre = sampledAt;
        targetSide = side;
    }

    /**
     * Whether the image is axis-aligned and unscaled along this axis, so that one texel covers exactly one pixel of the
     * render target.
     */
    boolean isFullSize() {
        return snaps && Math.abs(Math.abs(length) - partLength) < 1e-7;
    }

    int firstTile(TiledTexture.Tiling tiling) {
        return tiling.tileAt(partStart);
    }

    int lastTile(TiledTexture.Tiling tiling) {
        return tiling.tileAt(Math.ceil(partStart + partLength) - 1);
    }

    /**
     * Computes the image's vertex positions and texture coordinates along this axis, into {@link #places} and
     * {@link #coordinates}. A large bitmap is split into several textures, and this covers only the piece of the image
     * that lies in the one with the index {@code tile}. Returns false if none of that piece is visible.
     *
     * @param mixes whether the texture is sampled with linear filtering
     */
    boolean findStops(TiledTexture.Tiling tiling, int tile, boolean mixes) {
        double from = Math.max(partStart, (double) tile * tiling.step());
        double to = Math.min(partStart + partLength, (tile + 1.0) * tiling.step());
        // Texture coordinates are clamped to the range from "least" to "most", just inside the bitmap's region that is
        // drawn. With linear filtering, a sample within half a texel of that region's edge would mix in the
        // neighbouring cell of the sprite sheet.
        double inset = mixes ? 0.5 + MARGIN : MARGIN;
        double least = Math.floor(partStart) + inset;
        double most = Math.max(least, Math.min(tiling.side(), Math.ceil(partStart + partLength)) - inset);
        count = 0;
        if (snaps) {
            addSnapped(from, to, least, most, mixes);
        } else {
            add(from, Math.max(least, Math.min(most, from)));
            if (mixes && from < least && least < to) {
                add(least, least);
            }
            if (mixes && from < most && most < to && least < most) {
                add(most, most);
            }
            add(to, Math.max(least, Math.min(most, to)));
        }
        double perPixel = 1.0 / tiling.size(tile);
        for (int i = 0; i < count; i++) {
            coordinates[i] = (coordinates[i] - tiling.first(tile)) * perPixel;
        }
        return count > 1;
    }

    /**
     * Adds the vertex positions and texture coordinates for an axis-aligned image, with its edges on whole pixels. They
     * cover each pixel of the render target whose centre shows the bitmap between {@code from} and {@code to}. Samples
     * are clamped to the range from {@code least} to {@code most}. All four are in the bitmap's pixels.
     */
    private void addSnapped(double from, double to, double least, double most, boolean mixes) {
        double density = partLength / length;
        double first = pixelAt(density > 0 ? from : to);
        double end = pixelAt(density > 0 ? to : from);
        if (first >= end) {
            return;
        }
        double firstSample = sampleAt(first, density, mixes);
        double lastSample = sampleAt(end - 1, density, mixes);
        if (mixes) {
            // Between the positions lowAt and highAt on the render target, the texture coordinate advances evenly.
            // Outside them, it is held at "least" or "most", so that no neighbouring cell of a sprite sheet bleeds in.
            double low = density > 0 ? least : most;
            double high = density > 0 ? most : least;
            double lowAt = first + 0.5 + (low - firstSample) / density;
            double highAt = first + 0.5 + (high - firstSample) / density;
            addPixel(first, Math.max(least, Math.min(most, firstSample - density / 2)));
            if (first < lowAt && lowAt < end) {
                addPixel(lowAt, low);
            }
            if (first < highAt && highAt < end && lowAt < highAt) {
                addPixel(highAt, high);
            }
            addPixel(end, Math.max(least, Math.min(most, lastSample + density / 2)));
        } else {
            firstSample = Math.max(least, Math.min(most, firstSample));
            lastSample = Math.max(least, Math.min(most, lastSample));
            double halfStep = end - first == 1 ? 0 : (lastSample - firstSample) / (end - first - 1) / 2;
            addPixel(first, firstSample - halfStep);
            addPixel(end, lastSample + halfStep);
        }
    }

    /**
     * Converts a position in the bitmap to a pixel of the render target. The result is the first pixel whose centre is
     * at or beyond the place where that position is drawn, clamped to the target's size.
     */
    private double pixelAt(double position) {
        double pixel = Math.ceil(start + (position - partStart) / partLength * length - centre);
        return pixel > 0 ? (pixel < targetSide ? pixel : targetSide) : 0;
    }

    /** Returns the position in the bitmap at which to sample the colour for the given pixel of the render target. */
    private double sampleAt(double pixel, double density, boolean mixes) {
        double exact = partStart + (pixel + centre - start) * density;
        if (mixes) {
            return exact;
        }
        // A sample may fall exactly between two texels, where a GPU might pick either. So move it to its texel's middle
        // if the image is unscaled, and otherwise by a tiny margin. The margin's direction is that in which "centre",
        // the sampling point within a pixel, deviates from 0.5, as in the software back end.
        return isFullSize() ? Math.floor(exact) + 0.5 : exact + Math.copySign(MARGIN, (centre - 0.5) * density);
    }

    private void add(double position, double sample) {
        places[count] = (position - partStart) / partLength;
        coordinates[count++] = sample;
    }

    private void addPixel(double pixel, double sample) {
        places[count] = (pixel - start) / length;
        coordinates[count++] = sample;
    }
}
