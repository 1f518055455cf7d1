package dev.molt.internal.core.scene;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The project's scene files. Each is parsed once, and again only when it has changed on disk. */
@NotRewound
public final class SceneCache {
    /** A file's modification time, size and file key, which show that it has changed without reading it. */
    private record Stamp(
            FileTime modified, long size, @Nullable Object key) {}

    /** A scene as it was on disk, with its content's hash. */
    public record Loaded(SceneFile file, String hash) {}

    private record Entry(Stamp stamp, Loaded loaded) {}

    private final Project project;
    private final Map<String, Path> paths = new HashMap<>();
    private final Map<String, Entry> prefabs = new HashMap<>();

    private final Map<Path, SceneFile> drafts = new HashMap<>();

    public SceneCache(Project project) {
        this.project = project;
    }

    /** Returns the path of the scene's file. If there is none, it throws an error that suggests a similar name. */
    public Path requireExisting(String name) {
        Path path = project.scene(name);
        if (!Files.isRegularFile(path)) {
            throw new MoltException(
                    "There is no scene " + project.nameOf(path) + "." + Wording.suggest(name, project.sceneNames()));
        }
        return path;
    }

    /** Reads the scene's file from disk. It ignores the cache, and any unsaved version given to {@link #setDraft}. */
    public Loaded read(String name) {
        Path path = requireExisting(name);
        byte[] content = JsonFile.content(project.nameOf(path), path);
        return new Loaded(SceneFile.parse(project.nameOf(path), content), Hashes.of(content));
    }

    /** Makes {@link #cached} return this unsaved version in place of the scene's file. Null removes the draft. */
    public void setDraft(String name, @Nullable SceneFile draft) {
        drafts.compute(project.scene(name), (path, earlier) -> draft);
    }

    /**
     * Returns the unsaved version of the scene that {@link #setDraft} was given, or else its parsed file. A file is
     * parsed again only if it has changed, so callers can compare two results by identity.
     */
    public SceneFile cached(String name) {
        Path path = paths.computeIfAbsent(name, project::scene);
        SceneFile draft = drafts.get(path);
        if (draft != null) {
            return draft;
        }
        Stamp stamp = stamp(path);
        Entry entry = prefabs.get(name);
        if (entry != null && entry.stamp.equals(stamp)) {
            return entry.loaded.file;
        }
        Loaded loaded = read(name);
        if (stamp != null) {
            prefabs.put(name, new Entry(stamp, loaded));
        }
        return loaded.file;
    }

    private static @Nullable Stamp stamp(Path path) {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return new Stamp(now.lastModifiedTime(), now.size(), now.fileKey());
        } catch (IOException gone) {
            return null;
        }
    }
}
