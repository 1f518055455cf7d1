package dev.molt.internal.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/**
 * Builds paths from names that the locale's charset cannot encode. Under {@code LC_ALL=C}, Java refuses a name with an
 * accent, though the disk takes any bytes. Such a name is stored in UTF-8, so that it is the same file as under the
 * player's usual locale.
 */
final class Utf8Paths {
    /** What Java puts into a text for bytes that the locale cannot decode. */
    private static final char UNDECODED = 0xFFFD;

    private Utf8Paths() {}

    /** As {@link Path#resolve(String)}. */
    static Path resolve(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException unspellable) {
            // A URI is the one way to give Java the bytes of a path.
            Path path = name.startsWith("/") ? requireNonNull(folder.getRoot()) : folder;
            for (String part : name.split("/", -1)) {
                if (!part.isEmpty()) {
                    String escaped = HexFormat.of().withPrefix("%").formatHex(part.getBytes(UTF_8));
                    path = path.resolve(requireNonNull(
                            Path.of(URI.create("file:///" + escaped)).getFileName()));
                }
            }
            return path;
        }
    }

    /** The environment, in which a value that the locale could not decode is read again as UTF-8. */
    static Map<String, String> environment() {
        Map<String, String> given = System.getenv();
        if (given.values().stream().allMatch(value -> value.indexOf(UNDECODED) < 0)) {
            return given;
        }
        Map<String, String> decoded = new HashMap<>(given);
        try {
            for (String entry : new String(Files.readAllBytes(Path.of("/proc/self/environ")), UTF_8).split("\0", -1)) {
                String[] pair = entry.split("=", 2);
                if (pair.length == 2 && given.getOrDefault(pair[0], "").indexOf(UNDECODED) >= 0) {
                    decoded.put(pair[0], pair[1]);
                }
            }
            return decoded;
        } catch (IOException notLinux) {
            return given;
        }
    }
}
