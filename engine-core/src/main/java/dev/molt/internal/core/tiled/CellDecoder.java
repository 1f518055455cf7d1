package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/**
 * Decodes the cells of a tile layer. A cell is a tile's number in the map, with the flags of {@link Tile} in its top
 * bits.
 */
final class CellDecoder {
    private static final long LARGEST = 0xFFFF_FFFFL;

    private CellDecoder() {}

    /**
     * Decodes the cells of {@code holder}, which is the layer itself or, in an infinite map, one of its chunks. Throws
     * unless there are exactly {@code count} cells.
     */
    static int[] read(Node layer, Node holder, int count) {
        if (layer.choice("encoding", "encoding", "csv", "base64").equals("base64")) {
            return unpack(layer, holder, count);
        }
        JsonNode data = holder.json().path("data");
        int[] cells = new int[count];
        int found = 0;
        if (data.isArray()) {
            for (JsonNode item : data) {
                String text = item.asText();
                put(holder, cells, found++, text, 0, text.length());
            }
        } else {
            String text = data.asText().strip();
            int start = 0;
            while (start < text.length()) {
                int comma = text.indexOf(',', start);
                int end = comma < 0 ? text.length() : comma;
                put(holder, cells, found++, text, start, end);
                start = end + 1;
            }
        }
        if (found != count) {
            throw wrongCount(holder, count, found > count);
        }
        return cells;
    }

    private static void put(Node holder, int[] cells, int index, String text, int start, int end) {
        while (start < end && text.charAt(start) <= ' ') {
            start++;
        }
        while (start < end && text.charAt(end - 1) <= ' ') {
            end--;
        }
        if (index >= cells.length) {
            throw wrongCount(holder, cells.length, true);
        }
        try {
            cells[index] = Integer.parseUnsignedInt(text, start, end, 10);
        } catch (NumberFormatException e) {
            throw holder.refusal("the layer has '" + Wording.shorten(text.substring(start, end))
                    + "' in place of a number from 0 to " + LARGEST + ". Save the file again in Tiled.");
        }
    }

    private static int[] unpack(Node layer, Node holder, int count) {
        String compression = layer.text("compression", "").isEmpty()
                ? ""
                : layer.choice("compression", "compression", "zlib", "gzip", "zstd");
        byte[] bytes;
        try (InputStream in = open(compression, holder.text("data", ""))) {
            // Read one byte more than expected. That detects excess data without decompressing all of it.
            bytes = in.readNBytes(count * Integer.BYTES + 1);
        } catch (IOException | RuntimeException e) {
            throw holder.refusal("the layer's data is damaged ("
                    + Objects.requireNonNullElse(e.getMessage(), "it ends early") + "). Save the file again in Tiled.");
        }
        if (bytes.length != count * Integer.BYTES) {
            throw wrongCount(holder, count, bytes.length > count * Integer.BYTES);
        }
        int[] cells = new int[count];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(cells);
        return cells;
    }

    private static InputStream open(String compression, String base64) throws IOException {
        InputStream packed = new ByteArrayInputStream(Base64.getDecoder().decode(base64.replaceAll("\\s+", "")));
        return switch (compression) {
            case "zlib" -> new InflaterInputStream(packed);
            case "gzip" -> new GZIPInputStream(packed);
            case "zstd" -> new ZstdInputStream(packed);
            default -> packed;
        };
    }

    private static MoltException wrongCount(Node holder, int count, boolean tooMany) {
        return holder.refusal("the layer's data has " + (tooMany ? "more" : "fewer") + " than the "
                + Wording.count(count, "cell") + " that its size needs. Save the file again in Tiled.");
    }
}
