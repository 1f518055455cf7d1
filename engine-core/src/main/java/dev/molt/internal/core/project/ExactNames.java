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

/** Compares names as a jar does, letter for letter, where the disks of Windows and macOS accept other spellings too. */
final class ExactNames {
    static final String RULE =
            "Names must match exactly: in letter case, in how accents are encoded, and with / between folders.";

    private ExactNames() {}

    /**
     * False if the disk finds a file or folder of that name only by being lenient.
     *
     * @param onDisk where the name leads, relative to {@code top}, as {@link Path#toRealPath} spells it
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
            // A real path does not tell how a link is spelled, so only then is the folder listed.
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

    /** Sentences, with a leading space, that offer the file which a lenient disk would find. Empty if there is none. */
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

    /** Windows also ignores dots and spaces at the end. */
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
