package dev.molt.internal.control.document;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ChildKey;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.Apply;
import dev.molt.internal.edit.OverrideChoice;
import dev.molt.internal.edit.OverrideMarks;
import dev.molt.internal.edit.Revert;
import dev.molt.internal.edit.SavedFiles;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The edits that make prefabs and instances, or move values between them. Each is one undo step. */
public final class PrefabEdits {
    private final Session session;
    private final LiveWorld world;
    private final Document document;
    private final SceneEdits edits;
    private final SceneStore store;
    private final OtherScenes others;

    PrefabEdits(Session session, Document document, SceneEdits edits, SceneStore store, OtherScenes others) {
        this.session = session;
        this.document = document;
        this.edits = edits;
        this.store = store;
        this.others = others;
        world = session.world();
    }

    /**
     * Adds an instance of the prefab to the scene, and returns its root. If {@code position} is null, the root keeps
     * the position that it has in the prefab.
     */
    public LiveActor place(String prefab, String name, @Nullable Vector2fc position) {
        String plain = store.plainName(prefab);
        Prefab source = world.scenes().prefabs().get(plain);
        if (source.placed().size() < source.parts().size()) {
            throw new MoltException(
                    store.fileName(plain) + " has several actors at its top level, and an instance has one root. 'load "
                            + plain + "', and 'reparent' them under one.");
        } else if (source.placed().isEmpty()) {
            throw new MoltException(
                    store.fileName(plain) + " has no actor to place. 'load " + plain + "', and spawn one.");
        }
        int id = world.actors().freshId();
        SceneData entry = new SceneData(List.of(new ActorData(
                id,
                name,
                ActorData.NO_PARENT,
                position == null
                        ? ActorData.Placement.ORIGIN
                        : ActorData.Placement.ORIGIN.at(position.x(), position.y()),
                List.of(),
                PrefabLink.stored(
                        plain,
                        id,
                        ChildKey.ROOT,
                        position == null ? Set.of("name") : Set.of("name", "position"),
                        Set.of()))));
        world.scenes().prefabs().requireSoundNesting(store.fileName(document.name()), entry);
        return edits.edit("place " + prefab + " " + name, List.of(), () -> {
            world.scenes().builder().build(world.scenes().prefabs().expand(entry, world.actors()::freshId));
            return Objects.requireNonNullElseGet(world.actors().withId(id), () -> {
                throw new MoltException("An onCreated has destroyed '" + name + "' at once, so nothing was placed.");
            });
        });
    }

    /** Writes the actor and its children as a new scene, and makes them an instance of it. Returns the file's name. */
    public String extract(LiveActor top, String scene) {
        requireStopped("prefab");
        String name = store.plainName(scene);
        if (Files.exists(store.path(name)) || name.equals(document.name())) {
            throw new MoltException(
                    store.fileName(name) + " exists already, or is the open scene. Choose another name.");
        }
        PrefabLink link = top.link();
        if (link != null && link.isPlaced() && !link.isRoot()) {
            throw new MoltException("'" + top.name() + "' is part of the prefab '" + link.prefabName() + "'. 'load "
                    + link.prefabName() + "', and make it a prefab there.");
        }
        SceneData actors = Copies.capture(world, List.of(top));
        if (actors.actors().stream().anyMatch(ActorData::isPlaceholder)) {
            throw new MoltException(
                    "'" + top.name() + "' holds an instance whose prefab is missing. Bring that back first.");
        }
        Set<Integer> inside = actors.subtree(top.id());
        StoredNames names = new StoredNames(world.context().scripts());
        SceneData prefab = new SceneData(actors.actors().stream()
                .map(actor -> names.withIds(actor, id -> inside.contains(id) ? id : ActorData.NO_PARENT))
                .map(actor -> actor.id() == top.id()
                        ? actor.withPlacement(actor.placement().at(0, 0))
                        : actor)
                .toList());
        edits.recordOverrides("prefab " + top.name() + " " + name, top.subtree(), () -> {
            edits.also(PrefabWrite.of(world, store, name, prefab));
            link(actors, prefab, world.scenes().prefabs().get(name), top.id());
            return true;
        });
        return store.fileName(name);
    }

    public void revert(String label, OverrideChoice choice) {
        List<LiveActor> actor = List.of(choice.actor());
        revert(
                label,
                choice.scripts().isEmpty() ? actor : Referrers.around(actor, world.pools()),
                () -> Revert.one(world, choice));
    }

    public void revertAllUnder(String label, LiveActor top) {
        revert(label, Referrers.around(top.subtree(), world.pools()), () -> Revert.allUnder(world, top));
    }

    /** Moves the chosen overrides into the prefab, and returns the name of the prefab's file. */
    public String apply(String label, OverrideChoice choice) {
        requireStopped("apply");
        return apply(label, List.of(choice), new Apply(world, choice.actor()));
    }

