package dev.molt.internal.project;

import dev.molt.internal.json.JsonFile;
import dev.molt.internal.report.MoltException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The folder of one game. It alone turns names into paths, and keeps them inside the project. */
public record Project(Path root) {
    private static final String JSON = ".json";

    /** The project in that folder, under its real path. */
    public static Project at(Path folder) {
        try {
            if (Files.isDirectory(folder)) {
                return new Project(folder.toRealPath());
            }
        } catch (IOException e) {
            throw new MoltException(folder + " cannot be opened: " + e, e);
        }
        throw new MoltException("There is no project folder at " + folder + ". Check the path.");
    }

    /** Refuses a folder that holds other things and nothing of a project, as its name is probably a slip. */
    public void requireContent() {
        String[] names =
                Objects.requireNonNullElse(root.toFile().list((folder, name) -> !name.startsWith(".")), new String[0]);
        if (names.length > 0 && Stream.of("scripts", "scenes", "molt.json").noneMatch(List.of(names)::contains)) {
            throw new MoltException(
                    root
                            + " is not a Molt project: it has no scripts/, scenes/ or molt.json. Check the path, or make scripts/ there.");
        }
    }

    public Path scripts() {
        return root.resolve("scripts");
    }

    public Path scenes() {
        return root.resolve("scenes");
    }

    /** Where Molt keeps its own files. */
    public Path state() {
        return root.resolve(".molt");
    }

    public Settings readSettings(Consumer<String> warnings) {
        Path file = root.resolve("molt.json");
        return Files.exists(file)
                ? Settings.read(new JsonFile("molt.json", JsonFile.content("molt.json", file)), warnings)
                : Settings.DEFAULT;
    }

    /** The file of a scene, named with or without its extension. It need not exist. */
    public Path scene(String name) {
        return inside("scenes", name.endsWith(JSON) || name.isBlank() ? name : name + JSON);
    }

    public Path asset(String name) {
        return inside("assets", name);
    }

    public List<String> sceneNames() {
        if (!Files.isDirectory(scenes())) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(scenes().toRealPath())) {
            Path top = scenes().toRealPath();
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("."))
                    .map(file -> slashed(top.relativize(file)))
                    .filter(name -> name.endsWith(JSON))
                    .map(name -> name.substring(0, name.length() - JSON.length()))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new MoltException("scenes/ cannot be listed: " + e, e);
        }
    }

    /** What messages call the file, such as {@code scripts/game/Door.java}. */
    public String nameOf(Path file) {
        return slashed(root.relativize(file));
    }

    private static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private Path inside(String folder, String name) {
        Path top = root.resolve(folder);
        try {
            Path file = top.resolve(name).normalize();
            if (file.startsWith(top) && !file.equals(top) && !leavesByLink(file, top)) {
                return file;
            }
        } catch (InvalidPathException | IOException e) {
            throw new MoltException("'" + name + "' is not a usable file name: " + e.getMessage(), e);
        }
        throw new MoltException("'" + name + "' is not inside " + folder + "/. Use a name relative to that folder.");
    }

    private boolean leavesByLink(Path file, Path top) throws IOException {
        Path existing = file;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing == null || !existing.startsWith(top)) {
            return false;
        }
        Path real = existing.toRealPath();
        return !real.startsWith(top.toRealPath()) && !real.startsWith(root);
    }
}
