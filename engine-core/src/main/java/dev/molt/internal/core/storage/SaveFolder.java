package dev.molt.internal.core.storage;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder of a game's saves. It is made at the first write.
 *
 * @param base a folder above it that is never made: a project's, or the disk's root
 */
public record SaveFolder(Path base, Path folder) {
    public static SaveFolder inDevelopment(Project project) {
        return new SaveFolder(project.root(), project.state().resolve("saves"));
    }

    /** Where this system keeps a user's data for a program of that name. */
    public static SaveFolder ofPlayer(String game) {
        Path folder = dataFolder(
                        System.getProperty("os.name"), System.getenv(), Path.of(System.getProperty("user.home")))
                .resolve(game)
                .toAbsolutePath();
        return new SaveFolder(requireNonNull(folder.getRoot()), folder);
    }

    static Path dataFolder(String system, Map<String, String> environment, Path home) {
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support");
        }
        boolean windows = system.startsWith("Windows");
        String chosen = environment.getOrDefault(windows ? "APPDATA" : "XDG_DATA_HOME", "");
        Path ownHome = windows ? home : home.resolve(environment.getOrDefault("HOME", ""));
        return chosen.isEmpty() ? ownHome.resolve(windows ? "AppData/Roaming" : ".local/share") : home.resolve(chosen);
    }

    Optional<byte[]> read(String name) {
        try {
            Path file = fileOf(name);
            return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException("The saved game " + folder.resolve(name) + " cannot be read: " + e, e);
        }
    }

    void write(String name, byte[] content) {
        try {
            AtomicFile.writeSynced(new Project(base), fileOf(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The saved game " + folder.resolve(name) + " cannot be written, and is unchanged: " + e, e);
        }
    }

    void delete(String name) {
        try {
            Path file = fileOf(name);
            if (Files.isRegularFile(file)) {
                Files.delete(file);
                // An empty folder would keep a file from getting its name.
                for (Path above = file.getParent();
                        above != null && !above.equals(folder) && isEmpty(above);
                        above = above.getParent()) {
                    Files.delete(above);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("The saved game " + folder.resolve(name) + " cannot be deleted: " + e, e);
        }
    }

    private static boolean isEmpty(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().isEmpty();
        }
    }

    private Path fileOf(String name) throws IOException {
        Path file = folder.resolve(name);
        if (!Project.realPath(file).startsWith(Project.realPath(folder))) {
            throw new IOException("a link leads out of its folder");
        }
        return file;
    }
}
