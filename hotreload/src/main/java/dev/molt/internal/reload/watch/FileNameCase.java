package dev.molt.internal.reload.watch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the letter case in which the paths below one folder are stored, on a disk that ignores case. It lists each
 * folder once.
 */
final class FileNameCase {
    private final Path top;
    private final Map<Path, Set<String>> listings = new HashMap<>();

    FileNameCase(Path top) {
        this.top = top;
    }

    /** Whether the disk ignores letter case here. It tests that by flipping the case of the name's last letter. */
    static boolean isFoundInAnyCase(Path file) {
        char[] name = String.valueOf(file.getFileName()).toCharArray();
        char last = name[name.length - 1];
        name[name.length - 1] = Character.isUpperCase(last) ? Character.toLowerCase(last) : Character.toUpperCase(last);
        Path twin = file.resolveSibling(new String(name));
        try {
            return Character.isLetter(last) && Files.exists(twin) && Files.isSameFile(file, twin);
        } catch (IOException gone) {
            return false;
        }
    }

    /**
     * The path in the letter case that is stored on disk. {@link Path#toRealPath} will not do: it follows links, and if
     * told not to, keeps the given case on macOS.
     */
    Path onDisk(Path path) {
        if (path.equals(top)) {
            return top;
        }
        Path folder = onDisk(requireNonNull(path.getParent()));
        String name = String.valueOf(path.getFileName());
        Set<String> names = listings.computeIfAbsent(folder, FileNameCase::namesIn);
        return folder.resolve(
                names.contains(name)
                        ? name
                        : names.stream()
                                .filter(name::equalsIgnoreCase)
                                .findFirst()
                                .orElse(name));
    }

    private static Set<String> namesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName())).collect(Collectors.toSet());
        } catch (IOException | UncheckedIOException gone) {
            return Set.of();
        }
    }
}
