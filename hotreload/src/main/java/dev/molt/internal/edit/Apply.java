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
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out what a prefab becomes when it takes over some overrides of one instance. It changes nothing. */
public final class Apply {
    private final LiveWorld world;
    private final StoredNames names;
    private final Map<Integer, Integer> idsInPrefab = new HashMap<>();

    private Apply(LiveWorld world, LiveActor member) {
        this.world = world;
        names = new StoredNames(world.context().scripts());
        for (LiveActor actor : LiveInstance.membersAround(member)) {
            Prefab.Part part = requireNonNull(actor.link()).part();
            if (part != null) {
                idsInPrefab.put(actor.id(), part.data().id());
            }
        }
    }

    /** The choices are of one instance, which is up to date with its prefab. */
    public static SceneData toPrefab(LiveWorld world, List<OverrideChoice> choices) {
        Apply apply = new Apply(world, choices.get(0).actor());
        Map<Integer, ActorData> changed = new HashMap<>();
        for (OverrideChoice choice : choices) {
            ActorData base = requireNonNull(choice.link().part()).data();
            changed.put(base.id(), apply.with(base, choice));
        }
        return new SceneData(requireNonNull(choices.get(0).link().prefab()).scene().actors().stream()
                .map(actor -> changed.getOrDefault(actor.id(), actor))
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
        // In a nested instance, the values become overrides of the outer prefab.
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
        return names.withIds(component, id -> {
            Integer inside = idsInPrefab.get(id);
            if (inside == null) {
                throw new MoltException("A value of " + component.script() + " refers to #" + id
                        + ", which is not part of the prefab, so it cannot be applied. Leave it as an override.");
            }
            return inside;
        });
    }
}
