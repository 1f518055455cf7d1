package dev.molt.internal.core.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import dev.molt.host.DecodedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a photo upright. A camera stores the pixels as its sensor saw them, with a number from 1 to 8 for how it was
 * held.
 */
final class ExifOrientation {
    private static final int UPRIGHT = 1;
    private static final int FIRST_ON_ITS_SIDE = 5;
    private static final int LAST = 8;

    private ExifOrientation() {}

    /**
     * Returns the image rotated or mirrored as its EXIF data says. It is the same object if there is no such data, or
     * nothing to change.
     */
    static DecodedImage apply(byte @Nullable [] exif, DecodedImage stored) {
        int orientation = exif == null ? UPRIGHT : read(exif);
        if (orientation <= UPRIGHT || orientation > LAST) {
            return stored;
        }
        boolean transposes = orientation >= FIRST_ON_ITS_SIDE;
        boolean fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
        boolean fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        int width = stored.width();
        int height = stored.height();
        int[] upright = new int[width * height];
        for (int y = 0; y < height; y++) {
            int row = fromBottom ? height - 1 - y : y;
            for (int x = 0; x < width; x++) {
                int column = fromRight ? width - 1 - x : x;
                upright[transposes ? x * height + y : y * width + x] = stored.argb()[row * width + column];
            }
        }
        return transposes ? new DecodedImage(height, width, upright) : new DecodedImage(width, height, upright);
    }

    /** Whether turning the image upright exchanges its width and its height. */
    static boolean swapsSides(byte @Nullable [] exif) {
        int orientation = exif == null ? UPRIGHT : read(exif);
        return orientation >= FIRST_ON_ITS_SIDE && orientation <= LAST;
    }

    private static int read(byte[] exif) {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(exif))) {
            Entry entry = new TIFFReader().read(in).getEntryById(TIFF.TAG_ORIENTATION);
            return entry != null && entry.getValue() instanceof Number number ? number.intValue() : UPRIGHT;
        } catch (IOException | RuntimeException damaged) {
            // Editors often damage EXIF data, and viewers then show the pixels as they are stored.
            return UPRIGHT;
        }
    }
}
