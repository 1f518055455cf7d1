package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.prefab.PrefabCache;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneNotes;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.rename.StoredScenes;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads and writes scene files, and knows which version of each this engine has seen, so that nobody's work is
 * overwritten.
 */
public final class SceneStore {
    /** What a save may replace. */
    public enum Overwrite {
        OWN_VERSION,
        ANYTHING
    }

    private final Project project;
    private final ScriptList scripts;
    private final SceneCache sceneCache;
    private final PrefabCache prefabs;
    private final Map<Path, String> seen = new HashMap<>();

    SceneStore(LiveWorld world) {
        project = world.context().project();
        scripts = world.context().scripts();
        sceneCache = world.scenes().cache();
        prefabs = world.scenes().prefabs();
    }

    Path path(String name) {
        return project.scene(name);
    }

    /** The scene's file, as messages name it. */
    String fileName(String name) {
        return project.nameOf(path(name));
    }

    /** Returns the scene's name without folder and extension, such as {@code cave} for {@code scenes/cave.json}. */
    String plainName(String name) {
        return fileName(name).replaceAll("^scenes/|\\.json$", "");
    }

    /** Records that the version with this hash was loaded, so that a save may overwrite it. */
    void noteSeen(String name, String version) {
        seen.put(path(name), version);
    }

    /**
     * Returns the bytes that saving this scene under that name would write. They keep the comments and unknown keys of
     * the existing file.
     */
    byte[] contentFor(String name, SceneData scene) {
        SceneNotes notes;
        try {
            notes = SceneNotes.of(sceneCache.read(name).file());
        } catch (MoltException missingOrBroken) {
            notes = SceneNotes.none();
        }
        return SceneWriter.write(scene, scripts, notes);
    }

    /**
     * Whether loading the scene's file would give the same actors, with the same ids, as {@code scene} has. That can be
     * false even without edits: the file need not list a prefab instance's children, and loading then chooses their
     * ids.
     */
    boolean givesSameIds(String name, SceneData scene) {
        Function<SceneData, List<String>> ids = each -> each.actors().stream()
                .map(actor -> actor.id() + " " + actor.name())
                .toList();
        return ids.apply(prefabs.check(sceneCache.read(name).file()).scene()).equals(ids.apply(scene));
    }

    /**
     * Returns the highest id by which another scene refers to a child of this prefab. A new actor must not reuse a
     * removed child's id, or it would get the overrides that were meant for that child.
     */
    int highestChildIdInUse(String name) {
        return linksTo(name)
                .flatMap(link -> Stream.concat(Stream.of(link.key()), link.destroyed().stream()))
                .map(key -> key.source().split("/", -1)[0])
                .filter(first -> first.matches("\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
    }

    /**
     * Returns the prefab links of the actors in other scene files that use the named scene as their prefab. Files that
     * cannot be read are skipped.
     */
    Stream<PrefabLink> linksTo(String name) {
        Set<String> spellings = Set.of(name, name + ".json");
        return project.sceneNames().stream()
                .filter(other -> !other.equals(name))
                .flatMap(other -> actorsIfMentioning(other, spellings))
                .flatMap(actor -> Stream.ofNullable(actor.link()))
                .filter(link -> spellings.contains(link.prefabName()));
    }

    /**
     * Returns the scene's actors if it has an instance of the prefab. A streaming search comes first, so that other
     * scenes, which may be large, are not loaded.
     */
    private Stream<ActorData> actorsIfMentioning(String scene, Set<String> spellings) {
        try {
            return JsonFile.anyText(path(scene), (key, text) -> key.equals("prefab") && spellings.contains(text))
                    ? sceneCache.read(scene).file().data().actors().stream()
                    : Stream.of();
        } catch (IOException | MoltException unreadable) {
            return Stream.of();
        }
    }

    /** A hash of the file, if it exists and is not the version that was last read or written here. */
    Optional<String> foreignVersion(String name) {
        return version(name).filter(hash -> !hash.equals(seen.get(path(name))));
    }

    /** A hash of the file, if it exists. */
    Optional<String> version(String name) {
        Path file = path(name);
        try {
            return Files.exists(file)
                    ? Optional.of(Hashes.of(JsonFile.content(fileName(name), file)))
                    : Optional.empty();
        } catch (MoltException unreadable) {
            return Optional.of(unreadable.getMessage());
        }
    }

    /** Notes that a migration rewrote the file, so that the next save does not take it for a change by someone else. */
    void noteRewrite(StoredScenes.Rewrite rewrite) {
        seen.replace(rewrite.file(), Hashes.of(rewrite.before()), Hashes.of(rewrite.after()));
    }

    /**
     * Writes the scene's file, and returns its content. Throws if that would overwrite a version that may not be
     * replaced.
     */
    byte[] write(String name, SceneData scene, SceneNotes notes, Overwrite overwrite) {
        Path file = path(name);
        if (overwrite == Overwrite.OWN_VERSION && foreignVersion(name).isPresent()) {
            throw new TypedRefusal(
                    TypedRefusal.RefusalReason.WOULD_OVERWRITE,
                    fileName(name)
                            + (seen.containsKey(file)
                                    ? " has changed on disk since it was loaded."
                                    : " exists, and has not been loaded.")
                            + " Add --force to overwrite it, or save under another name.");
        }
        prefabs.requireSoundNesting(fileName(name), scene);
        byte[] content = SceneWriter.write(scene, scripts, notes);
        writeBytes(name, content);
        seen.put(file, Hashes.of(content));
        return content;
    }

    /**
     * Overwrites the file. The new version does not count as loaded, so saving the open scene over it needs {@code
     * --force}.
     */
    void writeBytes(String name, byte[] content) {
        Path file = path(name);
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
    }
}
