package dev.molt.internal.core.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.internal.core.report.Log;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.nio.charset.Charset;

/** Gives a built game the default charset that it had in Molt, which is UTF-8, whatever the player's locale is. */
public final class DefaultCharset {
    /** The JDK package that the jar's manifest must open, so that this class can set the charset by reflection. */
    public static final String PACKAGE = "java.base/java.nio.charset";

    private DefaultCharset() {}

    static void setToUtf8(Log log) {
        // Make Java 17 decode the environment variables now. It does that only once, with the default charset, and they
        // are in the locale's encoding, which may not be UTF-8.
        System.getenv("HOME");
        // From Java 18 on UTF-8 is the default. Before that, a jar has no way to pass -Dfile.encoding to its own JVM.
        if (Runtime.version().feature() == 17 && !Charset.defaultCharset().equals(UTF_8)) {
            try {
                Field field = Charset.class.getDeclaredField("defaultCharset");
                field.setAccessible(true);
                field.set(null, UTF_8);
                System.setProperty("file.encoding", UTF_8.name());
            } catch (ReflectiveOperationException | InaccessibleObjectException e) {
                log.warn(
                        "Accented text may be read wrongly. Start the game with 'java -jar', or with -Dfile.encoding=UTF-8.");
            }
        }
        // In the C locale, the standard streams would print a question mark for each accent.
        if (System.getProperty("native.encoding", "").matches("ANSI_X3.4-1968|US-ASCII")) {
            System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
            System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        }
    }
}
