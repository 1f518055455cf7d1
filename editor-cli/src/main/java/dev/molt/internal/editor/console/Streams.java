package dev.molt.internal.editor.console;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * The process's standard output and error in UTF-8, whatever the locale, and whatever scripts do to {@code System.out}.
 */
public record Streams(PrintStream out, PrintStream err) {
    public static Streams standard() {
        return new Streams(open(FileDescriptor.out), open(FileDescriptor.err));
    }

    /**
     * Prints a command's reply to standard output. A failure goes to standard error instead, unless {@code json} is
     * true.
     */
    public void print(String reply, boolean ok, boolean json) {
        (ok || json ? out : err).println(reply);
    }

    private static PrintStream open(FileDescriptor descriptor) {
        OutputStream console = File.separatorChar == '\\' ? WindowsConsole.open(descriptor) : null;
        return new PrintStream(
                new BufferedOutputStream(console == null ? new FileOutputStream(descriptor) : console),
                true,
                StandardCharsets.UTF_8);
    }
}
