package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Computes a prefab's new content for the {@code apply} command, which moves one instance's overrides and its added and
 * destroyed children into the prefab. This class itself changes neither the world nor the file.
 */
public final class Apply {
    private final LiveWorld world;
    private final StoredNames names;
    private final Map<Integer, Integer> idsInPrefab = new HashMap<>();

    private final Prefab prefab;
    private final List<ActorData> added = new ArrayList<>();
    /** The prefab's ids of the children that the instance has destroyed. */
    private final Set<Integer> destroyed = new HashSet<>();

    /** {@code member} is any actor of the instance, which must be up to date with its prefab. */
    public Apply(LiveWorld world, LiveActor member) {
        this.world = world;
        prefab = requireNonNull(requireNonNull(member.link()).prefab());
        names = new StoredNames(world.context().scripts());
        for (LiveActor actor : LiveInstance.membersAround(member)) {
            Prefab.Part part = requireNonNull(actor.link()).part();
            if (part != null) {
                idsInPrefab.put(actor.id(), part.data().id());
            }
        }
    }

    /**
     * Includes in the prefab's new content the children that the instance has added or destroyed under {@code top}. The
     * added ones get ids above {@code usedId}.
     */
    public void takeChildrenOf(LiveActor top, int usedId) {
        PrefabLink link = requireNonNull(top.link());
        destroyed.addAll(
                prefab.scene().subtree(requireNonNull(link.part()).data().id()));
        destroyed.removeAll(new HashSet<>(idsInPrefab.values()));
        int lastId = Math.max(
                usedId,
                prefab.scene().actors().stream().mapToInt(ActorData::id).max().orElse(0));
        for (LiveActor actor : top.subtree()) {
            LiveActor parent = actor.parent();
            if (actor.isDerived()
                    || idsInPrefab.containsKey(actor.id())
                    || parent == null
                    || !idsInPrefab.containsKey(parent.id())) {
                continue;
            } else if (actor.isPlaceholder()) {
                throw new MoltException(
                        "'" + actor.name()
                                + "' stands in for a missing part of a prefab, so it cannot be applied. Bring that back, or 'destroy' it.");
            }
            idsInPrefab.put(actor.id(), ++lastId);
            added.add(world.scenes().capture().actor(actor));
        }
    }

    public boolean changesChildren() {
        return !added.isEmpty() || !destroyed.isEmpty();
    }

    /** Maps the id of each live actor that is, or will be, part of the instance to its id in {@link #toPrefab}. */
    public Map<Integer, Integer> idsInPrefab() {
        return Collections.unmodifiableMap(idsInPrefab);
    }

    public SceneData toPrefab(List<OverrideChoice> choices) {
        Map<Integer, ActorData> changed = new HashMap<>();
        for (OverrideChoice choice : choices) {
            ActorData base = requireNonNull(choice.link().part()).data();
            changed.put(base.id(), with(base, choice));
        }
        return new SceneData(Stream.concat(
                        prefab.scene().actors().stream()
                                .filter(actor -> !destroyed.contains(actor.id()))
                                .map(actor -> changed.getOrDefault(actor.id(), actor))
                                .map(actor -> names.withIds(actor, id -> destroyed.contains(id) ? -1 : id)),
                        added.stream()
                                .map(actor -> names.withIds(actor, id -> idInPrefab(id, "'" + actor.name() + "'"))))
                .toList());
    }

    private ActorData with(ActorData stored, OverrideChoice choice) {
        ActorData base = stored.withComponents(
                stored.components().stream().map(names::today).toList());
        ActorData live = world.scenes().capture().actor(choice.actor());
        List<ComponentData> components = new ArrayList<>(base.components());
        choice.values()
                .forEach((slot, chosen) ->
                        components.replaceAll(each -> names.isSameScript(each.script(), slot.scriptName())
                                ? with(each, requireNonNull(names.componentOf(live, slot.scriptName())), chosen)
                                : each));
        for (String script : choice.scripts()) {
            components.removeIf(each -> names.isSameScript(each.script(), script));
            ComponentData added = names.componentOf(live, script);
            if (added != null) {
                components.add(inPrefab(ComponentData.stored(added.script(), added.enabled(), added.saved())));
            }
        }
        // If the actor comes from another prefab that is nested in this one, store the applied values as overrides in
        // this prefab's file. The nested prefab's file does not change.
        return OverrideMarks.marked(
                base, base.withAttributes(live, choice.attributes()).withComponents(components));
    }

    private ComponentData with(ComponentData base, ComponentData live, Overrides chosen) {
        ObjectNode taken = Json.object().<ObjectNode>setAll(live.values()).retain(chosen.keys());
        ObjectNode values = Json.object()
                .<ObjectNode>setAll(base.values())
                .setAll(inPrefab(live.withValues(taken)).values());
        return ComponentData.stored(base.script(), (chosen.enabled() ? live : base).enabled(), values)
                .withOverrides(base.overrides());
    }

    private ComponentData inPrefab(ComponentData component) {
        return names.withIds(component, id -> idInPrefab(id, component.script()));
    }

    private int idInPrefab(int id, String referrer) {
        Integer inside = idsInPrefab.get(id);
        if (inside == null) {
            throw new MoltException("A value of " + referrer + " refers to #" + id
                    + ", which is not part of the prefab, so it cannot be applied. Leave it as an override.");
        }
        return inside;
    }
}
