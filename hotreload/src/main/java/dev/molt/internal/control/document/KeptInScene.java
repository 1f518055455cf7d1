package dev.molt.internal.control.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.ActorChange;
import dev.molt.internal.edit.OverrideMarks;
import dev.molt.internal.reload.rename.NameMigration;
import java.util.ArrayList;
import java.util.HashMap;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values in one scene that the {@code keep} command has marked to be kept when play stops. They are held as changes
 * to the scene's data. In this class's methods, the parameter {@code ids} maps a live actor's id to the id that the
 * actor has in the scene.
 */
final class KeptInScene {
    /** An id that no actor has. Given as the actor to insert after, it puts an added actor at the end of the scene. */
    private static final int AT_THE_END = Integer.MAX_VALUE;

    private final Set<KeptPath> marks = new LinkedHashSet<>();
    private final Map<Integer, ActorChange> changes = new LinkedHashMap<>();
    private final LiveWorld world;
    private final EarlierNames renames;
    /** For each live actor that was added to the scene, its id there. */
    private final Map<Integer, Integer> added = new HashMap<>();

    private SceneData scene;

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
                .map(change -> change.before() == null ? change.map(this::withOverrides) : change)
                .filter(change -> change.before() == null
                        || differ(
                                change.before().data(),
                                requireNonNull(change.after()).data()))
                .toList();
    }

    /**
     * Extends {@code ids}, which maps a live actor's id to its id in the scene's data, so that it also covers the
     * actors that the {@code keep} command has added to the scene.
     */
    IntUnaryOperator withAdded(IntUnaryOperator ids) {
        return id -> added.containsKey(id) ? added.get(id) : ids.applyAsInt(id);
    }

    /**
     * Forgets the live ids of added actors that a jump in time has removed, as other actors may now get those ids.
     * Their kept data stays.
     */
    void afterJump() {
        added.keySet().removeIf(id -> world.actors().withId(id) == null);
    }

    void migrate(NameMigration migration) {
        scene = migration.applyTo(scene);
        changes.replaceAll((id, change) -> migration.applyTo(change));
        List<KeptPath> migrated = marks.stream()
                .map(mark -> mark.migrated(migration, world.context().scripts()))
                .toList();
        marks.clear();
        marks.addAll(migrated);
    }

    /**
     * Records a live value as it is now, to be kept in the scene when play stops. {@code steps} is the value's path in
     * the component. With a null {@code slot} and an empty path, the whole actor and its children are recorded. An
     * actor or component that the scene lacks is added to it. If this throws, nothing is recorded.
     */
    void mark(LiveActor actor, @Nullable Slot slot, List<String> steps, IntUnaryOperator ids) {
        Map<Integer, ActorChange> changesBefore = new LinkedHashMap<>(changes);
        Map<Integer, Integer> addedBefore = new HashMap<>(added);
        List<KeptPath> marksBefore = List.copyOf(marks);
        try {
            boolean isWhole = slot == null && steps.isEmpty();
            boolean isNew = actorInScene(ids.applyAsInt(actor.id())).isEmpty();
            if (isNew && !isWhole && actor.isMadeByScript() && !actor.isMadeBySetUp()) {
                throw new MoltException("'" + actor.name() + "' is not part of the scene, so it ends with play. 'keep #"
                        + actor.id() + "' adds it.");
            } else if (isNew && slot != null && slot.isMadeBySetUp()) {
                throw madeAgain(slot.toString());
            } else if (isWhole || isNew) {
                markWhole(actor, ids);
            } else {
                markValue(actor, slot, steps, ids);
            }
        } catch (MoltException refusal) {
            changes.clear();
            changes.putAll(changesBefore);
            added.clear();
            added.putAll(addedBefore);
            marks.retainAll(marksBefore);
            throw refusal;
        }
    }

    /**
     * Marks the actor, its descendants and their components as kept, with all their values. Descendants and components
     * that set-up code made are skipped. All are added to the scene before any value is copied, because values may
     * refer to them.
     */
    private void markWhole(LiveActor top, IntUnaryOperator ids) {
        List<LiveActor> actors = new ArrayList<>();
        for (LiveActor actor : top.subtree()) {
            if (actor.equals(top) || !actor.isMadeBySetUp() && actors.contains(actor.parent())) {
                actors.add(actor);
                addIfMissing(actor, ids);
            }
        }
        actors.forEach(actor -> ownSlots(actor).forEach(slot -> addIfMissing(slot, ids)));
        for (LiveActor actor : actors) {
            ActorData.ATTRIBUTES.forEach(attribute -> markValue(actor, null, List.of(attribute), ids));
            ownSlots(actor).forEach(slot -> markValue(actor, slot, List.of(), ids));
        }
    }

    private static List<Slot> ownSlots(LiveActor actor) {
        return actor.slots().stream().filter(slot -> !slot.isMadeBySetUp()).toList();
    }

    private void markValue(LiveActor actor, @Nullable Slot slot, List<String> steps, IntUnaryOperator ids) {
        boolean isNew = slot != null && addIfMissing(slot, ids);
        ActorData base = baseOf(actor, ids);
        KeptPath mark =
                slot == null ? new KeptPath(base.id(), null, steps) : markIn(base, slot, isNew ? List.of() : steps);
        update(checkedPatch(base, actor, mark, ids));
        marks.add(mark);
    }

    private void addIfMissing(LiveActor actor, IntUnaryOperator ids) {
        if (actorInScene(ids.applyAsInt(actor.id())).isPresent()) {
            return;
        }
        LiveActor parent = actor.parent();
        if (actor.isMadeBySetUp()) {
            throw madeAgain("'" + actor.name() + "'");
        } else if (parent != null && actorInScene(ids.applyAsInt(parent.id())).isEmpty()) {
            throw new MoltException("'" + actor.name() + "' lies under '" + parent.name()
                    + "', which ends with play. Keep that one, or 'reparent' this one.");
        }
        int highest = IntStream.concat(
                        scene.actors().stream().mapToInt(ActorData::id),
                        changes.keySet().stream().mapToInt(id -> id))
                .max()
                .orElse(0);
        int id = Math.max(actor.id(), highest + 1);
        added.put(actor.id(), id);
        ActorData data = new StoredNames(world.context().scripts())
                .withIds(world.scenes().capture().actor(actor).withComponents(List.of()), ids);
        changes.put(id, new ActorChange(id, null, new ActorChange.ActorState(data, AT_THE_END)));
    }

    /**
     * Adds the component to the scene's data, with no property values, unless it is there. Returns whether it was
     * added.
     */
    private boolean addIfMissing(Slot slot, IntUnaryOperator ids) {
        ActorData base = baseOf(slot.actor(), ids);
        if (renames.componentIn(base, slot.scriptName()).isPresent()) {
            return false;
        } else if (slot.isMadeBySetUp()) {
            throw madeAgain(slot.toString());
        }
        ComponentData empty = world.scenes().capture().component(slot).withValues(Json.object());
        update(base.withComponents(
                Stream.concat(base.components().stream(), Stream.of(empty)).toList()));
        return true;
    }

    private static MoltException madeAgain(String name) {
        return new MoltException(
                name
                        + " is not part of the scene. A map, an onCreated or a start makes it in each play, so keeping it would give two. Edit its prefab or its maker.");
    }

    /** Returns the actor's data in the scene, including the values that the {@code keep} command has marked so far. */
    private ActorData baseOf(LiveActor actor, IntUnaryOperator ids) {
        ActorChange change = changes.computeIfAbsent(ids.applyAsInt(actor.id()), id -> {
            ActorChange.ActorState original = new ActorChange.ActorState(
                    withDefaults(
                            actorInScene(id).orElseThrow(),
                            world.scenes().capture().actor(actor)),
                    -1);
            return new ActorChange(id, original, original);
        });
        return requireNonNull(change.after()).data();
    }

    private void update(ActorData actor) {
        changes.put(
                actor.id(),
                new ActorChange(
                        actor.id(),
                        requireNonNull(changes.get(actor.id())).before(),
                        new ActorChange.ActorState(actor, AT_THE_END)));
    }

    /** Removes an actor that {@code keep} had added to the scene, after a command has destroyed it. */
    void dropIfAdded(int liveId) {
        Integer dropped = added.remove(liveId);
        if (dropped != null) {
            changes.remove(dropped);
            marks.removeIf(mark -> mark.actor() == dropped);
            StoredNames names = new StoredNames(world.context().scripts());
            changes.replaceAll((unused, change) ->
                    change.map(actor -> names.withIds(actor, id -> id == dropped ? -1 : id)));
        }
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
        ActorData base = actorInScene(mark.actor()).orElseThrow();
        ActorData before = renames.withNamesOf(base, from);
        ActorData after = renames.withNamesOf(base, to);
        if (mark.existsIn(before)
                && mark.existsIn(after)
                && !mark.patch(base, after).sameAs(mark.patch(base, before))) {
            try {
                update(checkedPatch(base, requireNonNull(world.actors().withId(to.id())), mark, ids));
            } catch (MoltException refusal) {
                world.log().warn(refusal.getMessage() + " '" + to.name() + "' keeps the value from before this edit.");
            }
        }
    }

    /**
     * Returns {@code stored}, an actor's data from a scene file, with the script's default for each property that the
     * file omits. Without those, {@code keep} on a whole component would count every property as changed.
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
        ComponentData component = renames.componentIn(base, slot.scriptName()).orElseThrow();
        List<String> path = new ArrayList<>(steps);
        if (!path.isEmpty()) {
            path.set(0, renames.keyIn(component, path.get(0)));
        }
        return new KeptPath(base.id(), component.script(), path);
    }

    /**
     * Returns {@code base}, the actor's data in the scene, with the value at the path {@code mark} copied from the live
     * actor. It throws if that value refers to an actor or component that the scene does not have.
     */
    private ActorData checkedPatch(ActorData base, LiveActor actor, KeptPath mark, IntUnaryOperator ids) {
        StoredNames names = new StoredNames(world.context().scripts());
        ActorData stored = names.withIds(world.scenes().capture().actor(actor), ids);
        ActorData patched = mark.patch(base, renames.withNamesOf(base, stored));
        // In "stored", a reference to an actor or component that an onCreated made has become null. Capture the
        // components again with such references intact, so that the check below refuses them instead of keeping null.
        ActorData checked = mark.steps().isEmpty()
                ? patched
                : mark.patch(
                        base,
                        renames.withNamesOf(
                                base,
                                stored.withComponents(actor.slots().stream()
                                        .map(slot -> names.withIds(
                                                world.scenes().capture().component(slot), ids))
                                        .toList())));
        Set<JsonNode> gained = references(checked);
        gained.removeAll(references(base));
        if (!gained.stream().allMatch(this::outlastsPlay)) {
            throw new MoltException(
                    "This value refers to an actor that ends with play, or to such a component, so it cannot be kept. 'keep' that first.");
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
        ActorChange change = changes.get(id);
        return change != null
                ? Optional.of(requireNonNull(change.after()).data())
                : scene.actors().stream().filter(actor -> actor.id() == id).findFirst();
    }

    /**
     * Returns the scene's data with the kept values applied. Kept values of a prefab instance are marked as overrides.
     */
    SceneData applied() {
        Map<Integer, ActorData> actors = new LinkedHashMap<>();
        scene.actors().forEach(actor -> actors.put(actor.id(), actor));
        changes.forEach((id, change) -> {
            ActorData after = requireNonNull(change.after()).data();
            actors.put(
                    id,
                    change.before() == null
                            ? withOverrides(after)
                            : OverrideMarks.marked(change.before().data(), after));
        });
        return new SceneData(List.copyOf(actors.values()));
    }

    /**
     * Returns an actor that {@code keep} has added to the scene, with each difference from its prefab marked as an
     * override. An actor that has no prefab is returned unchanged.
     */
    private ActorData withOverrides(ActorData actor) {
        PrefabLink link = actor.link();
        Prefab.Part part = link == null ? null : link.part();
        if (part == null) {
            return actor;
        }
        ActorData inherited = part.data()
                .withLink(link)
                .withComponents(part.data().components().stream()
                        .map(each -> each.withOverrides(Overrides.NONE))
                        .toList());
        return OverrideMarks.marked(withDefaults(inherited, actor), actor);
    }

    /**
     * Whether two versions of an actor differ in their data, or in which properties are pinned (written to the file
     * even if they equal the script's default). Pinning a value that equals the old default counts as a change, because
     * the script's default may have been edited during play.
     */
    private static boolean differ(ActorData from, ActorData to) {
        return !from.sameAs(to)
                || IntStream.range(0, from.components().size())
                        .anyMatch(i -> !from.components()
                                .get(i)
                                .pinned()
                                .equals(to.components().get(i).pinned()));
    }
}
