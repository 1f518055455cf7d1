package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Scalars;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Bytes as a replay file holds them: compressed with gzip, and written in Base64. */
final class PackedBytes {
    private PackedBytes() {}

    static String pack(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    static byte[] unpack(JsonNode json) {
        String text = Scalars.text(json);
        byte[] bytes;
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
            bytes = in.readNBytes((int) JsonFile.MAX_BYTES + 1);
        } catch (IOException | IllegalArgumentException e) {
            throw damaged();
        }
        if (bytes.length > JsonFile.MAX_BYTES) {
            throw new BadValue("these bytes unpack to over 256 MiB, which is the limit for a replay.");
        }
        return bytes;
    }

    static BadValue damaged() {
        return new BadValue("these bytes are damaged. Restore the file, or record it again.");
    }
}
