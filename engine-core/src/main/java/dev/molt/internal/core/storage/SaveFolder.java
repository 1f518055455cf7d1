package dev.molt.internal.core.storage;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds a game's saved games. It is created at the first write.
 *
 * @param base a folder above {@code folder} that must already exist: the project's folder, or the file system's root.
 *     Only the folders below it are created
 */
public record SaveFolder(Path base, Path folder) {
    public static SaveFolder inDevelopment(Project project) {
        return new SaveFolder(project.root(), project.state().resolve("saves"));
    }

    /** Where this system keeps a user's data for a program of that name. */
    public static SaveFolder ofPlayer(String game) {
        return ofPlayer(game, System.getProperty("os.name"), Utf8Paths.environment(), System.getProperty("user.home"));
    }

    static SaveFolder ofPlayer(String game, String system, Map<String, String> environment, String userHome) {
        Path home = Utf8Paths.resolve(Path.of("").toAbsolutePath(), userHome);
        Path folder = system.startsWith("Mac")
                ? Utf8Paths.resolve(home, "Library/Application Support/" + game)
                : system.startsWith("Windows")
                        ? choose(game, home, environment.get("APPDATA"), home.resolve("AppData/Roaming"))
                        : choose(
                                game,
                                home,
                                environment.get("XDG_DATA_HOME"),
                                Utf8Paths.resolve(home, environment.getOrDefault("HOME", ""))
                                        .resolve(".local/share"));
        return new SaveFolder(requireNonNull(folder.getRoot()), folder);
    }

    /**
     * Returns the game's folder inside the user's data folder. That is {@code variable}, the value of {@code APPDATA}
     * or {@code XDG_DATA_HOME}, or else {@code standard}. A relative path in the variable is ignored, as the XDG
     * specification asks. But earlier versions of Molt resolved it against the home folder, so it is still used if the
     * game's folder already exists there.
     */
    private static Path choose(String game, Path home, @Nullable String variable, Path standard) {
        if (variable != null && !variable.isEmpty()) {
            Path chosen = Utf8Paths.resolve(Utf8Paths.resolve(home, variable), game);
            if (new File(variable).isAbsolute() || Files.isDirectory(chosen)) {
                return chosen;
            }
        }
        return Utf8Paths.resolve(standard, game);
    }

    Optional<byte[]> read(String name) {
        try {
            Path file = fileOf(name);
            return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The saved game " + Utf8Paths.resolve(folder, name) + " cannot be read: " + e, e);
        }
    }

    void write(String name, byte[] content) {
        try {
            AtomicFile.writeSynced(new Project(base), fileOf(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The saved game " + Utf8Paths.resolve(folder, name) + " cannot be written, and is unchanged: " + e,
                    e);
        }
    }

    void delete(String name) {
        try {
            Path file = fileOf(name);
            if (Files.isRegularFile(file)) {
                Files.delete(file);
                // Delete the parent folders that are now empty, so that a file can later take such a folder's name.
                for (Path above = file.getParent();
                        above != null && !above.equals(folder) && isEmpty(above);
                        above = above.getParent()) {
                    Files.delete(above);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The saved game " + Utf8Paths.resolve(folder, name) + " cannot be deleted: " + e, e);
        }
    }

    private static boolean isEmpty(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().isEmpty();
        }
    }

    private Path fileOf(String name) throws IOException {
        Path file = Utf8Paths.resolve(folder, name);
        if (!Project.realPath(file).startsWith(Project.realPath(folder))) {
            throw new IOException("a link leads out of its folder");
        }
        return file;
    }
}
