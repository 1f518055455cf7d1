package dev.molt.internal.control.document;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.LoadedScene;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.ActorChange;
import dev.molt.internal.reload.rename.NameMigration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values marked with {@code keep} in this play, each in the scene that its actor came from. */
final class KeptValues {
    /**
     * The id given to a live actor that is not in the scene's file. It is not negative, because a reference to a
     * negative id would silently become null.
     */
    private static final int OUTSIDE = Integer.MAX_VALUE;

    /** The open scene's key in {@link #byScene}. Its name cannot be the key, as that may change during play. */
    private static final String OPEN = "";

    private final Session session;
    private final LiveWorld world;
    private final OtherScenes others;
    private final Map<String, KeptInScene> byScene = new LinkedHashMap<>();

    /**
     * The kept values of the scenes that scripts have loaded, keyed by the name that they passed to {@code loadScene}.
     */
    private final Map<String, KeptInScene> byLoadedName = new HashMap<>();

    KeptValues(Session session, OtherScenes others) {
        this.session = session;
        this.others = others;
        world = session.world();
    }

    /** The changes to the open scene. */
    List<ActorChange> changes() {
        KeptInScene open = byScene.get(OPEN);
        return open == null ? List.of() : open.changes();
    }

    SceneData appliedToOpenScene() {
        KeptInScene open = byScene.get(OPEN);
        return open == null ? session.sceneAtPlay() : open.applied();
    }

    Map<String, SceneData> appliedElsewhere() {
        Map<String, SceneData> scenes = new LinkedHashMap<>();
        byScene.forEach((name, kept) -> {
            if (!name.equals(OPEN) && !kept.changes().isEmpty()) {
                scenes.put(name, kept.applied());
            }
        });
        return scenes;
    }

    void mark(String openScene, LiveActor actor, @Nullable Slot slot, List<String> steps) {
        LoadedScene loaded = homeOf(actor);
        String name = loaded == null ? openScene : others.plainName(loaded.name());
        KeptInScene kept = byScene.computeIfAbsent(
                name.equals(openScene) ? OPEN : name,
                key -> new KeptInScene(world, key.equals(OPEN) ? session.sceneAtPlay() : others.beginEdit(key)));
        if (loaded != null) {
            byLoadedName.put(loaded.name(), kept);
        }
        kept.mark(actor, slot, steps, idsOf(loaded, kept));
    }

    void follow(List<ActorChange> edits) {
        for (ActorChange edit : byScene.isEmpty() ? List.<ActorChange>of() : edits) {
            LiveActor actor = world.actors().withId(edit.id());
            if (actor == null) {
                byScene.values().forEach(kept -> kept.dropIfAdded(edit.id()));
                continue;
            }
            LoadedScene loaded = homeOf(actor);
            KeptInScene kept = loaded == null ? byScene.get(OPEN) : byLoadedName.get(loaded.name());
            if (kept != null && edit.before() != null && edit.after() != null) {
                kept.follow(edit.before().data(), edit.after().data(), idsOf(loaded, kept));
            }
        }
    }

    void afterJump() {
        byScene.values().forEach(KeptInScene::afterJump);
    }

    void migrate(NameMigration migration) {
        byScene.values().forEach(kept -> kept.migrate(migration));
    }

    void clear() {
        byScene.clear();
        byLoadedName.clear();
    }

    /**
     * Returns the scene that the actor was loaded from or, for an actor that was created later, the scene that was
     * playing at that time. Returns null if that is the scene with which play began.
     */
    private @Nullable LoadedScene homeOf(LiveActor actor) {
        return world.scenes().loaded().stream()
                .filter(scene -> scene.firstId() <= actor.id())
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    /**
     * Returns a function from a live actor's id to its id in the scene's file, or to {@link #OUTSIDE} if it has none.
     * The file may have been edited since a script loaded it, so an actor there counts only if it still has the same
     * name.
     */
    private static IntUnaryOperator idsOf(@Nullable LoadedScene loaded, KeptInScene kept) {
        if (loaded == null) {
            Set<Integer> own = kept.scene().actors().stream().map(ActorData::id).collect(Collectors.toSet());
            return kept.withAdded(id -> own.contains(id) ? id : OUTSIDE);
        }
        Map<Integer, ActorData> counterparts = loaded.data().counterpartsIn(kept.scene());
        return kept.withAdded(id -> loaded.originOf(id)
                .flatMap(origin -> Optional.ofNullable(counterparts.get(origin.id()))
                        .filter(counterpart -> counterpart.name().equals(origin.name())))
                .map(ActorData::id)
                .orElse(OUTSIDE));
    }
}
