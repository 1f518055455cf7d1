package dev.molt.internal.reload.cache;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/** Writes a cache entry: numbers, texts, lists and maps, then a checksum. A text that recurs is written once. */
final class EntryWriter {
    /**
     * This and {@link #CHARS} precede a text at its first use, and give its encoding. Later uses give only its index.
     */
    static final int LATIN_1 = -1;

    static final int CHARS = -2;

    private final Map<String, Integer> known = new HashMap<>();
    private ByteBuffer buffer = ByteBuffer.allocate(1 << 14);

    static int checksum(byte[] bytes, int length) {
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, length);
        // Add the length to the checksum, as an entry that was truncated to its first six bytes would pass a plain CRC
        // check.
        return (int) sum.getValue() + length;
    }

    void number(int value) {
        room(Integer.BYTES).putInt(value);
    }

    void flag(boolean value) {
        number(value ? 1 : 0);
    }

    void bytes(byte[] value) {
        number(value.length);
        room(value.length).put(value);
    }

    void text(String value) {
        Integer number = known.putIfAbsent(value, known.size());
        if (number != null) {
            number(number);
            return;
        }
        byte[] narrow = value.getBytes(StandardCharsets.ISO_8859_1);
        if (new String(narrow, StandardCharsets.ISO_8859_1).equals(value)) {
            number(LATIN_1);
            bytes(narrow);
        } else {
            // Texts are written as chars, because a string constant may hold half a surrogate pair, which any charset
            // would lose.
            number(CHARS);
            number(value.length());
            value.chars().forEach(each -> room(Character.BYTES).putChar((char) each));
        }
    }

    void texts(Collection<String> values) {
        list(values, this::text);
    }

    <T> void list(Collection<T> values, Consumer<T> item) {
        number(values.size());
        values.forEach(item);
    }

    <T> void map(Map<String, T> values, Consumer<T> item) {
        number(values.size());
        values.forEach((key, value) -> {
            text(key);
            item.accept(value);
        });
    }

    byte[] finish() {
        number(checksum(buffer.array(), buffer.position()));
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
        }
        return buffer;
    }
}
