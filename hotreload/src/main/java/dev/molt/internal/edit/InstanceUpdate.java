package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Updates the live prefab instances to the newest versions of their prefabs. */
public final class InstanceUpdate {
    private final LiveWorld world;
    private final boolean playing;
    private final StoredNames names;
    private final Map<String, Optional<Prefab>> newest = new HashMap<>();
    private final Map<List<Prefab>, PrefabChange> changes = new HashMap<>();

    /** The actors of each outdated instance, by the id of its root. */
    private final Map<Integer, List<LiveActor>> instances = new LinkedHashMap<>();

    /** Finds the outdated instances, and changes nothing yet. */
    public InstanceUpdate(LiveWorld world, boolean playing) {
        this.world = world;
        this.playing = playing;
        names = new StoredNames(world.context().scripts());
        List<LiveActor> linked =
                world.actors().list().stream().filter(this::follows).toList();
        linked.stream()
                .filter(this::isBehind)
                .forEach(actor -> instances.put(linkOf(actor).root(), new ArrayList<>()));
        for (LiveActor actor : instances.isEmpty() ? List.<LiveActor>of() : linked) {
            List<LiveActor> members = instances.get(linkOf(actor).root());
            if (members != null) {
                members.add(actor);
            }
        }
    }

    public boolean isDue() {
        return !instances.isEmpty();
    }

    /**
     * Whether updating the prefab instances changes only values, and does not add, remove or reparent any actor or
     * component. If it is false and the game is stopped, the caller should rebuild the world from its scene instead.
     */
    public boolean changesOnlyValues() {
        return instances.values().stream()
                        .flatMap(List::stream)
                        .filter(this::isBehind)
                        .allMatch(actor -> !actor.isPlaceholder() && changeOf(actor) != null)
                && changes.values().stream().allMatch(PrefabChange::keepsShape);
    }

    public void run() {
        List<LiveInstance> updated = new ArrayList<>();
        Runnable restoreMapValues = MapObjectUpdates.holdValues(world);
        world.lifecycle().deferringRemovals(() -> instances.values().forEach(members -> updated.add(update(members))));
        updated.forEach(LiveInstance::loadValues);
        restoreMapValues.run();
        updated.forEach(LiveInstance::finish);
        if (EditNotices.hasListeners(world)) {
            updated.forEach(LiveInstance::notifyListeners);
        }
    }

    /**
     * Whether the actor is updated when its prefab changes. While the game is stopped, that excludes an instance which
     * a script has created, for example from an inspector button, because the scene saves such an instance as plain
     * actors.
     */
    private boolean follows(LiveActor actor) {
        PrefabLink link = actor.link();
        return link != null && (playing ? link.isResolved() : link.isPlaced() || actor.isDerived());
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isBehind(LiveActor actor) {
        Prefab next = newestFor(actor);
        return next != null && next != linkOf(actor).prefab();
    }

    private @Nullable Prefab newestFor(LiveActor actor) {
        return newest.computeIfAbsent(
                        linkOf(actor).prefabName(),
                        name -> Optional.ofNullable(world.scenes().prefabs().newest(name)))
                .orElse(null);
    }

    private PrefabChange changeBetweenVersions(LiveActor actor) {
        return changes.computeIfAbsent(
                List.of(requireNonNull(linkOf(actor).prefab()), requireNonNull(newestFor(actor))),
                versions -> new PrefabChange(versions.get(0), versions.get(1), names));
    }

    private PrefabChange.@Nullable OfPart changeOf(LiveActor actor) {
        return changeBetweenVersions(actor).of(requireNonNull(linkOf(actor).part()));
    }

    private LiveInstance update(List<LiveActor> members) {
        List<LiveActor> behind = members.stream().filter(this::isBehind).toList();
        Prefab next = requireNonNull(newestFor(behind.get(0)));
        Set<Prefab.Part> added = changeBetweenVersions(behind.get(0)).added();
        PartUpdate parts = new PartUpdate(world, new LiveInstance(world, names, members));
        List<LiveActor> gone = new ArrayList<>();
        for (LiveActor actor : behind) {
            PrefabChange.OfPart change = changeOf(actor);
            if (change == null) {
                gone.add(actor);
            } else {
                parts.plan(actor, requireNonNull(linkOf(actor).part()).data(), change, ownOf(linkOf(actor)));
                actor.setLink(names.today(linkOf(actor)).to(next, change.next()));
            }
        }
        LiveInstance after = new LiveInstance(
                world,
                names,
                members.stream().filter(actor -> !gone.contains(actor)).toList());
        after.addParts(added, linkOf(behind.get(0)), next);
        parts.applyTo(after);
        gone.forEach(LiveActor::destroy);
        return after;
    }

    private PartUpdate.Own ownOf(PrefabLink link) {
        return new PartUpdate.Own(
                link.attributes(),
                link.isRoot(),
                slot -> link.isPlaced() ? slot.overrides() : Overrides.NONE,
                playing || !link.isPlaced());
    }

    private static PrefabLink linkOf(LiveActor actor) {
        return requireNonNull(actor.link());
    }
}
