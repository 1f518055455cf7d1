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
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.DerivedEdits;
import dev.molt.internal.edit.SavedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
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
        store = new SceneStore(
                world.context().project(),
                world.scenes().cache(),
                world.scenes().prefabs());
        autosave = new Autosave(world.context().project(), world.log());

        others = new OtherScenes(world, store);
        edits = new SceneEdits(session, others, this::afterEdit);
        unsaved = new UnsavedWork(session, this::name, edits, others, autosave);
        name = store.plainName(sceneName);
    }

    /** For a replay, which opens its scene by itself and only edits during play. */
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

    /** Whether opening the scene's file would give another scene than the one that play began with. */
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
     * Runs an edit as one undo step, if it changes the saved data of the concerned actors or makes new ones. If it
     * throws, those changes are taken back.
     */
    public <T> T edit(String label, Collection<LiveActor> concerned, Supplier<T> change) {
        return unrecorded ? edits.repeat(concerned, change) : edits.record(label, concerned, change);
    }

    /**
     * As {@link #edit}, but changed values are not marked as prefab overrides. Revert and apply set those marks
     * themselves.
     */
    <T> T editOverrides(String label, Collection<LiveActor> concerned, Supplier<T> change) {
        return unrecorded ? edits.repeat(concerned, change) : edits.recordOverrides(label, concerned, change);
    }

    /** Runs a command that the history repeats. Its edits add no undo steps. */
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

    /** After a jump in time, the edits that were made during play can no longer be undone. */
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

    /** Returns the step's label. */
    public String undo() {
        return edits.undo();
    }

    public String redo() {
        return edits.redo();
    }

    /** {@code slot} is null for one of the actor's own attributes. */
    public void keep(LiveActor actor, @Nullable Slot slot, List<String> steps) {
        edits.keep(name, actor, slot, steps);
    }

    /** Writes the scene, during play as it was when play began, and any other that has unsaved edits. Under another name, that becomes the open scene. */
    public String save(String target, SceneStore.Overwrite overwrite) {
        boolean stopped = session.state() == PlayState.STOPPED;
        SceneData scene = stopped ? world.scenes().capture().scene() : session.sceneAtPlay();
        if (overwrite == SceneStore.Overwrite.OWN_VERSION && others.drafts().containsKey(store.plainName(target))) {
            throw new MoltException("This would replace " + store.fileName(target) + " by the open scene, "
                    + store.fileName(name) + ". Type 'save' alone to write the values that were kept in it.");
        }
        store.write(target, scene, overwrite);
        others.forget(store.plainName(target));
        name = store.plainName(target);
        error = null;
        edits.unsaved().clear();
        autosave.dropOwn();
        savedDuringPlay = !stopped;
        if (stopped) {
            pin(scene);
        }
        try {
            return "saved " + store.fileName(name) + (stopped ? "" : " as it was when play began")
                    + others.saveAll(overwrite).stream()
                            .map(file -> " and " + file)
                            .collect(Collectors.joining());
        } finally {
            afterEdit();
        }
    }

    /** A scene that is refused leaves the world as it was. */
    public String load(String target) {
        edits.keptElsewhere().forEach(others::set);
        boolean hasDraft = others.drafts().containsKey(store.plainName(target));
        SceneData scene = hasDraft ? world.scenes().prefabs().get(target).scene() : store.read(target);
        String word = unsaved.setOpenSceneAside().map(text -> " " + text).orElse("");
        open(store.plainName(target), scene);
        if (hasDraft) {
            edits.unsaved().noteEverything();
            others.handOver(name);
            afterEdit();
            return "loaded " + store.fileName(name) + ", with its kept values, which are not saved yet." + word;
        }
        return "loaded " + store.fileName(name) + "."
                + (word.isEmpty() && !autosave.waiting(name).isEmpty() ? " " + unsaved.offer(name) : word);
    }

    /** Writes an empty scene, and opens it. */
    public String create(String target) {
        if (Files.exists(store.path(target))) {
            throw new MoltException(store.fileName(target) + " exists already. 'load " + target + "' opens it.");
        }
        store.write(target, SceneData.EMPTY, SceneStore.Overwrite.OWN_VERSION);
        return load(target);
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
        edits.keptElsewhere().forEach(others::set);
        String word = unsaved.setOpenSceneAside().map(text -> " " + text).orElse("");
        open(name, scene);
        edits.unsaved().noteEverything();
        autosave.adopt(waiting.get(0));
        return "recovered " + fileName + "; 'save' makes it " + store.fileName(name) + "." + word;
    }

    /** Rewrites the former names in every scene and autosave, and returns the names of the files that changed. */
    public List<String> migrate() {
        List<String> files = others.migrating(
                new SceneMigration(world.context().project(), world.context().scripts(), store)::run);
        // Update the instances now, while the old names can still be mapped to the new ones.
        SavedFiles.applyPrefabs(session);
        return files;
    }

    /**
     * Whether data from before a {@link #migrate} is still in memory, so that a save or an undo may write old names
     * again.
     */
    public boolean holdsOlderFiles() {
        return session.state() != PlayState.STOPPED
                || edits.hasSideEdits()
                || !others.drafts().isEmpty();
    }

    public String discardAutosaves() {
        List<Path> waiting = autosave.waiting(name);
        waiting.forEach(autosave::delete);
        return "discarded " + Wording.count(waiting.size(), "autosave") + " of " + store.fileName(name);
    }

    /** Makes sure that unsaved edits are in the autosave, and says so. */
    public Optional<String> setAside() {
        return unsaved.setAside();
    }

    /** Call it before the engine ends. */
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

    /** Loads the scene's file again if it has changed and nothing would be lost; otherwise warns, and returns the warning. */
    public Optional<String> noticeDisk() {
        Optional<String> version = store.foreignVersion(name);
        if (version.isEmpty()) {
            error = null;
        } else if (session.state() == PlayState.STOPPED && !edits.isDirty()) {
            loadFromDisk(version.get());
            if (error == null) {
                world.log().info("Loaded " + store.fileName(name) + ", which changed on disk.");
            }
        } else {
            String warning = store.fileName(name) + " changed on disk, "
                    + (edits.isDirty() ? "and there are unsaved edits" : "and will be loaded when play stops")
                    + ". 'load "
                    + name + "' takes it now; 'save --force' overwrites it.";
            if (!version.get().equals(noticed)) {
                world.log().warn(warning);
            }
            noticed = version.get();
            return Optional.of(warning);
        }
        return Optional.empty();
    }

    private void loadFromDisk(String version) {
        try {
            open(name, store.read(name));
        } catch (MoltException refusal) {
            if (!version.equals(noticed) || !refusal.getMessage().equals(error)) {
                world.log().error(refusal.getMessage());
            }
            error = refusal.getMessage();
            noticed = version;
        }
    }

    private void open(String sceneName, SceneData scene) {
        name = sceneName;
        error = null;
        noticed = "";
        savedDuringPlay = false;
        autosave.release();
        edits.clear();
        world.actors().reserveId(store.highestChildIdInUse(sceneName));
        session.open(scene);
    }

    private void afterStop() {
        if (savedDuringPlay) {
            savedDuringPlay = false;
            pin(world.scenes().capture().scene());
        }
        edits.afterStop();
        if (!noticed.isEmpty()) {
            noticeDisk();
        }
    }

    /**
     * Marks the properties that were just saved, so that later saves write them even if they return to their defaults.
     */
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
