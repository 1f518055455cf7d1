package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ChildKey;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.Prefab;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The differences between two versions of a prefab, for each of its actors (its <em>parts</em>). They are computed
 * once, and applied to all instances.
 */
final class PrefabChange {
    /**
     * How one component differs between the versions. Its script and properties have their current names.
     *
     * @param before null if the component was added
     * @param after null if it was removed
     */
    record OfComponent(
            @Nullable ComponentData before, @Nullable ComponentData after, Overrides changed) {
        String script() {
            return requireNonNull(after != null ? after : before).script();
        }
    }

    record OfPart(Prefab.Part next, Set<String> attributes, boolean hasNewParent, List<OfComponent> components) {}

    private final Prefab old;
    private final Prefab next;
    private final StoredNames names;
    private final Map<ChildKey, Prefab.Part> matches;
    private final Map<Prefab.Part, OfPart> changes = new HashMap<>();
    private final Set<Prefab.Part> added;

    PrefabChange(Prefab old, Prefab next, StoredNames names) {
        this.old = old;
        this.next = next;
        this.names = names;
        Map<ChildKey, ActorData> earlier = new LinkedHashMap<>();
        old.parts().forEach(part -> earlier.put(part.key(), part.data()));
        matches = next.match(earlier.keySet(), (key, part) -> likeness(requireNonNull(earlier.get(key)), part.data()));
        added = new LinkedHashSet<>(next.parts());
        for (Prefab.Part part : old.parts()) {
            Prefab.Part successor = matches.get(part.key());
            if (successor != null && !successor.isMissing() && !part.isMissing()) {
                changes.put(part, compare(part.data(), successor));
                added.remove(successor);
            }
        }
        added.removeIf(Prefab.Part::isMissing);
    }

    /** Returns how an actor of the prefab's old version has changed, or null if the new version lacks it. */
    @Nullable
    OfPart of(Prefab.Part part) {
        return changes.get(part);
    }

    /** Returns the actors that only the prefab's new version has, in the scene's order. */
    Set<Prefab.Part> added() {
        return added;
    }

    /**
     * Whether both versions of the prefab have the same actors and components, with each actor under the same parent.
     */
    boolean keepsShape() {
        return changes.size() == old.parts().size()
                && changes.size() == next.parts().size()
                && changes.values().stream()
                        .allMatch(part -> !part.hasNewParent
                                && part.components.stream()
                                        .allMatch(each -> each.before != null && each.after != null));
    }

    /** Counts what two actors have in common, apart from their names and ids. */
    private int likeness(ActorData one, ActorData other) {
        int likeness = one.placement().equals(other.placement()) ? 1 : 0;
        for (ComponentData component : one.components()) {
            ComponentData twin = names.componentOf(other, component.script());
            likeness += twin == null ? 0 : Json.same(twin.values(), component.values()) ? 3 : 2;
        }
        return likeness;
    }

    private OfPart compare(ActorData before, Prefab.Part successor) {
        ActorData after = successor.data();
        List<OfComponent> components = new ArrayList<>();
        for (ComponentData component : before.components()) {
            if (names.componentOf(after, component.script()) == null) {
                components.add(new OfComponent(names.today(component), null, Overrides.NONE));
            }
        }
        for (ComponentData component : after.components()) {
            ComponentData earlier = names.componentOf(before, component.script());
            OfComponent change = earlier == null
                    ? new OfComponent(null, names.today(component), Overrides.NONE)
                    : compare(names.today(earlier), names.today(component));
            if (earlier == null || change.changed.any()) {
                components.add(change);
            }
        }
        return new OfPart(
                successor, before.differingAttributes(after), idInNext(before.parent()) != after.parent(), components);
    }

    private OfComponent compare(ComponentData before, ComponentData after) {
        ObjectNode earlier = names.withIds(before, this::idInNext).values();
        Set<String> keys = Stream.concat(
                        ComponentData.keysOf(earlier).stream(), ComponentData.keysOf(after.values()).stream())
                .filter(key -> !Json.same(earlier.get(key), after.values().get(key)))
                .collect(Collectors.toSet());
        return new OfComponent(before, after, new Overrides(keys, before.enabled() != after.enabled()));
    }

    private int idInNext(int id) {
        Prefab.Part part = old.withId(id);
        Prefab.Part successor = part == null ? null : matches.get(part.key());
        return successor == null ? -1 : successor.data().id();
    }
}
