package dev.molt.internal.reload.classpath;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.watch.TreeScan;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * Makes temporary copies of libs/, which Molt opens instead of the originals so that users can replace a jar while the
 * game runs. Windows cannot replace an open jar, and elsewhere the game would load a mix of old and new classes.
 */
public final class LibraryCopies implements AutoCloseable {
    private static final String PREFIX = "molt-libs-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-.*");

    /** The temporary folder for each folder that was copied. */
    private final Map<Path, Path> copies = new HashMap<>();

    /** The path to open for a library: the library itself if it is not in a libs folder, or cannot be copied. */
    public Path of(Path library) {
        Path folder = library.getParent();
        try {
            if (folder == null || !folder.endsWith("libs") || refersAbove(library)) {
                return library;
            }
            if (!copies.containsKey(folder)) {
                copy(folder);
            }
            Path copy = requireNonNull(copies.get(folder)).resolve(folder.relativize(library));
            return Files.exists(copy) && Files.size(copy) == Files.size(library) ? copy : library;
        } catch (IOException unreadableOrNoRoom) {
            return library;
        }
    }

    /** Deletes the copies. Close the loaders and archives that read them first. */
    @Override
    public void close() {
        copies.values().forEach(copy -> FileUtils.deleteQuietly(copy.toFile()));
    }

    /** Copies the whole folder, as a jar may look for further jars or native libraries beside itself. */
    private void copy(Path folder) throws IOException {
        Path copy = Files.createTempDirectory(PREFIX + ProcessHandle.current().pid() + "-");
        copies.put(folder, copy);
        removeLeftoversBeside(copy);
        for (Path file : TreeScan.of(List.of(folder)).files().keySet()) {
            Path target = copy.resolve(folder.relativize(file));
            Files.createDirectories(requireNonNull(target.getParent()));
            Files.copy(file, target);
        }
    }

    /**
     * Whether the jar's manifest has a {@code Class-Path} that leaves its folder, such as {@code ../lib/a.jar}. That
     * path would not resolve from a copy of the jar.
     */
    private static boolean refersAbove(Path library) throws IOException {
        try (JarFile jar = new JarFile(library.toFile(), false)) {
            Manifest manifest = jar.getManifest();
            return manifest != null
                    && String.valueOf(manifest.getMainAttributes().getValue("Class-Path"))
                            .contains("..");
        }
    }

    /** Deletes the copies that this user's killed Molt processes have left in the temporary folder. */
    private static void removeLeftoversBeside(Path own) {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(requireNonNull(own.getParent()), PREFIX + "*")) {
            for (Path other : all) {
                Matcher name = NAME.matcher(String.valueOf(other.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                        && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                    FileUtils.deleteQuietly(other.toFile());
                }
            }
        } catch (IOException | DirectoryIteratorException removedMeanwhile) {
            // Ignore the failure. Molt's next start tries again to delete the leftover copies.
        }
    }
}
