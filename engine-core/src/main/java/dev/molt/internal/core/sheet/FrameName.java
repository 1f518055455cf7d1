package dev.molt.internal.core.sheet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The name of a frame that ends in a number, such as {@code run_01.png}, {@code run/0001} or {@code Run (1)}. */
record FrameName(String stem, long number) {
    private static final Pattern EXTENSION =
            Pattern.compile("(?i)\\.(png|jpe?g|gif|bmp|tga|tiff?|webp|svg|psd|ase|aseprite)$");
    private static final Pattern NUMBERED = Pattern.compile("(.*?)[ _./(#-]{0,3}(\\d{1,18})\\)?");

    /** Returns null if the name has no number at its end. */
    static @Nullable FrameName parse(String name) {
        Matcher parts = NUMBERED.matcher(withoutExtension(name));
        return parts.matches() ? new FrameName(parts.group(1), Long.parseLong(parts.group(2))) : null;
    }

    static String withoutExtension(String name) {
        return EXTENSION.matcher(name).replaceFirst("");
    }
}
