package dev.molt.internal.control.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorChange;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.OverrideMarks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values marked with {@code keep} in one scene, as changes to its data. Each {@code ids} turns a live actor's id into the scene's. */
final class KeptInScene {
    private final Set<KeptPath> marks = new LinkedHashSet<>();
    private final Map<Integer, ActorChange> changes = new LinkedHashMap<>();
    private final LiveWorld world;
    private final EarlierNames renames;
    private final SceneData scene;

    KeptInScene(LiveWorld world, SceneData scene) {
        this.world = world;
        this.scene = scene;
        renames = new EarlierNames(world.context().scripts());
    }

    SceneData scene() {
        return scene;
    }

    List<ActorChange> changes() {
        return changes.values().stream()
                .filter(change -> differ(
                        requireNonNull(change.before()).data(),
                        requireNonNull(change.after()).data()))
                .toList();
    }

    /** Records the marked value as it is now. */
    void mark(LiveActor actor, @Nullable Slot slot, List<String> steps, IntUnaryOperator ids) {
        int id = ids.applyAsInt(actor.id());
        ActorChange earlier = changes.get(id);
        ActorData original = earlier != null
                ? requireNonNull(earlier.before()).data()
                : withDefaults(
                        actorInScene(id)
                                .orElseThrow(() -> new MoltException("'" + actor.name()
                                        + "' is not part of the scene, so it ends with play. Spawn it while stopped.")),
                        world.scenes().capture().actor(actor));
        ActorData base =
                earlier == null ? original : requireNonNull(earlier.after()).data();
        KeptPath mark = slot == null ? new KeptPath(id, null, steps) : markIn(base, slot, steps);
        changes.put(id, change(original, checkedPatch(base, actor, mark, ids)));
        marks.add(mark);
    }

    /** Updates the kept values after a command has edited them. Changes that the scripts make are not kept. */
    void follow(ActorData from, ActorData to, IntUnaryOperator ids) {
        for (KeptPath mark : marks) {
            if (mark.actor() == ids.applyAsInt(to.id())) {
                follow(mark, from, to, ids);
            }
        }
    }

    private void follow(KeptPath mark, ActorData from, ActorData to, IntUnaryOperator ids) {
        ActorChange kept = requireNonNull(changes.get(mark.actor()));
        ActorData base = requireNonNull(kept.after()).data();
        ActorData before = renames.spelledAs(base, from);
        ActorData after = renames.spelledAs(base, to);
        if (mark.existsIn(before)
                && mark.existsIn(after)
                && !mark.patch(base, after).sameAs(mark.patch(base, before))) {
            try {
                ActorData patched =
                        checkedPatch(base, requireNonNull(world.actors().withId(to.id())), mark, ids);
                changes.put(mark.actor(), change(requireNonNull(kept.before()).data(), patched));
            } catch (MoltException refusal) {
                world.log().warn(refusal.getMessage() + " '" + to.name() + "' keeps the value from before this edit.");
            }
        }
    }

    /**
     * Adds the scripts' defaults, which data from a file lacks. Without them, keeping a whole component would count
     * every property as changed.
     */
    private ActorData withDefaults(ActorData stored, ActorData live) {
        StoredNames names = new StoredNames(world.context().scripts());
        return stored.withComponents(stored.components().stream()
                .map(component -> {
                    ComponentData twin = names.componentOf(live, component.script());
                    if (twin == null || !component.defaults().equals(ComponentData.Defaults.UNKNOWN)) {
                        return component;
                    }
                    ComponentData today = names.today(component);
                    ObjectNode values = Json.object()
                            .<ObjectNode>setAll(twin.defaults().values())
                            .setAll(today.values());
                    return new ComponentData(
                            today.script(),
                            today.enabled(),
                            values,
                            today.pinned(),
                            twin.defaults(),
                            today.overrides());
                })
                .toList());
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

    /**
     * Copies the actor's marked value into the scene's data. It refuses a value that refers to something that the
     * scene does not have.
     */
    private ActorData checkedPatch(ActorData base, LiveActor actor, KeptPath mark, IntUnaryOperator ids) {
        StoredNames names = new StoredNames(world.context().scripts());
        ActorData stored = names.withIds(world.scenes().capture().actor(actor), ids);
        ActorData patched = mark.patch(base, renames.spelledAs(base, stored));
        // A reference to what an onCreated made is stored as null, and that null must not be kept as the value.
        ActorData checked = mark.steps().isEmpty()
                ? patched
                : mark.patch(
                        base,
                        renames.spelledAs(
                                base,
                                stored.withComponents(actor.slots().stream()
                                        .map(slot -> names.withIds(
                                                world.scenes().capture().component(slot), ids))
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
        return actorInScene(reference.path("actor").intValue())
                .filter(actor -> !reference.has("script")
                        || renames.componentIn(actor, reference.path("script").asText())
                                .isPresent())
                .isPresent();
    }

    private Optional<ActorData> actorInScene(int id) {
        return scene.actors().stream().filter(actor -> actor.id() == id).findFirst();
    }

    /** The scene with the kept values. In an instance, they are overrides. */
    SceneData applied() {
        return new SceneData(scene.actors().stream()
                .map(actor -> {
                    ActorChange change = changes.get(actor.id());
                    return change == null
                            ? actor
                            : OverrideMarks.marked(
                                    requireNonNull(change.before()).data(),
                                    requireNonNull(change.after()).data());
                })
                .toList());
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
