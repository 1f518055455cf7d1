package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorChange;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneNotes;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.DerivedEdits;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.rename.NameMigration;
import dev.molt.internal.reload.rename.ReusedNames;
import dev.molt.internal.reload.rename.StoredScenes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The open scene: its edits, its file and its autosave. For the game thread alone. */
public final class Document {
    private final Session session;
    private final LiveWorld world;
    private final SceneStore store;
    private final Autosave autosave;
    private final UnsavedWork unsaved;
    private final OtherScenes others;
    private final SceneEdits edits;
    private String name;
    private SceneNotes notes = SceneNotes.none();
    private @Nullable String error;
    private String noticed = "";
    private boolean unrecorded;

    private boolean savedDuringPlay;

    /** Opens the project's first scene. One that cannot be loaded is reported, and the world stays empty. */
    public Document(Session session) {
        this(session, session.world().context().settings().scene());
        if (!name.equals(Settings.DEFAULT.scene())) {
            world.scenes().cache().requireExisting(name);
        }
        store.foreignVersion(name).ifPresent(this::loadFromDisk);
        autosave.scenesWaiting().forEach(scene -> world.log().warn(unsaved.offer(scene)));
        session.events().afterRebuild(this::afterStop);
    }

    private Document(Session session, String sceneName) {
        this.session = session;
        world = session.world();
        store = new SceneStore(world);
        autosave = new Autosave(world);

        others = new OtherScenes(world, store);
        edits = new SceneEdits(session, others, this::afterEdit);
        unsaved = new UnsavedWork(session, this::name, edits, others, autosave);
        name = store.plainName(sceneName);
    }

    /** Makes a document that opens no scene. A replay uses this, since it opens its own and edits only during play. */
    public static Document withoutScene(Session session) {
        return new Document(session, session.world().context().settings().scene());
    }

    public String name() {
        return name;
    }

    /** Why the scene's file, as it is on disk, cannot be loaded. */
    public Optional<String> error() {
        return Optional.ofNullable(error);
    }

    /** Whether the scene that play began with differs from what loading its file would give now. */
    public boolean differsFromItsFile() {
        return edits.unsaved().any()
                || !Files.exists(store.path(name))
                || store.foreignVersion(name).isPresent()
                || session.sceneAtPlay().hasInstances() && !store.givesSameIds(name, session.sceneAtPlay());
    }

    /** Whether any scene has unsaved edits. */
    public boolean isDirty() {
        return unsaved.any();
    }

    public PrefabEdits prefabs() {
        return new PrefabEdits(session, this, edits, store, others);
    }

    /**
     * Runs an edit as one undo step. {@code concerned} are the existing actors that it may change. No step is added if
     * their saved data stays the same and no actor is created. If the edit throws, its changes are undone.
     */
    public <T> T edit(String label, Collection<LiveActor> concerned, Supplier<T> change) {
        return unrecorded ? edits.repeat(concerned, change) : edits.record(label, concerned, change);
    }

    /** As {@link #edit}, but marks no values as prefab overrides. Revert and apply set those marks themselves. */
    <T> T editOverrides(String label, Collection<LiveActor> concerned, Supplier<T> change) {
        return unrecorded ? edits.repeat(concerned, change) : edits.recordOverrides(label, concerned, change);
    }

    /** Runs a command without adding undo steps. A jump in time uses this to repeat a recorded command. */
    public <T> T unrecorded(Supplier<T> command) {
        unrecorded = true;
        try {
            return command.get();
        } finally {
            unrecorded = false;
        }
    }

    /** What the latest undo or redo changed. */
    public List<ActorChange> lastStep() {
        return edits.lastStep();
    }

    /** Drops the undo steps of the edits that were made during play. Call it after a jump in time. */
    public void forgetPlaySteps() {
        edits.forgetPlaySteps();
    }

    /** While the game is stopped, refuses an edit of an actor or slot that the scene does not hold. */
    public void requireEditable(Object target) {
        if (session.state() == PlayState.STOPPED) {
            DerivedEdits.requireEditable(target);
        }
    }

    /** While the game is stopped, refuses a reference to an actor or slot that the scene does not hold. */
    public void requireReferable(Object target) {
        if (session.state() == PlayState.STOPPED) {
            DerivedEdits.requireReferable(target);
        }
    }

    /** Until {@link #endGesture}, edits join one undo step. Returns whether a gesture was already open. */
    public boolean beginGesture() {
        return edits.setJoining(true);
    }

    public boolean endGesture() {
        boolean wasOpen = edits.setJoining(false);
        afterEdit();
        return wasOpen;
    }

