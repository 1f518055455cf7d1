package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;

/**
 * The texture that all shapes are drawn with: a row of antialiased white discs of growing radius. A small circle is one
 * textured quad instead of dozens of triangles, which matters for particles. Other shapes sample the solid white centre
 * of the last disc, so all shapes fit in one batch.
 */
final class DiscSheet {
    static final int DISCS = 16;

    /** The radius, in screen pixels, of the circle that the texture's smallest disc is made for. */
    static final double SMALLEST = 0.5;

    private static final double GROWTH = 1.25;
    static final double LARGEST = SMALLEST * Math.pow(GROWTH, DISCS - 1);
    static final double WHITE_U = (DISCS - 0.5) / DISCS;

    private static final int CELL = 64;

    /**
     * Each disc lies in its own square cell of the texture. This is the fraction of the cell's width that the disc and
     * its antialiased edge fill. The rest is padding between the cells.
     */
    private static final double FILLED = 31 / 32.0;

    final Bitmap bitmap;
    private final double[] radii = new double[DISCS];

    DiscSheet() {
        int[] pixels = new int[DISCS * CELL * CELL];
        for (int disc = 0; disc < DISCS; disc++) {
            radii[disc] = SMALLEST * Math.pow(GROWTH, disc);
            for (int row = 0; row < CELL; row++) {
                for (int column = 0; column < CELL; column++) {
                    double x = (column + 0.5) * 2 / CELL - 1;
                    double y = (row + 0.5) * 2 / CELL - 1;
                    double distance = Math.sqrt(x * x + y * y) * reach(disc) * radii[disc];
                    int alpha = (int) Math.round(255 * Math.max(0, Math.min(1, radii[disc] + 0.5 - distance)));
                    pixels[(row * DISCS + disc) * CELL + column] = alpha << 24 | 0xFF_FFFF;
                }
            }
        }
        bitmap = Bitmap.of(pixels, DISCS * CELL, CELL);
    }

    /** Returns the index of the disc whose radius is nearest to the given one. */
    int discFor(double radius) {
        int disc = 0;
        while (disc < DISCS - 1 && radius * radius > radii[disc] * radii[disc + 1]) {
            disc++;
        }
        return disc;
    }

    /**
     * Returns how far a quad for this disc must extend from the circle's centre, as a multiple of the circle's radius.
     * It is more than 1, as the disc's cell in the texture also holds its soft edge and some padding.
     */
    double reach(int disc) {
        return (1 + 0.5 / radii[disc]) / FILLED;
    }
}
