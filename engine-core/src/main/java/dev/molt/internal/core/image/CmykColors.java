package dev.molt.internal.core.image;

import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;

/**
 * Converts a CMYK JPEG, as made for print, to RGB. The JDK's reader ignores such a file's ICC profile, and makes the
 * image far too bright.
 */
final class CmykColors {
    private static final int BLACK = 3;

    private CmykColors() {}

    /** Converts a CMYK or YCCK image to RGB. {@code stored} holds the raw samples, as the file stores them. */
    static BufferedImage toRgb(Raster stored, JpegFile file) throws IOException {
        Raster inks = inksOf(stored, file.isYcck());
        BufferedImage image = new BufferedImage(inks.getWidth(), inks.getHeight(), BufferedImage.TYPE_3BYTE_BGR);
        if (!convertByProfile(inks, file.colorProfile(), image.getRaster())) {
            convertIdealInks(inks, image.getRaster());
        }
        return image;
    }

    /**
     * Returns each pixel's amounts of cyan, magenta, yellow and black ink, from 0 for none to 255. JPEG files follow
     * Photoshop in storing these inverted, with 255 for no ink.
     */
    private static Raster inksOf(Raster stored, boolean isYcck) {
        WritableRaster inks =
                Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, stored.getWidth(), stored.getHeight(), 4, null);
        int[] pixel = new int[4];
        for (int y = 0; y < stored.getHeight(); y++) {
            for (int x = 0; x < stored.getWidth(); x++) {
                stored.getPixel(x, y, pixel);
                if (isYcck) {
                    decodeYcc(pixel);
                }
                // Invert the stored values, in which 255 means no ink. In a YCCK file only black needs that, as
                // decodeYcc has already given the true amounts of cyan, magenta and yellow.
                for (int ink = isYcck ? BLACK : 0; ink <= BLACK; ink++) {
                    pixel[ink] = 255 - pixel[ink];
                }
                inks.setPixel(x, y, pixel);
            }
        }
        return inks;
    }

    /** Converts the pixel's first three samples from YCbCr to RGB in place, with the factors of the JFIF standard. */
    private static void decodeYcc(int[] pixel) {
        int luma = pixel[0];
        int blue = pixel[1] - 128;
        int red = pixel[2] - 128;
        pixel[0] = toByte(luma + 1.402f * red);
        pixel[1] = toByte(luma - 0.344136f * blue - 0.714136f * red);
        pixel[2] = toByte(luma + 1.772f * blue);
    }

    private static int toByte(float value) {
        return Math.max(0, Math.min(255, Math.round(value)));
    }

    /**
     * Converts the inks to RGB with the file's ICC profile. Returns false if the profile is missing, damaged or not for
     * CMYK. The caller then converts without it, as image viewers do.
     */
    private static boolean convertByProfile(Raster inks, byte[] profile, WritableRaster rgb) {
        try {
            ICC_Profile[] fromAndTo = {ICC_Profile.getInstance(profile), ICC_Profile.getInstance(ColorSpace.CS_sRGB)};
            new ColorConvertOp(fromAndTo, null).filter(inks, rgb);
            return true;
        } catch (IllegalArgumentException | CMMException unusable) {
            return false;
        }
    }

    /**
     * Converts the inks to RGB without a profile. It assumes that cyan, magenta and yellow each absorb exactly one of
     * red, green and blue, and that black absorbs all three.
     */
    private static void convertIdealInks(Raster inks, WritableRaster rgb) {
        int[] pixel = new int[4];
        for (int y = 0; y < inks.getHeight(); y++) {
            for (int x = 0; x < inks.getWidth(); x++) {
                inks.getPixel(x, y, pixel);
                for (int ink = 0; ink < BLACK; ink++) {
                    rgb.setSample(x, y, ink, toByte((255 - pixel[ink]) * (255 - pixel[BLACK]) / 255f));
                }
            }
        }
    }
}
