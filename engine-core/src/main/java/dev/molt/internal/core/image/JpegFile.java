package dev.molt.internal.core.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a JPEG's segments say about its pixels. The JDK's own metadata refuses many files that its reader can decode.
 */
final class JpegFile {
    private static final int HEIGHT_AT = 1;
    private static final int WIDTH_AT = 3;
    private static final int CHANNEL_COUNT_AT = 5;
    private static final int ADOBE_TRANSFORM_AT = 6;
    private static final int YCCK = 2;

    private final List<JPEGSegment> segments;

    JpegFile(byte[] content) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
            segments = JPEGSegmentUtil.readSegments(in, JPEGSegmentUtil.ALL_SEGMENTS);
        }
    }

    byte @Nullable [] exif() throws IOException {
        List<byte[]> found = data(JPEG.APP1, "Exif\0\0");
        return found.isEmpty() ? null : found.get(0);
    }

    /** The size before the image is turned upright. */
    ImageSize storedSize() throws IOException {
        ByteBuffer frame = frameHeader();
        return new ImageSize(frame.getChar(WIDTH_AT), frame.getChar(HEIGHT_AT));
    }

    boolean isCmyk() throws IOException {
        return frameHeader().get(CHANNEL_COUNT_AT) == 4;
    }

    private ByteBuffer frameHeader() throws IOException {
        for (int frameKind : new int[] {JPEG.SOF0, JPEG.SOF1, JPEG.SOF2}) {
            List<byte[]> headers = data(frameKind, "");
            if (!headers.isEmpty()) {
                return ByteBuffer.wrap(headers.get(0));
            }
        }
        throw new IOException("it is neither a baseline nor a progressive JPEG");
    }

    /** Whether cyan, magenta and yellow are stored as brightness and two color differences, as Photoshop does. */
    boolean isYcck() throws IOException {
        return data(JPEG.APP14, "Adobe").stream()
                .anyMatch(adobe -> adobe.length > ADOBE_TRANSFORM_AT && adobe[ADOBE_TRANSFORM_AT] == YCCK);
    }

    /**
     * Returns the embedded ICC profile, or an empty array if there is none. It is joined from several segments, each of
     * which begins with one byte for its number and one for the count of segments.
     */
    byte[] colorProfile() throws IOException {
        ByteArrayOutputStream profile = new ByteArrayOutputStream();
        data(JPEG.APP2, "ICC_PROFILE\0").stream()
                .filter(part -> part.length > 2)
                .sorted(Comparator.comparingInt(part -> Byte.toUnsignedInt(part[0])))
                .forEachOrdered(part -> profile.write(part, 2, part.length - 2));
        return profile.toByteArray();
    }

    /**
     * Returns the data of each JPEG segment that has the given marker, such as APP2, and begins with the text
     * {@code label}, such as "ICC_PROFILE". The label itself is cut off.
     */
    private List<byte[]> data(int marker, String label) throws IOException {
        List<byte[]> found = new ArrayList<>();
        for (JPEGSegment segment : segments) {
            if (segment.marker() == marker) {
                byte[] data = segment.segmentData().readAllBytes();
                if (new String(data, ISO_8859_1).startsWith(label)) {
                    found.add(Arrays.copyOfRange(data, label.length(), data.length));
                }
            }
        }
        return found;
    }
}
