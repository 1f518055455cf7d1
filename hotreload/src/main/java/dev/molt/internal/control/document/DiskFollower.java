package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the open scene in step with its file, which another program may change. For the game thread alone. */
public final class DiskFollower {
    private final Session session;
    private final LiveWorld world;
    private final SceneStore store;
    private final SceneEdits edits;
    private final Supplier<String> openScene;
    private final Runnable reopen;
    private @Nullable String error;

    /**
     * The hash of the scene file's latest changed version that was seen but not opened, because of an error, unsaved
     * edits or a running game. It keeps a version from being reported twice, and is empty if there is none.
     */
    private String noticed = "";

    /** {@code reopen} builds the world anew from the open scene's file, and throws if that cannot be loaded. */
    DiskFollower(Session session, SceneStore store, SceneEdits edits, Supplier<String> openScene, Runnable reopen) {
        this.session = session;
        this.store = store;
        this.edits = edits;
        this.openScene = openScene;
        this.reopen = reopen;
        world = session.world();
    }

    /** Why the scene's file, as it is on disk, cannot be loaded. */
    public Optional<String> error() {
        return Optional.ofNullable(error);
    }

    /**
     * Calls {@link #noticeDisk} if the scene's file is among the changed files. It also does so if the scene failed to
     * load before, because a changed script may have fixed the error.
     */
    public Optional<String> noticeFiles(Set<Path> changed) {
        return error != null || changed.contains(store.path(openScene.get())) ? noticeDisk() : Optional.empty();
    }

    /**
     * If the scene's file has changed on disk, applies the change to a running game, or reloads a stopped scene that
     * has no unsaved edits. Returns a warning if the file conflicts with unsaved edits or cannot be applied in play.
     */
    public Optional<String> noticeDisk() {
        String name = openScene.get();
        Optional<String> version = store.foreignVersion(name);
        if (version.isEmpty()) {
            error = null;
            if (session.state() != PlayState.STOPPED && !noticed.isEmpty() && Files.exists(store.path(name))) {
                // The file was changed and then changed back, and the game still shows the changed version.
                noticed = "";
                return showInPlay(true);
            }
        } else if (session.state() == PlayState.STOPPED && !edits.isDirty()) {
            loadFromDisk(version.get());
            if (error == null) {
                world.log().info("Loaded " + store.fileName(name) + ", which changed on disk.");
            }
        } else {
            boolean isNew = !version.get().equals(noticed);
            noticed = version.get();
            Optional<String> warning = session.state() == PlayState.STOPPED ? Optional.empty() : showInPlay(isNew);
            if (warning.isEmpty() && edits.isDirty()) {
                warning = Optional.of(store.fileName(name) + " changed on disk, and there are unsaved edits. 'load "
                        + name + "' takes it now; 'save --force' overwrites it.");
            }
            warning.filter(text -> isNew).ifPresent(world.log()::warn);
            return warning;
        }
        return Optional.empty();
    }

    void afterSave() {
        error = null;
    }

    void afterOpen() {
        error = null;
        noticed = "";
    }

    /**
     * Call it after play has stopped. If the scene's file changed on disk during play, this reloads the scene, unless
     * it has unsaved edits.
     */
    void afterStop() {
        if (!noticed.isEmpty()) {
            noticeDisk();
        }
    }

    void loadFromDisk(String version) {
        try {
            reopen.run();
        } catch (MoltException refusal) {
            if (!version.equals(noticed) || !refusal.getMessage().equals(error)) {
                world.log().error(refusal.getMessage());
            }
            error = refusal.getMessage();
            noticed = version;
        }
    }

    /** Applies the scene's changed file to the running game. Returns a warning if the file cannot be loaded. */
    private Optional<String> showInPlay(boolean isNew) {
        String name = openScene.get();
        try {
            if (isNew || world.scenes().versions().newest() == null) {
                SceneFile file = world.scenes().cache().read(name).file();
                world.scenes().prefabs().accept(file);
                world.scenes().versions().setNewest(file);
                SavedFiles.applyPrefabs(session);
                world.log().info(store.fileName(name) + " changed on disk, and the running game follows it.");
            }
            return Optional.empty();
        } catch (MoltException refusal) {
            return Optional.of(refusal.getMessage() + " The running game stays as it is.");
        }
    }
}
