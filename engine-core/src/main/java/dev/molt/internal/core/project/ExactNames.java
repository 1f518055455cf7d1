package dev.molt.internal.core.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks that a file name matches exactly, as it must inside a built game's jar. Windows and macOS also open
 * {@code hero.png} as {@code Hero.png}, so such a mistake would otherwise show only after shipping.
 */
final class ExactNames {
    static final String RULE =
            "Names must match exactly: in letter case, in how accents are encoded, and with / between folders.";

    private ExactNames() {}

    /**
     * Whether the name matches the file on disk exactly. It is false if, for example, the letter case differs.
     *
     * @param onDisk the file's path relative to {@code top}, as {@link Path#toRealPath} gives it
     */
    static boolean isExact(Path top, String name, String onDisk) throws IOException {
        if (name.contains("\\")) {
            return false;
        } else if (name.equals(onDisk)) {
            return true;
        }
        Path folder = Objects.requireNonNull(top.getParent());
        for (String part : parts(top.getFileName() + "/" + name)) {
            Path next = folder.resolve(part);
            if (!Files.exists(next, LinkOption.NOFOLLOW_LINKS)) {
                return true;
            }
            // toRealPath is a cheap way to get a file's name as the disk spells it, but for a symbolic link it gives
            // the target's name. Listing the folder is slower, so do that only if toRealPath does not confirm the name.
            boolean confirmed = next.toString().equals(top.toString())
                    || !Files.isSymbolicLink(next)
                            && part.equals(String.valueOf(next.toRealPath().getFileName()));
            if (!confirmed && !namesIn(folder).contains(part)) {
                return false;
            }
            folder = next;
        }
        return true;
    }

    /**
     * Returns text to append to an error message, which suggests a file whose name differs only in letter case or the
     * like. It begins with a space, or is empty if there is no such file.
     */
    static String suggest(Path top, String name) {
        List<String> wanted = parts(name.replace('\\', '/'));
        List<String> found = new ArrayList<>();
        try {
            for (String part : wanted) {
                List<String> names = namesIn(top.resolve(String.join("/", found)));
                Optional<String> match = names.contains(part)
                        ? Optional.of(part)
                        : names.stream()
                                .filter(other -> folded(other).equals(folded(part)))
                                .findFirst();
                if (match.isEmpty()) {
                    return "";
                }
                found.add(match.get());
            }
        } catch (IOException | UncheckedIOException | InvalidPathException cannotBeListed) {
            return "";
        }
        return found.equals(parts(name)) ? "" : " Did you mean '" + String.join("/", found) + "'? " + RULE;
    }

    private static List<String> parts(String name) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : name.split("/", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return List.copyOf(parts);
    }

    /**
     * Normalizes a name as lenient file systems do: they ignore letter case and how accents are encoded. Windows also
     * ignores dots and spaces at the end.
     */
    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("[. ]+$", "");
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
        }
    }
}
