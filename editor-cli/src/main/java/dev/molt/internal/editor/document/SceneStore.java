package dev.molt.internal.editor.document;

import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneWriter;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads and writes scene files, and knows which version of each this engine has seen, so that nobody's work is overwritten. */
public final class SceneStore {
    /** What a save may replace. */
    public enum Overwrite {
        OWN_VERSION,
        ANYTHING
    }

    private final Project project;
    private final SceneCache sceneCache;
    private final SceneBuilder builder;
    private final Map<Path, String> seen = new HashMap<>();

    SceneStore(Project project, SceneCache sceneCache, SceneBuilder builder) {
        this.project = project;
        this.sceneCache = sceneCache;
        this.builder = builder;
    }

    Path path(String name) {
        return project.scene(name);
    }

    /** The scene's file, as messages name it. */
    String fileName(String name) {
        return project.nameOf(path(name));
    }

    /** The scene, checked against the scripts, or a refusal. */
    SceneData read(String name) {
        SceneCache.Loaded loaded = sceneCache.read(name);
        SceneData scene = builder.checked(loaded.file());
        seen.put(path(name), loaded.hash());
        return scene;
    }

    /** A hash of the file, if it exists and is not the version that was last read or written here. */
    Optional<String> foreignVersion(String name) {
        Path file = path(name);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Hashes.of(JsonFile.content(fileName(name), file)))
                    .filter(hash -> !hash.equals(seen.get(file)));
        } catch (MoltException unreadable) {
            return Optional.of(unreadable.getMessage());
        }
    }

    /** A rewrite that keeps the meaning does not make a file somebody else's version. */
    void noteRewrite(Path file, byte[] before, byte[] after) {
        seen.replace(file, Hashes.of(before), Hashes.of(after));
    }

    void write(String name, SceneData scene, Overwrite overwrite) {
        Path file = path(name);
        if (overwrite == Overwrite.OWN_VERSION && foreignVersion(name).isPresent()) {
            throw new Refusal(
                    Refusal.Reason.WOULD_OVERWRITE,
                    fileName(name)
                            + (seen.containsKey(file)
                                    ? " has changed on disk since it was loaded."
                                    : " exists, and has not been loaded.")
                            + " Add --force to overwrite it, or save under another name.");
        }
        byte[] content = SceneWriter.write(scene);
        if (content.length > JsonFile.MAX_BYTES) {
            throw new MoltException(
                    "The scene would be over 256 MiB, which is the limit for loading it again. Split it into prefabs.");
        }
        try {
            AtomicFile.writeSynced(project, file, content);
        } catch (IOException e) {
            if (project.isGone()) {
                throw new MoltException(
                        "The project's folder " + project.root()
                                + " was renamed or deleted, so nothing was saved."
                                + " Your edits are still here. Move the folder back, or make it again, and then 'save'.",
                        e);
            }
            Object cause = e instanceof FileSystemException known && known.getReason() != null ? known.getReason() : e;
            throw new MoltException(
                    fileName(name) + " cannot be written, and is unchanged: " + cause + ". Your edits are still here.",
                    e);
        }
        seen.put(file, Hashes.of(content));
    }
}
