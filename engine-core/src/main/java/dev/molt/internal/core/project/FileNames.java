package dev.molt.internal.core.project;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Decides which file names are valid on Windows, macOS and Linux alike. */
public final class FileNames {
    public static final String ADVICE =
            "Leave out < > : \" \\ | ? *, a dot or space at the end, and Windows' device names, such as NUL.";

    private static final int MAX_BYTES = 255;
    private static final Pattern UNUSABLE =
            Pattern.compile("(?is).*[<>:\"/\\\\|?*\\p{Cntrl}].*|.*[. ]|(CON|PRN|AUX|NUL|COM\\d|LPT\\d)(\\..*)?");

    private FileNames() {}

    /** Whether every system accepts this file name. Pass a single name, not a path. */
    public static boolean isPortable(String name) {
        return !name.isEmpty()
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES
                && !UNUSABLE.matcher(name).matches();
    }
}
