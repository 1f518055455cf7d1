package dev.molt.internal.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.MoltException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/**
 * Decodes the text that users give Molt. Only UTF-8 is accepted, because a guessed charset garbles strings without
 * anyone noticing.
 */
public final class Utf8 {
    public static final String BYTE_ORDER_MARK = "\uFEFF";

    /** The bytes are not UTF-8 text. */
    public static final class Malformed extends MoltException {
        public static final String REMEDY = "this is not UTF-8 text. Save it as UTF-8.";

        private static final long serialVersionUID = 1;

        private final int line;

        private Malformed(String name, int line) {
            super(name + ":" + line + ": " + REMEDY);
            this.line = line;
        }

        public int line() {
            return line;
        }
    }

    private Utf8() {}

    /**
     * Returns the text without its byte-order mark, or throws {@link Malformed}. {@code name} is what the message calls
     * the file.
     */
    public static String decode(String name, byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content);
        try {
            String text = UTF_8.newDecoder().decode(bytes).toString();
            // UTF-16 without a byte-order mark can decode as UTF-8, with a zero for every other character.
            if (text.lastIndexOf('\0', 2) >= 0) {
                throw new Malformed(name, 1);
            }
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            // Find the line number for the error. The decoder has left the buffer's position at the first invalid byte.
            String upToIt = new String(content, 0, bytes.position() + 1, UTF_8);
            throw new Malformed(name, (int) upToIt.lines().count());
        }
    }
}
