package dev.molt.internal.core.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.molt.host.DecodedImage;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.ServiceLoader;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.spi.ImageInputStreamSpi;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageDecoderTest {
    private static final int APP1 = 0xE1;
    private static final int APP2 = 0xE2;

    /** The stored image is six blocks, numbered 123 in the top row and 456 below. */
    @ParameterizedTest
    @CsvSource({
        "1, 123/456",
        "2, 321/654",
        "3, 654/321",
        "4, 456/123",
        "5, 14/25/36",
        "6, 41/52/63",
        "7, 63/52/41",
        "8, 36/25/14",
        "0, 123/456",
        "9, 123/456"
    })
    void aPhotoIsTurnedUpright(int orientation, String shown) throws IOException {
        byte[] intel = exif(orientation, ByteOrder.LITTLE_ENDIAN);
        byte[] motorola = exif(orientation, ByteOrder.BIG_ENDIAN);
        assertThat(blocksOf(withSegment(blocks("jpeg"), APP1, "Exif\0\0", intel)))
                .isEqualTo(shown);
        assertThat(blocksOf(withSegment(blocks("jpeg"), APP1, "Exif\0\0", motorola)))
                .isEqualTo(shown);
        assertThat(blocksOf(inserted(blocks("png"), 33, chunk("eXIf", motorola))))
                .isEqualTo(shown);
    }

    @Test
    void damagedExifDataIsIgnored() throws IOException {
        for (int length = 0; length < 16; length++) {
            byte[] part = Arrays.copyOf(exif(6, ByteOrder.BIG_ENDIAN), length);
            assertThat(blocksOf(withSegment(blocks("jpeg"), APP1, "Exif\0\0", part)))
                    .isEqualTo("123/456");
        }
    }

    /** Fill bytes, stray bytes, empty segments and a marker without a segment, all of which decoders pass over. */
    @ParameterizedTest
    @ValueSource(strings = {"ffff", "0000", "123456", "ff00", "ffe10002", "fffe0002", "ffd0", "ffe1000345"})
    void oddBytesBetweenAJpegsSegmentsDoNoHarm(String odd) throws IOException {
        byte[] turned = withSegment(blocks("jpeg"), APP1, "Exif\0\0", exif(6, ByteOrder.BIG_ENDIAN));
        assertThat(blocksOf(inserted(turned, 38, HexFormat.of().parseHex(odd)))).isEqualTo("41/52/63");
    }

    @Test
    void cmykAndYcckKeepTheirColors() throws IOException {
        assertColor(cmyk(), 200, 100, 40);
        try (InputStream in = getClass().getResourceAsStream("ycck.jpg")) {
            assertColor(in.readAllBytes(), 200, 100, 50);
        }
    }

    @Test
    void cmykFollowsItsProfileUnlessThatIsDamaged() throws IOException {
        byte[] profile = profileThatMakesEverythingGrey();
        byte[] start = Arrays.copyOf(profile, 100);
        assertColor(withSegment(cmyk(), APP2, "ICC_PROFILE\0\1\1", start), 200, 100, 40);
        byte[] half = withSegment(cmyk(), APP2, "ICC_PROFILE\0\1\2", start);
        byte[] rest = Arrays.copyOfRange(profile, 100, profile.length);
        assertColor(withSegment(half, APP2, "ICC_PROFILE\0\2\2", rest), 119, 119, 119);
    }

    @ParameterizedTest
    @CsvSource({"8, 6, 8, 6", "0, 0, 5, 3", "9, 1, 9, 3"})
    void aGifsFrameLiesAtItsPlaceOnTheScreen(int screenWidth, int screenHeight, int width, int height)
            throws IOException {
        DecodedImage image = DecodedImage.of(gifWithRedDotAt4And2(screenWidth, screenHeight));
        int[] expected = new int[width * height];
        expected[2 * width + 4] = 0xFFFF0000;
        assertThat(image.width()).isEqualTo(width);
        assertThat(image.argb()).isEqualTo(expected);
        assertThat(ImageSize.of(gifWithRedDotAt4And2(screenWidth, screenHeight)))
                .contains(new ImageSize(width, height));
    }

    @Test
    void aLowInterlacedGifKeepsAllItsRows() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("interlaced.gif")) {
            assertThat(DecodedImage.of(in.readAllBytes()).argb())
                    .containsExactly(0xFFFF0000, 0xFF0000FF, 0xFFFFFFFF, 0xFF00FF00);
        }
    }

    @Test
    void aGifsScreenCountsTowardsTheLimit() {
        assertThatThrownBy(() -> DecodedImage.of(gifWithRedDotAt4And2(60_000, 60_000)))
                .hasMessageContaining("60000 by 60000");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void eachGreyOfEachDepthCanBeTheTransparentOne(int depth) throws IOException {
        int shades = 1 << depth;
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(rows)) {
            for (int shade = 0; shade < shades; shade++) {
                out.write(new byte[] {0, (byte) (shade << (8 - depth))});
            }
        }
        byte[] header = ByteBuffer.allocate(13)
                .putInt(1)
                .putInt(shades)
                .put((byte) depth)
                .array();
        for (int transparent = 0; transparent < shades; transparent++) {
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            png.write("\211PNG\r\n\32\n".getBytes(ISO_8859_1));
            png.write(chunk("IHDR", header));
            png.write(chunk("tRNS", new byte[] {0, (byte) transparent}));
            png.write(chunk("IDAT", rows.toByteArray()));
            png.write(chunk("IEND", new byte[0]));

            int[] shown = Arrays.stream(DecodedImage.of(png.toByteArray()).argb())
                    .map(pixel -> pixel >>> 24 == 0 ? 0 : pixel)
                    .toArray();
            int[] expected = new int[shades];
            Arrays.setAll(expected, shade -> 0xFF000000 | shade * 255 / (shades - 1) * 0x010101);
            expected[transparent] = 0;
            assertThat(shown).isEqualTo(expected);
        }
    }

    @Test
    void theEnginesLibrariesInstallNothingInAHostsImageIo() {
        assertThat(ServiceLoader.load(ImageReaderSpi.class)).isEmpty();
        assertThat(ServiceLoader.load(ImageInputStreamSpi.class)).isEmpty();
    }

    private static byte[] blocks(String format) throws IOException {
        BufferedImage image = new BufferedImage(24, 16, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < 16; y++) {
            for (int x = 0; x < 24; x++) {
                image.setRGB(x, y, (1 + x / 8 + y / 8 * 3) * 0x202020);
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, format, file);
        return file.toByteArray();
    }

    private static String blocksOf(byte[] file) throws IOException {
        DecodedImage image = DecodedImage.of(file);
        assertThat(ImageSize.of(file)).contains(new ImageSize(image.width(), image.height()));
        StringBuilder numbers = new StringBuilder();
        for (int y = 4; y < image.height(); y += 8) {
            numbers.append('/');
            for (int x = 4; x < image.width(); x += 8) {
                numbers.append(Math.round((image.argb()[y * image.width() + x] & 0xFF) / 32f));
            }
        }
        return numbers.substring(1);
    }

    private static byte[] exif(int orientation, ByteOrder order) {
        ByteBuffer tiff = ByteBuffer.allocate(26).order(order);
        tiff.put((order == ByteOrder.BIG_ENDIAN ? "MM" : "II").getBytes(ISO_8859_1));
        tiff.putShort((short) 42).putInt(8).putShort((short) 1);
        return tiff.putShort((short) 0x112)
                .putShort((short) 3)
                .putInt(1)
                .putShort((short) orientation)
                .array();
    }

    /** A JPEG of one color, with inverted inks. */
    private static byte[] cmyk() throws IOException {
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 1, 1, 4, null);
        raster.setPixel(0, 0, new int[] {255, 128, 51, 200});
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(new IIOImage(raster, null, null));
        } finally {
            writer.dispose();
        }
        return withSegment(file.toByteArray(), 0xEE, "Adobe", new byte[] {0, 100, 0, 0, 0, 0, 0});
    }

    /** An ICC profile with one table, from CMYK to Lab, each of whose values is the middle of its range. */
    private static byte[] profileThatMakesEverythingGrey() {
        byte[] table = new byte[4 * 256 + 16 * 3 + 3 * 256];
        Arrays.fill(table, (byte) 128);
        ByteBuffer profile = ByteBuffer.allocate(192 + table.length);
        profile.putInt(0, profile.capacity()).putInt(8, 0x02100000);
        profile.put(12, "scnrCMYKLab ".getBytes(ISO_8859_1)).put(36, "acsp".getBytes(ISO_8859_1));
        profile.position(128)
                .putInt(1)
                .put("A2B0".getBytes(ISO_8859_1))
                .putInt(144)
                .putInt(48 + table.length);
        profile.put("mft1\0\0\0\0\4\3\2\0".getBytes(ISO_8859_1));
        for (int i = 0; i < 9; i++) {
            profile.putInt(i % 4 == 0 ? 0x10000 : 0);
        }
        return profile.put(table).array();
    }

    private static void assertColor(byte[] file, int red, int green, int blue) throws IOException {
        int pixel = DecodedImage.of(file).argb()[0];
        assertThat(pixel >>> 24).isEqualTo(255);
        assertThat(pixel >> 16 & 255).isCloseTo(red, within(3));
        assertThat(pixel >> 8 & 255).isCloseTo(green, within(3));
        assertThat(pixel & 255).isCloseTo(blue, within(3));
    }

    private static byte[] gifWithRedDotAt4And2(int screenWidth, int screenHeight) {
        String screen = "474946383961" + "00000000" + "800000" + "ff0000000000";
        String comment = "21fe" + "012c" + "022c3b" + "00";
        String frame = "2c" + "04000200" + "01000100" + "00" + "0202440100";
        return ByteBuffer.wrap(HexFormat.of().parseHex(screen + comment + frame + "3b"))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(6, (short) screenWidth)
                .putShort(8, (short) screenHeight)
                .array();
    }

    private static byte[] withSegment(byte[] jpeg, int marker, String label, byte[] data) {
        ByteBuffer segment = ByteBuffer.allocate(4 + label.length() + data.length);
        segment.put((byte) 0xFF).put((byte) marker).putShort((short) (segment.capacity() - 2));
        return inserted(
                jpeg, 2, segment.put(label.getBytes(ISO_8859_1)).put(data).array());
    }

    private static byte[] chunk(String name, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
        chunk.putInt(data.length).put(name.getBytes(ISO_8859_1)).put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, 4 + data.length);
        return chunk.putInt((int) checksum.getValue()).array();
    }

    private static byte[] inserted(byte[] file, int at, byte[] part) {
        return ByteBuffer.allocate(file.length + part.length)
                .put(file, 0, at)
                .put(part)
                .put(file, at, file.length - at)
                .array();
    }
}
