package dev.molt.internal.core.project;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The folder of one game. It turns the names of scenes, assets and replays into paths, and makes sure that those paths
 * stay inside the folder.
 */
@NotRewound
public record Project(Path root) {
    private static final String JSON = ".json";
    private static final int MAX_NAME_LENGTH = 1024;

    /** Returns the project in the given folder, with symbolic links resolved. Throws if there is no such folder. */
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

    /**
     * Resolves the symbolic links in a project folder's path. Unlike {@link #at}, it also works after the folder was
     * renamed or deleted.
     */
    public static Path realPath(Path folder) {
        try {
            return Links.follow(folder);
        } catch (IOException leadsNowhere) {
            return folder.toAbsolutePath();
        }
    }

    /**
     * Throws if the folder has files but no scripts/, scenes/ or molt.json, as the user then probably gave the wrong
     * folder.
     */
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

    public Path assets() {
        return root.resolve("assets");
    }

    /** Where Molt keeps its own files. */
    public Path state() {
        return root.resolve(".molt");
    }

    /** Whether the folder has been renamed or deleted since it was opened. */
    public boolean isGone() {
        return !Files.isDirectory(root);
    }

    /**
     * Creates a folder and its parents inside the project. It throws if the project's own folder is gone, as creating
     * that again would leave a stray, almost empty project at the old path.
     */
    public Path makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = folder.getParent();
            if (parent == null || root.startsWith(folder)) {
                throw new NoSuchFileException(root.toString(), null, "the project's folder was renamed or deleted");
            }
            makeFolder(parent);
            try {
                Files.createDirectory(folder);
            } catch (FileAlreadyExistsException taken) {
                if (!Files.isDirectory(folder)) {
                    throw taken;
                }
            }
        }
        return folder;
    }

    public Path settingsFile() {
        return root.resolve("molt.json");
    }

    public Settings readSettings(Consumer<String> warnings) {
        Path file = settingsFile();
        return Files.exists(file)
                ? Settings.read(new JsonFile("molt.json", JsonFile.content("molt.json", file)), warnings)
                : Settings.DEFAULT;
    }

    /**
     * The file of a scene, named with or without its extension. It need not exist, but one that does must be spelled
     * exactly.
     */
    public Path scene(String name) {
        return jsonInside("scenes", name);
    }

    /** The file of a replay, named with or without its extension. It need not exist. */
    public Path replay(String name) {
        return jsonInside("replays", name);
    }

    /** As {@link #replay}, and refuses one that does not exist. */
    public Path requireReplay(String name) {
        Path file = replay(name);
        if (!Files.isRegularFile(file)) {
            throw new MoltException("There is no replay '" + Wording.shorten(name) + "' in " + root.resolve("replays")
                    + "." + Wording.suggest(name, replayNames()));
        }
        return file;
    }

    /**
     * Returns the path of a file under {@code assets/}. The file need not exist, but if it does, the name must match it
     * exactly, letter case included.
     */
    public Path asset(String name) {
        return inside("assets", name);
    }

    /**
     * Returns text to append to an error message, which suggests an asset whose name differs only in letter case or the
     * like. It begins with a space, or is empty if there is no such asset.
     */
    public String suggestAsset(String name) {
        return ExactNames.suggest(assets(), name);
    }

    public List<String> sceneNames() {
        return jsonNamesIn(scenes());
    }

    public List<String> replayNames() {
        return jsonNamesIn(root.resolve("replays"));
    }

    private List<String> jsonNamesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            Path top = folder.toRealPath();
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().startsWith("."))
                    .map(file -> slashed(top.relativize(file)))
                    .filter(name -> name.endsWith(JSON))
                    .map(name -> name.substring(0, name.length() - JSON.length()))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new MoltException(nameOf(folder) + "/ cannot be listed: " + e, e);
        }
    }

    /** What messages call the file, such as {@code scripts/game/Door.java}. */
    public String nameOf(Path file) {
        return slashed(root.relativize(file));
    }

    /** Returns the exception to throw when a build or a test run cannot read a file that it needs. */
    public MoltException unreadable(Path file, IOException problem) {
        return new MoltException(
                nameOf(file) + " cannot be read: " + problem + ". Check its permissions, or remove it.", problem);
    }

    private static String slashed(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    private Path jsonInside(String folder, String name) {
        return inside(folder, name.endsWith(JSON) || name.isBlank() ? name : name + JSON);
    }

    private Path inside(String folder, String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new MoltException("'" + Wording.shorten(name) + "' is too long for a file name. Use a shorter one.");
        }
        Path top = root.resolve(folder);
        try {
            Path file = top.resolve(name).normalize();
            if (file.startsWith(top) && !file.equals(top)) {
                Path real = Links.follow(file);
                Path realTop = Links.follow(top);
                if (real.startsWith(realTop) || real.startsWith(root)) {
                    requireAsInJar(folder, name, real.startsWith(realTop) ? slashed(realTop.relativize(real)) : "");
                    return file;
                }
            }
        } catch (InvalidPathException | IOException e) {
            throw new MoltException("'" + name + "' is not a usable file name: " + e.getMessage(), e);
        }
        throw new MoltException("'" + name + "' is not inside " + folder + "/. Use a name relative to that folder.");
    }

    /**
     * Throws for a name that works on this disk but would fail in the built game's jar, such as one in the wrong letter
     * case.
     */
    private void requireAsInJar(String folder, String name, String onDisk) throws IOException {
        Path top = root.resolve(folder);
        boolean absolute = root.getFileSystem().getPath(name).getRoot() != null;
        // Two kinds of name are never looked up in a jar, and need no check: a replay's, as replays are not shipped,
        // and a scene's absolute path, which may be given on the command line.
        if (folder.equals("replays") || absolute && folder.equals("scenes")) {
            return;
        } else if (absolute) {
            throw new MoltException("'" + name + "' is a path on this machine. Use a name relative to assets/.");
        } else if (!ExactNames.isExact(top, name, onDisk)) {
            String near = ExactNames.suggest(top, name);
            throw new MoltException(
                    "There is no file " + folder + "/" + name + "." + (near.isEmpty() ? " " + ExactNames.RULE : near));
        }
    }

    /** Tries {@link #readAsset}, and returns its error message, or nothing if the asset can be read. */
    public Optional<String> whyUnreadable(String asset) {
        try {
            readAsset(asset);
            return Optional.empty();
        } catch (MoltException refusal) {
            return Optional.of(refusal.getMessage());
        }
    }

    /** Returns the content of a file in assets/, or throws a {@link MoltException} that says why it cannot be read. */
    public byte[] readAsset(String name) {
        try {
            return Files.readAllBytes(asset(name));
        } catch (NoSuchFileException e) {
            String near = suggestAsset(name);
            throw new MoltException(
                    "There is no file assets/" + name + "."
                            + (near.isEmpty() ? " Check the name and its letter case." : near),
                    e);
        } catch (IOException e) {
            throw new MoltException("assets/" + name + " cannot be read: " + e, e);
        }
    }
}
