package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.PrefabLink;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A selection of one instance actor's overrides, for {@code apply} or {@code revert} to work on.
 *
 * @param values the chosen properties and enabled flags, by component
 * @param scripts the chosen components among those that the actor has added or removed
 */
public record OverrideChoice(
        LiveActor actor, Set<String> attributes, Map<Slot, Overrides> values, Set<String> scripts) {
    /**
     * Chooses one attribute, even if it is not marked as an override, since the game may have changed it during play.
     */
    public static OverrideChoice ofAttribute(LiveActor actor, String attribute) {
        return new OverrideChoice(actor, Set.of(attribute), Map.of(), Set.of());
    }

    public static OverrideChoice ofValues(Slot slot, Overrides chosen) {
        return new OverrideChoice(slot.actor(), Set.of(), Map.of(slot, chosen), Set.of());
    }

    public static OverrideChoice ofScript(LiveActor actor, String script) {
        return new OverrideChoice(actor, Set.of(), Map.of(), Set.of(script));
    }

    /**
     * Selects all overrides of the actor, and of those of its descendants that belong to the same prefab instance. The
     * name and position of the instance's root are left out, as they are meant to differ between instances.
     */
    public static List<OverrideChoice> allUnder(LiveActor top) {
        Set<LiveActor> members = new HashSet<>(LiveInstance.membersAround(top));
        return top.subtree().stream()
                .filter(actor -> members.contains(actor) && !actor.isPlaceholder())
                .map(OverrideChoice::allOf)
                .toList();
    }

    public PrefabLink link() {
        return requireNonNull(actor.link());
    }

    /**
     * Removes the override marks from the chosen attributes, properties and components, without changing any value. A
     * chosen component that the instance had added then counts as coming from the prefab.
     */
    public void unmark() {
        Set<String> otherAttributes = new HashSet<>(link().attributes());
        otherAttributes.removeAll(attributes);
        Set<String> removed = new HashSet<>(link().removed());
        removed.removeAll(scripts);
        actor.setLink(link().withOverrides(otherAttributes, removed));
        values.forEach((slot, chosen) ->
                slot.setOverrides(requireNonNull(slot.overrides()).minus(chosen)));
        scripts.stream().map(actor::slot).filter(Objects::nonNull).forEach(slot -> slot.setOverrides(Overrides.NONE));
    }

    private static OverrideChoice allOf(LiveActor actor) {
        PrefabLink link = requireNonNull(actor.link());
        Set<String> attributes = new HashSet<>(link.attributes());
        attributes.removeAll(link.isRoot() ? PrefabLink.OWN_AT_ROOT : Set.of());
        Map<Slot, Overrides> values = new LinkedHashMap<>();
        Set<String> scripts = new LinkedHashSet<>(link.removed());
        for (Slot slot : actor.slots()) {
            Overrides overrides = slot.overrides();
            if (overrides == null && !slot.isDerived()) {
                scripts.add(slot.scriptName());
            } else if (overrides != null && overrides.any()) {
                values.put(slot, overrides);
            }
        }
        return new OverrideChoice(actor, attributes, values, scripts);
    }
}
