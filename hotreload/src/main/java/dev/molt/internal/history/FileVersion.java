package dev.molt.internal.history;

import dev.molt.MoltException;
import java.lang.ref.SoftReference;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** What one read of a project's file gave: a prefab, a map, an asset's bytes, or an error. */
final class FileVersion {
    private record Failed(String message) {}

    private record Checksum(int length, long crc) {}

    private final Supplier<?> reader;

    /**
     * What the read returned, except that bytes are replaced by a {@link Checksum}, and an error by {@link Failed}. It
     * is equal for two reads of the same version.
     */
    private final Object result;

    /**
     * The bytes that were read, if the result was bytes. The reference is soft, because a game may read more assets
     * than the heap can hold.
     */
    private SoftReference<byte @Nullable []> content = new SoftReference<>(null);

    private FileVersion(Supplier<?> reader, Object result) {
        this.reader = reader;
        this.result = result;
    }

    /** Reads the file as it is on the disk now. */
    static FileVersion read(Supplier<?> reader) {
        Object value;
        try {
            value = reader.get();
        } catch (MoltException unreadable) {
            return new FileVersion(reader, new Failed(String.valueOf(unreadable.getMessage())));
        }
        if (!(value instanceof byte[] bytes)) {
            return new FileVersion(reader, value);
        }
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        FileVersion version = new FileVersion(reader, new Checksum(bytes.length, crc.getValue()));
        version.content = new SoftReference<>(bytes);
        return version;
    }

    /** Reads the same file again. */
    FileVersion newest() {
        return read(reader);
    }

    boolean isSameAs(FileVersion other) {
        return result.equals(other.result);
    }

    /**
     * Returns the file's content in this version, or throws the error that reading it gave. It returns null if the
     * garbage collector has dropped the bytes, and the file on disk has changed since.
     */
    @Nullable
    Object value() {
        if (result instanceof Failed failed) {
            throw new MoltException(failed.message);
        } else if (!(result instanceof Checksum)) {
            return result;
        }
        if (content.refersTo(null)) {
            FileVersion now = newest();
            content = isSameAs(now) ? now.content : content;
        }
        byte[] bytes = content.get();
        return bytes == null ? null : bytes.clone();
    }
}