    /** Undoes the latest undo step, and returns its label. */
    public String undo() {
        return edits.undo();
    }

    public String redo() {
        return edits.redo();
    }

    /**
     * Marks a live value to be kept in the scene when play stops. {@code steps} is its path in the component, such as
     * {@code [target, x]}. With a null {@code slot}, the path names one of the actor's attributes, or is empty for the
     * whole actor.
     */
    public void keep(LiveActor actor, @Nullable Slot slot, List<String> steps) {
        edits.keep(name, actor, slot, steps);
    }

    /**
     * Saves the open scene as {@code target}, which becomes its name. Other scenes with unsaved edits are saved too.
     * During play, it writes the scene as it was when play began.
     */
    public String save(String target, SceneStore.Overwrite overwrite) {
        boolean stopped = session.state() == PlayState.STOPPED;
        SceneData scene = stopped ? world.scenes().capture().scene() : session.sceneAtPlay();
        if (overwrite == SceneStore.Overwrite.OWN_VERSION && others.drafts().containsKey(store.plainName(target))) {
            throw new MoltException("This would replace " + store.fileName(target) + " by the open scene, "
                    + store.fileName(name) + ". Type 'save' alone to write the values that were kept in it.");
        }
        if (overwrite == SceneStore.Overwrite.OWN_VERSION) {
            others.requireUnchangedFiles();
        }
        byte[] content = store.write(target, scene, notes, overwrite);
        others.forget(store.plainName(target));
        name = store.plainName(target);
        world.scenes().versions().beginWith(name, content);
        error = null;
        edits.unsaved().clear();
        autosave.dropOwn();
        savedDuringPlay = !stopped;
        if (stopped) {
            pin(scene);
        }
        try {
            return "saved " + store.fileName(name) + (stopped ? "" : " as it was when play began")
                    + others.saveAll().stream().map(file -> " and " + file).collect(Collectors.joining());
        } finally {
            afterEdit();
        }
    }

    /**
     * Opens another scene. Nothing changes if that cannot be loaded, or if unsaved edits cannot be autosaved and {@code
     * dropsEdits} is false.
     */
    public String load(String target, boolean dropsEdits) {
        String plain = store.plainName(target);
        SceneData draft =
                edits.keptElsewhere().getOrDefault(plain, others.drafts().get(plain));
        SceneCache.Loaded loaded = draft == null
                ? world.scenes().cache().read(target)
                : new SceneCache.Loaded(SceneFile.parse(store.fileName(plain), store.contentFor(plain, draft)), "");
        SceneData scene = world.scenes().prefabs().accept(loaded.file());
        String word = (dropsEdits ? unsaved.setOpenSceneAside() : unsaved.secureOpenScene())
                .map(text -> " " + text)
                .orElse("");
        open(plain, scene);
        takeFile(loaded.file());
        if (draft != null) {
            edits.unsaved().noteEverything();
            others.handOver(name);
            afterEdit();
            return "loaded " + store.fileName(name) + ", with its kept values, which are not saved yet." + word;
        }
        store.noteSeen(name, loaded.hash());
        return "loaded " + store.fileName(name) + "."
                + (word.isEmpty() && !autosave.waiting(name).isEmpty() ? " " + unsaved.offer(name) : word);
    }

    /** Writes an empty scene, and opens it. */
    public String create(String target) {
        if (Files.exists(store.path(target))) {
            throw new MoltException(store.fileName(target) + " exists already. 'load " + target + "' opens it.");
        }
        unsaved.secureOpenScene();
        store.write(target, SceneData.EMPTY, SceneNotes.none(), SceneStore.Overwrite.OWN_VERSION);
        return load(target, false);
    }

    public String recover() {
        List<Path> waiting = autosave.waiting(name);
        if (waiting.isEmpty()) {
            throw new MoltException("There is no autosave of " + store.fileName(name) + "."
                    + autosave.scenesWaiting().stream()
                            .map(scene -> " " + unsaved.offer(scene))
                            .collect(Collectors.joining()));
        }
        String fileName = world.context().project().nameOf(waiting.get(0));
        SceneData scene =
                world.scenes().prefabs().accept(SceneFile.parse(fileName, JsonFile.content(fileName, waiting.get(0))));
        String word = unsaved.secureOpenScene().map(text -> " " + text).orElse("");
        open(name, scene);
        edits.unsaved().noteEverything();
        autosave.adopt(waiting.get(0));
        return "recovered " + fileName + "; 'save' makes it " + store.fileName(name) + "." + word;
    }

