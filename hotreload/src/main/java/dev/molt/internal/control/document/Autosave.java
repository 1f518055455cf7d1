package dev.molt.internal.control.document;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneNotes;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.world.LiveWorld;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Unsaved edits, as ordinary scene files under {@code .molt/autosave/SCENE/}. Each time a scene is opened and edited,
 * a new file is used, named by the time. So new edits never overwrite ones that have not been recovered yet.
 */
final class Autosave {
    private static final int KEPT_PER_SCENE = 20;

    private final Project project;
    private final ScriptList scripts;
    private final Path folder;
    private final Log log;
    private @Nullable Path own;
    private boolean failing;

    Autosave(LiveWorld world) {
        project = world.context().project();
        scripts = world.context().scripts();
        folder = project.state().resolve("autosave");
        log = world.log();
    }

    /** Returns the autosave's file, or nothing if it cannot be written. */
    Optional<Path> write(String scene, SceneData data) {
        try {
            if (own == null) {
                List<Path> earlier = waiting(scene);
                long latest = earlier.isEmpty() ? 0 : timeOf(earlier.get(0)).toEpochMilli();
                own = folderOf(scene).resolve(Math.max(System.currentTimeMillis(), latest + 1) + ".json");
                earlier.stream().skip(KEPT_PER_SCENE - 1).forEach(this::delete);
            }
            AtomicFile.write(project, own, SceneWriter.write(data, scripts, SceneNotes.none()));
            failing = false;
            return Optional.of(own);
        } catch (IOException e) {
            if (!failing) {
                log.warn("Unsaved edits cannot be autosaved: "
                        + (project.isGone()
                                ? project.root()
                                        + " was renamed or deleted. Move it back, or make it again, and then 'save'."
                                : e + ". Use 'save'."));
            }
            failing = true;
            return Optional.empty();
        }
    }

    /** Writes the autosave, and returns a sentence that tells the user where the edits are. */
    String setAside(String scene, SceneData data) {
        String edits = "Unsaved edits to " + project.nameOf(project.scene(scene));
        return write(scene, data)
                .map(file -> edits + " are in " + project.nameOf(file)
                        + "; with that scene open, 'recover' brings them back.")
                .orElse(edits + " are lost, as they cannot be autosaved.");
    }

    /** Whether the latest write failed. */
    boolean isFailing() {
        return failing;
    }

    /** Deletes the autosave that is being written to. Call it once the edits are saved or undone. */
    void dropOwn() {
        if (own != null) {
            delete(own);
            own = null;
        }
    }

    /** Stops writing to the current autosave, and leaves it on disk to be recovered later. */
    void release() {
        own = null;
    }

    /**
     * Makes later autosaves overwrite this file. Call it when the user has recovered the scene from that autosave file.
     */
    void adopt(Path file) {
        own = file;
    }

    /** Returns the scene's autosave files that the user may recover, newest first, except the one being written to. */
    List<Path> waiting(String scene) {
        File[] files = folderOf(scene).toFile().listFiles((unused, name) -> name.matches("\\d{1,18}\\.json"));
        return files == null
                ? List.of()
                : Arrays.stream(files)
                        .map(File::toPath)
                        .filter(file -> !file.equals(own))
                        .sorted(Comparator.comparing(Autosave::timeOf).reversed())
                        .toList();
    }

    List<String> scenesWaiting() {
        return Arrays.stream(Objects.requireNonNullElse(
                        folder.toFile().list((unused, name) -> name.matches("([\\w.+-]|%\\p{XDigit}{2})+")),
                        new String[0]))
                .map(name -> URLDecoder.decode(name, StandardCharsets.UTF_8))
                .filter(scene -> !waiting(scene).isEmpty())
                .sorted()
                .toList();
    }

    void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            log.warn("The autosave " + file + " cannot be removed: " + e);
        }
    }

    private Path folderOf(String scene) {
        return folder.resolve(URLEncoder.encode(scene, StandardCharsets.UTF_8).replace("*", "%2A"));
    }

    private static Instant timeOf(Path file) {
        return Instant.ofEpochMilli(
                Long.parseLong(String.valueOf(file.getFileName()).replace(".json", "")));
    }
}
