package dev.molt.internal.core.project;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Content hashes for noticing that a file has changed. They are not cryptographic. Two different CRCs give 64 bits, and
 * unlike SHA-256 they are fast even before the JIT has warmed up.
 */
public final class Hashes {
    private Hashes() {}

    public static String of(byte[] content) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        first.update(content);
        second.update(content);
        return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue())
                + Integer.toHexString(content.length);
    }

    public static String of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }
}
