package dev.molt.internal.core.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.w3c.dom.Element;

/** A GIF's first frame. It may cover only a part of the picture, which the format calls the logical screen. */
final class GifFrame {
    /** The offset of the flags byte in a GIF image descriptor. It follows a comma byte and four 16-bit numbers. */
    private static final int FLAGS_AT = 9;

    private static final int INTERLACED = 0x40;
    private static final int MAX_MISREAD_ROWS = 4;

    final Rectangle bounds;
    final Dimension screen;

    private final ImageReader reader;
    private final boolean isInterlaced;

    GifFrame(ImageReader reader) throws IOException {
        this.reader = reader;
        Element stated = element(reader.getStreamMetadata(), "LogicalScreenDescriptor");
        Element frame = element(reader.getImageMetadata(0), "ImageDescriptor");
        isInterlaced = Boolean.parseBoolean(frame.getAttribute("interlaceFlag"));
        bounds = new Rectangle(
                number(frame, "imageLeftPosition"),
                number(frame, "imageTopPosition"),
                reader.getWidth(0),
                reader.getHeight(0));
        // As in browsers, a screen that is too small grows to hold the frame.
        screen = new Dimension(
                Math.max(number(stated, "logicalScreenWidth"), bounds.x + bounds.width),
                Math.max(number(stated, "logicalScreenHeight"), bounds.y + bounds.height));
    }

    /**
     * Decodes the frame. The JDK loses rows of an interlaced frame that is at most four rows high. Such a frame is read
     * as if not interlaced, and its rows, which come in the order 0, 2, 1, 3, are then sorted.
     */
    BufferedImage read(byte[] content) throws IOException {
        if (!isInterlaced || bounds.height > MAX_MISREAD_ROWS) {
            return reader.read(0);
        }
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(notInterlaced(content))));
        BufferedImage image = reader.read(0);
        if (bounds.height > 2) {
            WritableRaster rows = image.getRaster();
            int[] second = rows.getPixels(0, 1, bounds.width, 1, new int[bounds.width]);
            rows.setPixels(0, 1, bounds.width, 1, rows.getPixels(0, 2, bounds.width, 1, new int[bounds.width]));
            rows.setPixels(0, 2, bounds.width, 1, second);
        }
        return image;
    }

    private byte[] notInterlaced(byte[] content) {
        ByteBuffer descriptor =
                ByteBuffer.allocate(FLAGS_AT).order(ByteOrder.LITTLE_ENDIAN).put((byte) ',');
        for (int number : new int[] {bounds.x, bounds.y, bounds.width, bounds.height}) {
            descriptor.putShort((short) number);
        }
        int flags = new String(content, ISO_8859_1).indexOf(new String(descriptor.array(), ISO_8859_1)) + FLAGS_AT;
        byte[] plain = content.clone();
        plain[flags] = (byte) (plain[flags] & ~INTERLACED);
        return plain;
    }

    private static Element element(IIOMetadata metadata, String name) {
        Element root = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        return (Element) root.getElementsByTagName(name).item(0);
    }

    private static int number(Element element, String attribute) {
        return Integer.parseInt(element.getAttribute(attribute));
    }
}