    /**
     * Moves all overrides of the actor and its descendants into the prefab, and returns the name of the prefab's file.
     * Children that the instance has added or destroyed are added to the prefab or removed from it.
     */
    public String applyAllUnder(String label, LiveActor top) {
        requireStopped("apply");
        Apply apply = new Apply(world, top);
        apply.takeChildrenOf(
                top,
                store.highestChildIdInUse(
                        store.plainName(requireNonNull(top.link()).prefabName())));
        return apply(label, OverrideChoice.allUnder(top), apply);
    }

    private String apply(String label, List<OverrideChoice> choices, Apply apply) {
        String name = store.plainName(choices.get(0).link().prefabName());
        if (others.drafts().containsKey(name)) {
            throw new MoltException(store.fileName(name) + " has kept values that are not saved. Type 'save' first.");
        }
        for (OverrideChoice choice : choices) {
            ChildKey key = choice.link().key();
            if (choice.attributes().contains("name")
                    && !choice.link().isRoot()
                    && key.source().equals(key.name())) {
                throw new MoltException("'" + key.name() + "' has no id in " + store.fileName(name)
                        + ", so instances know it by its name alone. Give it an \"id\" there before you rename it.");
            }
        }
        // This throws if the prefab's file is broken, so that it is not overwritten with its last good version.
        world.scenes().prefabs().get(name);
        SceneData written = apply.toPrefab(choices);
        SideEdit writing = PrefabWrite.of(world, store, name, written);
        List<LiveActor> members = apply.idsInPrefab().keySet().stream()
                .map(id -> requireNonNull(world.actors().withId(id)))
                .toList();
        edits.recordOverrides(label, members, () -> {
            edits.also(writing);
            choices.forEach(OverrideChoice::unmark);
            if (apply.changesChildren()) {
                relink(choices.get(0).link(), apply.idsInPrefab(), written);
            }
            return true;
        });
        SavedFiles.applyPrefabs(session);
        return store.fileName(name);
    }

    private void revert(String label, List<LiveActor> concerned, Runnable change) {
        edits.editOverrides(label, concerned, () -> {
            change.run();
            return true;
        });
    }

    /**
     * Turns the actors into an instance of the prefab that was just made from them. What the prefab cannot hold, such
     * as a reference to an actor outside it, becomes an override.
     */
    private void link(SceneData actors, SceneData written, Prefab prefab, int root) {
        Map<Integer, ActorData> parts = written.counterpartsIn(prefab.scene());
        for (int i = 0; i < actors.actors().size(); i++) {
            ActorData actor = actors.actors().get(i);
            PrefabLink link = PrefabLink.stored(
                            prefab.name(),
                            root,
                            ChildKey.ROOT,
                            actor.id() == root ? PrefabLink.OWN_AT_ROOT : Set.of(),
                            Set.of())
                    .to(
                            prefab,
                            requireNonNull(prefab.withId(
                                    requireNonNull(parts.get(actor.id())).id())));
            ActorData marked = OverrideMarks.marked(inherited(written.actors().get(i), link), inherited(actor, link));
            LiveActor live = requireNonNull(world.actors().withId(actor.id()));
            live.setLink(link);
            marked.components()
                    .forEach(each -> SceneBuilder.noteOrigin(requireNonNull(live.slot(each.script())), each));
        }
    }

    /**
     * Links the instance's live actors to the version of the prefab that was just written. Children that had been added
     * to the instance are now in the prefab, so they get links too.
     */
    private void relink(PrefabLink instance, Map<Integer, Integer> idsInPrefab, SceneData written) {
        Prefab prefab = world.scenes().prefabs().get(instance.prefabName());
        Map<Integer, ActorData> parts = written.counterpartsIn(prefab.scene());
        idsInPrefab.forEach((id, idInPrefab) -> {
            LiveActor actor = requireNonNull(world.actors().withId(id));
            PrefabLink link = actor.link();
            if (link == null || link.root() != instance.root()) {
                link = instance.withOverrides(Set.of(), Set.of());
                actor.slots().stream()
                        .filter(slot -> !slot.isDerived())
                        .forEach(slot -> slot.setOverrides(Overrides.NONE));
            }
            actor.setLink(link.to(
                    prefab,
                    requireNonNull(
                            prefab.withId(requireNonNull(parts.get(idInPrefab)).id()))));
        });
    }

    private static ActorData inherited(ActorData actor, PrefabLink link) {
        return actor.withLink(link)
                .withComponents(actor.components().stream()
                        .map(each -> each.withOverrides(Overrides.NONE))
                        .toList());
    }

    private void requireStopped(String command) {
        if (session.state() != PlayState.STOPPED) {
            throw new MoltException(
                    "'" + command
                            + "' writes a prefab's file, so it is for the stopped game. Type 'stop'; 'keep' makes a value outlast that.");
        }
    }
}
