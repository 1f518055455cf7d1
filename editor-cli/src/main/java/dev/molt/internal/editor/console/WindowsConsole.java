package dev.molt.internal.editor.console;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jline.nativ.Kernel32;
import org.jline.utils.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes text to a Windows console as Unicode characters. Bytes would be decoded with the console's code page, which is
 * seldom UTF-8.
 */
final class WindowsConsole extends Writer {
    /** The most characters in one write, as old consoles fail on longer ones. */
    private static final int MAX_CHARS = 8192;

    private final long handle;

    private WindowsConsole(long handle) {
        this.handle = handle;
    }

    /**
     * Returns a stream that takes UTF-8, and writes it to the console on standard output or error. Returns null if that
     * is redirected to a file or a pipe.
     */
    static @Nullable OutputStream open(FileDescriptor descriptor) {
        try {
            long handle = Kernel32.GetStdHandle(
                    descriptor.equals(FileDescriptor.out) ? Kernel32.STD_OUTPUT_HANDLE : Kernel32.STD_ERROR_HANDLE);
            return isConsole(handle)
                    ? new WriterOutputStream(new WindowsConsole(handle), StandardCharsets.UTF_8)
                    : null;
        } catch (LinkageError noNativeLibrary) {
            return null;
        }
    }

    /** Returns the charset of standard input: the input code page if it is a console, and otherwise UTF-8. */
    static Charset inputCharset() {
        try {
            return isConsole(Kernel32.GetStdHandle(Kernel32.STD_INPUT_HANDLE))
                    ? InputCodePage.charset()
                    : StandardCharsets.UTF_8;
        } catch (LinkageError noNativeLibrary) {
            return StandardCharsets.UTF_8;
        }
    }

    private static boolean isConsole(long handle) {
        return Kernel32.GetConsoleMode(handle, new int[1]) != 0;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int end = offset + length;
        int[] written = new int[1];
        for (int next = offset; next < end; next += written[0]) {
            char[] part = Arrays.copyOfRange(text, next, Math.min(end, next + MAX_CHARS));
            if (Kernel32.WriteConsoleW(handle, part, part.length, written, 0) == 0) {
                throw new IOException(Kernel32.getLastErrorMessage());
            }
        }
    }

    @Override
    public void flush() {
        // Nothing is buffered.
    }

    @Override
    public void close() {
        // There is nothing to close, as the console belongs to the whole process.
    }
}