    /** Rewrites the former names in every scene and autosave, and returns the names of the files that changed. */
    public List<String> migrate() {
        NameMigration migration = new NameMigration(world.context().scripts());
        List<StoredScenes.Rewrite> rewrites = new ArrayList<>();
        try {
            new StoredScenes(world.context().project()).migrate(migration, rewrites::add);
        } finally {
            follow(new ReusedNames.Migrated(migration, rewrites));
        }
        // Update the instances now, while the old names can still be mapped to the new ones.
        SavedFiles.applyPrefabs(session);
        return rewrites.stream()
                .map(rewrite -> world.context().project().nameOf(rewrite.file()))
                .toList();
    }

    /** Applies a migration's renames to the undo steps and unsaved scenes, so that they match the rewritten files. */
    public void follow(ReusedNames.Migrated migrated) {
        for (StoredScenes.Rewrite rewrite : migrated.rewrites()) {
            store.noteRewrite(rewrite);
            others.noteRewrite(rewrite);
        }
        world.scenes().versions().migrate(content -> migrated.migration().applyTo(name, content));
        edits.migrate(migrated.migration());
        others.migrate(migrated.migration());
    }

    public String discardAutosaves() {
        List<Path> waiting = autosave.waiting(name);
        waiting.forEach(autosave::delete);
        return "discarded " + Wording.count(waiting.size(), "autosave") + " of " + store.fileName(name);
    }

    /** Autosaves the unsaved edits, and returns a message that says where they are, if there are any. */
    public Optional<String> setAside() {
        return unsaved.setAside();
    }

    /** Call this before the engine ends. It autosaves unsaved edits, and logs the file unless that was just shown. */
    public void close() {
        unsaved.setAsideIfUntold().ifPresent(world.log()::warn);
    }

    /**
     * Calls {@link #noticeDisk} if the scene's file is among these, or if the scene failed to load and may fit the
     * changed scripts.
     */
    public Optional<String> noticeFiles(Set<Path> changed) {
        return error != null || changed.contains(store.path(name)) ? noticeDisk() : Optional.empty();
    }

    /**
     * If the scene's file has changed on disk, applies the change to a running game, or reloads a stopped scene that
     * has no unsaved edits. Returns a warning if the file conflicts with unsaved edits or cannot be applied in play.
     */
    public Optional<String> noticeDisk() {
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

    private void loadFromDisk(String version) {
        try {
            SceneCache.Loaded loaded = world.scenes().cache().read(name);
            open(name, world.scenes().prefabs().accept(loaded.file()));
            takeFile(loaded.file());
            store.noteSeen(name, loaded.hash());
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

    /** Replaces the world with that scene. If that fails, as on a full heap, the old scene and its edits return. */
    private void open(String sceneName, SceneData scene) {
        int usedId = store.highestChildIdInUse(sceneName);
        Map<String, SceneData> keptElsewhere = edits.keptElsewhere();
        boolean wasPlaying = session.state() != PlayState.STOPPED;
        SceneData before =
                wasPlaying ? session.sceneAtPlay() : world.scenes().capture().scene();
        int reservedBefore = world.actors().releaseIds();
        try {
            world.actors().reserveId(usedId);
            session.open(scene);
        } catch (RuntimeException | OutOfMemoryError failure) {
            world.actors().reserveId(reservedBefore);
            session.open(before);
            if (wasPlaying) {
                afterStop();
            }
            throw failure;
        }
        keptElsewhere.forEach(others::set);
        name = sceneName;
        error = null;
        noticed = "";
        savedDuringPlay = false;
        autosave.release();
        edits.clear();
    }

    /** Remembers the loaded file's comments for the next save, and its text for comparing with later versions. */
    private void takeFile(SceneFile file) {
        notes = SceneNotes.of(file);
        world.scenes().versions().beginWith(name, file.source().text().getBytes(StandardCharsets.UTF_8));
    }

    private void afterStop() {
        world.scenes().versions().setNewest(null);
        if (savedDuringPlay) {
            savedDuringPlay = false;
            pin(world.scenes().capture().scene());
        }
        edits.afterStop();
        if (!noticed.isEmpty()) {
            noticeDisk();
        }
    }

    /** Pins the properties just saved: later saves write them even if they are set back to their defaults. */
    private void pin(SceneData saved) {
        for (ActorData actor : saved.actors()) {
            LiveActor live = world.actors().withId(actor.id());
            for (ComponentData component : actor.components()) {
                Slot slot = live == null ? null : live.slot(component.script());
                if (slot != null) {
                    slot.pin(ComponentData.keysOf(component.saved()));
                }
            }
        }
    }

    private void afterEdit() {
        unsaved.afterEdit();
    }
}
