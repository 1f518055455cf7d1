package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.livescene.SceneVersions;
import dev.molt.internal.core.livescene.ShownVersion;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ChildKey;
import dev.molt.internal.core.scene.LoadedScene;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.SceneWriter;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies a saved change of the open scene's file to the running game. The scene is treated like a prefab with one
 * instance: a changed value is applied only if the live actor still has the old one.
 */
final class SceneUpdate {
    /** A dummy root actor, which lets a scene be treated as a prefab. No actor in a file can have its id. */
    private static final ActorData NO_ROOT =
            new ActorData(Integer.MAX_VALUE, "", ActorData.NO_PARENT, ActorData.Placement.ORIGIN, List.of(), null);

    private static final PartUpdate.Own NOTHING_FIXED =
            new PartUpdate.Own(Set.of(), false, slot -> Overrides.NONE, true);

    private final Session session;
    private final LiveWorld world;
    private final SceneVersions versions;
    private final StoredNames names;
    private final int loads;
    /** The scene that a script loaded last, if one did. */
    private final @Nullable LoadedScene loaded;

    SceneUpdate(Session session) {
        this.session = session;
        world = session.world();
        versions = world.scenes().versions();
        names = new StoredNames(world.context().scripts());
        loads = world.scenes().loaded().size();
        loaded = loads == 0 ? null : world.scenes().loaded().get(loads - 1);
    }

    /**
     * Whether the file has a version that the game does not show yet. It is false while the game plays another scene.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isDue() {
        ShownVersion shown = shown();
        Project project = world.context().project();
        return newest() != null
                && (shown == null || shown.file() != newest())
                && (loaded == null || project.scene(loaded.name()).equals(project.scene(versions.name())));
    }

    void run() {
        if (!isDue()) {
            return;
        }
        ShownVersion shown = shown();
        Prefab next = expand(requireNonNull(newest()));
        Prefab old = expand(
                shown != null
                        ? shown.file()
                        : loaded != null
                                ? loaded.file()
                                : versions.first()
                                        .orElseGet(() ->
                                                SceneFile.parse(versions.name(), SceneWriter.write(SceneData.EMPTY))));
        Map<ChildKey, Integer> ids = shown != null ? shown.actorIds() : idsAsBuilt(old);
        Map<ChildKey, Integer> nextIds = new HashMap<>();
        LiveInstance after = new LiveInstance(world, names, List.of());
        world.lifecycle().deferringRemovals(() -> {
            PrefabChange change = new PrefabChange(old, next, names);
            PartUpdate parts = new PartUpdate(world, membersOf(old, ids));
            List<LiveActor> gone = new ArrayList<>();
            for (Prefab.Part part : old.parts()) {
                LiveActor actor = actorFor(part, ids);
                PrefabChange.OfPart ofPart = change.of(part);
                if (actor != null && ofPart == null) {
                    gone.add(actor);
                } else if (actor != null && ofPart != null) {
                    parts.plan(actor, part.data(), ofPart, NOTHING_FIXED);
                    after.enter(ofPart.next().data().id(), actor);
                    nextIds.put(ofPart.next().key(), actor.id());
                }
            }
            add(change.added(), after, nextIds);
            parts.applyTo(after);
            gone.forEach(LiveActor::destroy);
        });
        versions.setShown(new ShownVersion(next.file(), nextIds, loads));
        after.finish();
        after.notifyListeners();
    }

    /** Makes the actors that are new in the file, unless the game has destroyed their parents. */
    private void add(Set<Prefab.Part> added, LiveInstance after, Map<ChildKey, Integer> ids) {
        List<Prefab.Part> waiting = new ArrayList<>(added);
        // A file may list a child before its parent.
        boolean again = true;
        while (again) {
            again = waiting.removeIf(part -> {
                ActorData data = part.data();
                boolean hasPlace = data.parent() == ActorData.NO_PARENT || after.actorFor(data.parent()) != null;
                if (hasPlace) {
                    LiveActor actor = unsavedTwinOf(data).orElseGet(() -> spawn(data, after));
                    after.enter(data.id(), actor);
                    ids.put(part.key(), actor.id());
                }
                return hasPlace;
            });
        }
    }

    /**
     * Finds the live actor for an entry that is new in the file, but was already there as an unsaved edit when play
     * began. It must not be spawned a second time.
     */
    private Optional<LiveActor> unsavedTwinOf(ActorData data) {
        return session.sceneAtPlay().actors().stream()
                .filter(actor -> actor.id() == data.id() && actor.name().equals(data.name()))
                .findFirst()
                .map(actor -> world.actors().withId(actor.id()));
    }

    private LiveActor spawn(ActorData data, LiveInstance after) {
        LiveActor actor = world.spawn(data.name());
        actor.place(data.placement());
        actor.setParent(after.actorFor(data.parent()));
        PrefabLink link = data.link();
        if (link != null) {
            actor.setLink(link.withRoot(Objects.requireNonNullElse(after.actorFor(link.root()), actor)
                    .id()));
        }
        data.components().forEach(component -> after.addComponent(actor, names.today(component)));
        return actor;
    }

    private @Nullable ShownVersion shown() {
        ShownVersion shown = versions.shown();
        return shown != null && shown.loads() == loads ? shown : null;
    }

    /**
     * Converts one version of the scene's file to a {@link Prefab}, so that two versions can be compared. The prefab
     * instances in the scene are always filled in from the newest prefab files, so two results differ only by edits to
     * the scene's own file.
     */
    private Prefab expand(SceneFile file) {
        List<ActorData> actors = new ArrayList<>(List.of(NO_ROOT));
        actors.addAll(world.scenes().prefabs().check(file).scene().actors());
        return new Prefab(versions.name(), file, new SceneData(actors));
    }

    private Map<ChildKey, Integer> idsAsBuilt(Prefab version) {
        SceneData built = loaded == null ? session.sceneAtPlay() : loaded.data();
        Map<Integer, Integer> liveIds = new HashMap<>();
        built.actors()
                .forEach(actor ->
                        liveIds.put(actor.id(), loaded == null ? actor.id() : loaded.firstId() + liveIds.size()));
        Map<ChildKey, Integer> ids = new HashMap<>();
        version.scene()
                .counterpartsIn(built)
                .forEach((id, actor) ->
                        ids.put(requireNonNull(version.withId(id)).key(), requireNonNull(liveIds.get(actor.id()))));
        return ids;
    }

    private LiveInstance membersOf(Prefab version, Map<ChildKey, Integer> ids) {
        LiveInstance members = new LiveInstance(world, names, List.of());
        for (Prefab.Part part : version.parts()) {
            LiveActor actor = actorFor(part, ids);
            if (actor != null) {
                members.enter(part.data().id(), actor);
            }
        }
        return members;
    }

    private @Nullable LiveActor actorFor(Prefab.Part part, Map<ChildKey, Integer> ids) {
        Integer id = ids.get(part.key());
        return id == null ? null : world.actors().withId(id);
    }

    /**
     * Returns the newest version of the open scene's file. While a jump in time repeats this update, it returns the
     * version that was the newest when the update first ran.
     */
    private @Nullable SceneFile newest() {
        // The history keeps the lambda below. It must not capture "this", which leads to the scripts' classes.
        SceneVersions all = versions;
        Optional<?> file = world.context()
                .fileReads()
                .read("the open scene", Optional.class, () -> Optional.ofNullable(all.newest()));
        return (SceneFile) file.orElse(null);
    }
}
