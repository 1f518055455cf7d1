package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneNotes;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The open scene, which it loads, saves and recovers from an autosave. Its {@link #edits} change the scene, and its
 * {@link #disk} follows the file. For the game thread alone.
 */
public final class Document {
    private final Session session;
    private final LiveWorld world;
    private final SceneStore store;
    private final Autosave autosave;
    private final UnsavedWork unsaved;
    private final OtherScenes others;
    private final SceneEdits edits;
    private final DiskFollower disk;
    private String name;
    private SceneNotes notes = SceneNotes.none();

    private boolean savedDuringPlay;

    /** Opens the project's first scene. One that cannot be loaded is reported, and the world stays empty. */
    public Document(Session session) {
        this(session, session.world().context().settings().scene());
        if (!name.equals(Settings.DEFAULT.scene())) {
            world.scenes().cache().requireExisting(name);
        }
        store.foreignVersion(name).ifPresent(disk::loadFromDisk);
        autosave.scenesWaiting().forEach(scene -> world.log().warn(unsaved.offer(scene)));
        session.events().afterRebuild(this::afterStop);
    }

    private Document(Session session, String sceneName) {
        this.session = session;
        world = session.world();
        store = new SceneStore(world);
        autosave = new Autosave(world);

        others = new OtherScenes(world, store);
        edits = new SceneEdits(session, this::name, others, this::afterEdit);
        unsaved = new UnsavedWork(session, this::name, edits, others, autosave);
        disk = new DiskFollower(session, store, edits, this::name, this::reopen);
        name = store.plainName(sceneName);
    }

    /** Makes a document that opens no scene. A replay uses this, since it opens its own and edits only during play. */
    public static Document withoutScene(Session session) {
        return new Document(session, session.world().context().settings().scene());
    }

    public String name() {
        return name;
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

    public SceneEdits edits() {
        return edits;
    }

    public DiskFollower disk() {
        return disk;
    }

    public SceneRenames renames() {
        return new SceneRenames(session, this::name, edits, store, others);
    }

    public PrefabEdits prefabs() {
        return new PrefabEdits(session, this, edits, store, others);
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
        disk.afterSave();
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

    public String discardAutosaves() {
        List<Path> waiting = autosave.waiting(name);
        waiting.forEach(autosave::delete);
        return "discarded " + Wording.count(waiting.size(), "autosave") + " of " + store.fileName(name);
    }

    /** Autosaves the unsaved edits, and returns a message that says where they are, if there are any. */
    public Optional<String> setAside() {
        return unsaved.setAside();
    }

    /**
     * Autosaves the unsaved edits, and logs where they are, unless the user has been told that since the last edit.
     * Call it before the engine ends.
     */
    public void close() {
        unsaved.setAsideIfUntold().ifPresent(world.log()::warn);
    }

    private void reopen() {
        SceneCache.Loaded loaded = world.scenes().cache().read(name);
        open(name, world.scenes().prefabs().accept(loaded.file()));
        takeFile(loaded.file());
        store.noteSeen(name, loaded.hash());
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
        disk.afterOpen();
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
        disk.afterStop();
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
