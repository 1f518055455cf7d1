package dev.molt.internal.core.render;

import dev.molt.host.Brush;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import org.joml.Matrix3x2dc;

/**
 * Draws images on one picture, row by row and without allocation. Java2D's {@code drawImage} is not used because it
 * cannot tint, so a fade would need a new copy of the image in each frame, and because it rounds edges in one way when
 * it copies and in another when it scales or mirrors, which leaves seams between tiles.
 *
 * <p>Here an image covers exactly the pixels whose centres lie inside it, so two that share an edge share no pixel and
 * leave none out.
 */
final class Blitter {
    /** Positions in an image are fixed-point longs, with 32 bits for the fraction. */
    private static final long ONE = 1L << 32;

    /** The area of the picture that may be drawn on. */
    private final Rectangle clip;

    /**
     * Says which columns of the image the next {@link #draw} shows, and where along the canvas's x axis.
     * {@link #alongY} says the same for the rows. The caller sets both before each draw.
     */
    final PixelMapping alongX = new PixelMapping();

    final PixelMapping alongY = new PixelMapping();

    private final int[] target;
    private final int targetWidth;
    private final boolean smooth;
    private final Blender blender;
    private final Box box = new Box();

    // These describe the image that is being drawn. "mixes" is whether it is filtered bilinearly. stepX and stepY are
    // how far the position in the image moves for each pixel to the right in the picture.
    private boolean mixes;
    private long stepX;
    private long stepY;

    Blitter(BufferedImage picture, Rectangle clip, boolean smooth, Blender blender) {
        this.clip = clip;
        this.smooth = smooth;
        this.blender = blender;
        target = Bitmap.pixelsOf(picture);
        targetWidth = picture.getWidth();
        blender.beginPicture(picture);
    }

    void draw(Bitmap image, Matrix3x2dc space, Brush tint) {
        double determinant = space.determinant();
        if (determinant == 0 || !Double.isFinite(determinant) || !blender.beginImage(tint)) {
            return;
        }
        double centre = PixelMapping.centre(determinant);
        double originX = space.m20() - centre;
        double originY = space.m21() - centre;
        box.around(space, alongX.low, alongY.low, alongX.high, alongY.high);
        int left = Math.max(clip.x, ceil(box.left - centre));
        int right = Math.min(clip.x + clip.width, ceil(box.right - centre));
        int top = Math.max(clip.y, ceil(box.top - centre));
        int bottom = Math.min(clip.y + clip.height, ceil(box.bottom - centre));
        if (left >= right || top >= bottom) {
            return;
        }

        // How the canvas's x and y change from one of the picture's columns or rows to the next.
        double xPerColumn = space.m11() / determinant;
        double yPerColumn = -space.m01() / determinant;
        double xPerRow = -space.m10() / determinant;
        double yPerRow = space.m00() / determinant;
        boolean upright = (yPerColumn == 0 && xPerRow == 0) || (xPerColumn == 0 && yPerRow == 0);
        stepX = fixed(xPerColumn * alongX.density);
        stepY = fixed(yPerColumn * alongY.density);
        long rowStepX = fixed(xPerRow * alongX.density);
        long rowStepY = fixed(yPerRow * alongY.density);
        boolean fullSize = upright && Math.abs(stepX + stepY) == ONE && Math.abs(rowStepX + rowStepY) == ONE;
        mixes = smooth && !fullSize;
        boolean covers = image.opaque && blender.copiesOpaquePixels();
        long rowX = fixed(alongX.inPart(xPerColumn * (left - originX) + xPerRow * (top - originY)));
        long rowY = fixed(alongY.inPart(yPerColumn * (left - originX) + yPerRow * (top - originY)));

        for (int row = top; row < bottom; row++, rowX += rowStepX, rowY += rowStepY) {
            int from = left;
            int to = right;
            if (!upright) {
                // The columns at which this row crosses the lines through the image's four edges.
                double x1 = (alongX.low - xPerRow * (row - originY)) / xPerColumn;
                double x2 = (alongX.high - xPerRow * (row - originY)) / xPerColumn;
                double y1 = (alongY.low - yPerRow * (row - originY)) / yPerColumn;
                double y2 = (alongY.high - yPerRow * (row - originY)) / yPerColumn;
                from = Math.max(left, ceil(originX + Math.max(Math.min(x1, x2), Math.min(y1, y2))));
                to = Math.min(right, ceil(originX + Math.min(Math.max(x1, x2), Math.max(y1, y2))));
            }
            for (int column = from; column < to; column += Blender.CAPACITY) {
                int length = Math.min(to - column, Blender.CAPACITY);
                int place = row * targetWidth + column;
                long x = rowX + stepX * (column - left);
                long y = rowY + stepY * (column - left);
                sample(
                        image,
                        x,
                        y,
                        covers ? target : blender.above,
                        covers ? place : blender.add(place, length),
                        length);
            }
        }
        blender.flush();
    }

    /**
     * Samples the image for a horizontal run of the picture's pixels. The run starts at the fixed-point position x, y
     * within the image's source rectangle.
     */
    private void sample(Bitmap image, long x, long y, int[] into, int start, int length) {
        if (mixes) {
            sampleSmoothly(image, x - ONE / 2, y - ONE / 2, into, start, length);
        } else if (stepX == ONE && stepY == 0 && x >= 0 && (x >> 32) + length <= alongX.count) {
            System.arraycopy(image.pixels, rowAt(image, y) + columnAt(x), into, start, length);
        } else {
            sampleNearest(image, x, y, into, start, length);
        }
    }

    private void sampleNearest(Bitmap image, long x, long y, int[] into, int start, int length) {
        if (stepY == 0) {
            int row = rowAt(image, y);
            for (int i = start; i < start + length; i++, x += stepX) {
                into[i] = image.pixels[row + columnAt(x)];
            }
        } else {
            for (int i = start; i < start + length; i++, x += stepX, y += stepY) {
                into[i] = image.pixels[rowAt(image, y) + columnAt(x)];
            }
        }
    }

    private void sampleSmoothly(Bitmap image, long x, long y, int[] into, int start, int length) {
        int[] pixels = image.pixels;
        for (int i = start; i < start + length; i++, x += stepX, y += stepY) {
            int left = columnAt(x);
            int right = columnAt(x + ONE);
            int upper = rowAt(image, y);
            int lower = rowAt(image, y + ONE);
            into[i] = Argb.mixed(
                    Argb.mixed(pixels[upper + left], pixels[upper + right], fraction(x)),
                    Argb.mixed(pixels[lower + left], pixels[lower + right], fraction(x)),
                    fraction(y));
        }
    }

    /** The image's column at x, clamped to the source rectangle so that no neighbouring cell of a sheet shows. */
    private int columnAt(long x) {
        return alongX.first + Math.max(0, Math.min(alongX.count - 1, (int) (x >> 32)));
    }

    /**
     * Returns the index in the image's pixel array at which the row for the fixed-point position y begins. The row is
     * clamped to the source rectangle, so that no neighbouring cell of a sprite sheet shows.
     */
    private int rowAt(Bitmap image, long y) {
        return (alongY.first + Math.max(0, Math.min(alongY.count - 1, (int) (y >> 32)))) * image.width;
    }

    private static int ceil(double value) {
        return (int) Math.ceil(value);
    }

    private static long fixed(double value) {
        return Math.round(value * ONE);
    }

    /** The fractional part of a fixed-point position, as a weight from 0 to {@link Argb#WHOLE}. */
    private static int fraction(long place) {
        return (((int) place >>> 23) + 1) >> 1;
    }
}
