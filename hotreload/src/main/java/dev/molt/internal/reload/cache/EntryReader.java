package dev.molt.internal.reload.cache;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link EntryWriter} wrote, in the same order. */
final class EntryReader {
    private final ByteBuffer buffer;
    private final List<String> known = new ArrayList<>();

    private EntryReader(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    /** Opens the entry, or returns null if its checksum is wrong. */
    static @Nullable EntryReader of(byte[] entry) {
        ByteBuffer buffer = ByteBuffer.wrap(entry);
        int length = entry.length - Integer.BYTES;
        return length > 0 && buffer.getInt(length) == EntryWriter.checksum(entry, length)
                ? new EntryReader(buffer)
                : null;
    }

    int number() {
        return buffer.getInt();
    }

    boolean flag() {
        return number() != 0;
    }

    byte[] bytes() {
        byte[] value = new byte[length()];
        buffer.get(value);
        return value;
    }

    String text() {
        int number = number();
        if (number >= 0) {
            return known.get(number);
        }
        String value = number == EntryWriter.LATIN_1 ? new String(bytes(), StandardCharsets.ISO_8859_1) : chars();
        known.add(value);
        return value;
    }

    List<String> texts() {
        return fill(new ArrayList<>(), this::text);
    }

    Set<String> textSet() {
        return fill(new HashSet<>(), this::text);
    }

    <T, C extends Collection<T>> C fill(C values, Supplier<T> item) {
        for (int left = number(); left > 0; left--) {
            values.add(item.get());
        }
        return values;
    }

    <T> Map<String, T> map(Supplier<T> item) {
        Map<String, T> values = new TreeMap<>();
        for (int left = number(); left > 0; left--) {
            values.put(text(), item.get());
        }
        return values;
    }

    /**
     * Reads a length and checks it against the remaining bytes, so that a damaged one cannot cause a huge allocation.
     */
    private int length() {
        return Objects.checkIndex(number(), buffer.remaining());
    }

    private String chars() {
        char[] chars = new char[length()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = buffer.getChar();
        }
        return new String(chars);
    }
}
