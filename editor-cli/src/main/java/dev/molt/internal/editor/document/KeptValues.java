package dev.molt.internal.editor.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.scene.ActorChange;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values marked with {@code keep}, as changes to the scene that stop will rebuild. */
final class KeptValues {
    private final Set<KeptPath> marks = new LinkedHashSet<>();
    private final Map<Integer, ActorChange> changes = new LinkedHashMap<>();

    private final LiveWorld world;
    private final Renames renames;
    private SceneData atPlay = SceneData.EMPTY;

    KeptValues(LiveWorld world) {
        this.world = world;
        renames = new Renames(world.scripts());
    }

    List<ActorChange> changes() {
        return changes.values().stream()
                .filter(change -> differ(
                        requireNonNull(change.before()).data(),
                        requireNonNull(change.after()).data()))
                .toList();
    }

    /** Records the marked value as it is now. */
    void mark(SceneData scene, LiveActor actor, @Nullable Slot slot, List<String> steps) {
        atPlay = scene;
        ActorData original = actorAtPlay(actor.id())
                .orElseThrow(() -> new MoltException("'" + actor.name()
                        + "' is not part of the scene, so it ends with play. Spawn it while stopped."));
        ActorChange earlier = changes.get(actor.id());
        ActorData base =
                earlier == null ? original : requireNonNull(earlier.after()).data();
        KeptPath mark = slot == null ? new KeptPath(actor.id(), null, steps) : markIn(base, slot, steps);
        changes.put(actor.id(), change(original, checkedPatch(base, actor, mark)));
        marks.add(mark);
    }

    /** A later edit of a marked value is kept too. What the game itself does to it is not. */
    void follow(List<ActorChange> edits) {
        for (ActorChange edit : edits) {
            for (KeptPath mark : marks) {
                if (mark.actor() == edit.id() && edit.before() != null && edit.after() != null) {
                    follow(mark, edit.before().data(), edit.after().data());
                }
            }
        }
    }

    private void follow(KeptPath mark, ActorData from, ActorData to) {
        ActorChange kept = requireNonNull(changes.get(mark.actor()));
        ActorData base = requireNonNull(kept.after()).data();
        ActorData before = renames.spelledAs(base, from);
        ActorData after = renames.spelledAs(base, to);
        if (mark.existsIn(before)
                && mark.existsIn(after)
                && !mark.patch(base, after).sameAs(mark.patch(base, before))) {
            try {
                ActorData patched =
                        checkedPatch(base, requireNonNull(world.actors().withId(mark.actor())), mark);
                changes.put(mark.actor(), change(requireNonNull(kept.before()).data(), patched));
            } catch (MoltException refusal) {
                world.log().warn(refusal.getMessage() + " '" + to.name() + "' keeps the value from before this edit.");
            }
        }
    }

    private KeptPath markIn(ActorData base, Slot slot, List<String> steps) {
        ComponentData component = renames.componentIn(base, slot.scriptName())
                .orElseThrow(() -> new MoltException(slot.scriptName() + " is not part of the scene on '"
                        + slot.actor().name() + "', so it ends with play. Attach it while stopped."));
        List<String> path = new ArrayList<>(steps);
        if (!path.isEmpty()) {
            path.set(0, renames.keyIn(component, path.get(0)));
        }
        return new KeptPath(base.id(), component.script(), path);
    }

    /** The base with the actor's marked value, unless that refers to something that the scene does not have. */
    private ActorData checkedPatch(ActorData base, LiveActor actor, KeptPath mark) {
        ActorData stored = world.capture().actor(actor);
        ActorData patched = mark.patch(base, renames.spelledAs(base, stored));
        // A reference to what an onCreated made is stored as null, and that null must not be kept as the value.
        ActorData checked = mark.steps().isEmpty()
                ? patched
                : mark.patch(
                        base,
                        renames.spelledAs(
                                base,
                                stored.withComponents(actor.slots().stream()
                                        .map(world.capture()::component)
                                        .toList())));
        Set<JsonNode> added = references(checked);
        added.removeAll(references(base));
        if (!added.stream().allMatch(this::outlastsPlay)) {
            throw new MoltException(
                    "This value refers to an actor that ends with play, or to such a component, so it cannot be kept.");
        }
        return patched;
    }

    private static Set<JsonNode> references(ActorData actor) {
        return actor.components().stream()
                .flatMap(component -> component.values().findParents("actor").stream())
                .filter(value -> value.path("actor").isInt())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private boolean outlastsPlay(JsonNode reference) {
        return actorAtPlay(reference.path("actor").intValue())
                .filter(actor -> !reference.has("script")
                        || renames.componentIn(actor, reference.path("script").asText())
                                .isPresent())
                .isPresent();
    }

    private Optional<ActorData> actorAtPlay(int id) {
        return atPlay.actors().stream().filter(actor -> actor.id() == id).findFirst();
    }

    SceneData applyTo(SceneData scene) {
        return new SceneData(scene.actors().stream()
                .map(actor -> changes.containsKey(actor.id())
                        ? requireNonNull(changes.get(actor.id()).after()).data()
                        : actor)
                .toList());
    }

    void clear() {
        atPlay = SceneData.EMPTY;
        marks.clear();
        changes.clear();
    }

    private static ActorChange change(ActorData from, ActorData to) {
        return new ActorChange(from.id(), new ActorChange.ActorState(from, -1), new ActorChange.ActorState(to, -1));
    }

    /** A kept value that equals the old default is still a change, as the default may be edited during play. */
    private static boolean differ(ActorData from, ActorData to) {
        return !from.sameAs(to)
                || IntStream.range(0, from.components().size())
                        .anyMatch(i -> !from.components()
                                .get(i)
                                .pinned()
                                .equals(to.components().get(i).pinned()));
    }
}
