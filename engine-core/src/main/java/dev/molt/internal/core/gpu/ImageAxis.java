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
    /** Samples stay this far from the border between two texels, as a GPU might round to either of them there. */
    private static final double MARGIN = 1 / 512.0;

    final double[] places = new double[4];
    final double[] coordinates = new double[4];
    int count;

    // The part of the bitmap, in its pixels.
    private double partStart;
    private double partLength;

    /** Whether the image is axis-aligned on the target, so that its stops can snap to the target's pixels. */
    private boolean snaps;

    // These are used only while snapping. The image's side covers "length" pixels of the target from "start" on. Each
    // pixel is sampled at the offset "centre", which is about 0.5.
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
     * Makes the stops snap to the target's pixels.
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

    /** Whether the image is snapped and unscaled, so that one texel covers exactly one pixel of the target. */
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
     * Finds the stops for the piece of the part that lies in that texture tile. Returns false if none of it is visible.
     *
     * @param mixes whether the texture is sampled with linear filtering
     */
    boolean findStops(TiledTexture.Tiling tiling, int tile, boolean mixes) {
        double from = Math.max(partStart, (double) tile * tiling.step());
        double to = Math.min(partStart + partLength, (tile + 1.0) * tiling.step());
        // Clamp the samples to the range from "least" to "most". With linear filtering, a sample within half a texel of
        // the region's edge would mix in the neighbouring cell of the sprite sheet.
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
     * Adds the stops that cover the target's pixels whose centres show the bitmap between {@code from} and {@code to}.
     * Samples are clamped to the range from {@code least} to {@code most}.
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
            // From the target's pixel lowAt to highAt, the texture coordinate advances evenly. Before and after, it is
            // clamped to "least" or "most".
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

    /** The first of the target's pixels whose centre lies beyond that position of the bitmap. */
    private double pixelAt(double position) {
        double pixel = Math.ceil(start + (position - partStart) / partLength * length - centre);
        return pixel > 0 ? (pixel < targetSide ? pixel : targetSide) : 0;
    }

    /** The position of the bitmap that the target's pixel shows. */
    private double sampleAt(double pixel, double density, boolean mixes) {
        double exact = partStart + (pixel + centre - start) * density;
        if (mixes) {
            return exact;
        }
        // A sample may fall exactly between two texels, so move it off the border. Whether "centre" is above or below
        // 0.5 decides the direction.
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
