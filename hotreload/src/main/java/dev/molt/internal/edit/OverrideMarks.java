package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.livescene.SceneBuilder;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.PrefabLink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns what an edit has changed in an instance into overrides. */
public final class OverrideMarks {
    private OverrideMarks() {}

    /** {@code after}, with each difference from {@code before} marked as an override. */
    public static ActorData marked(ActorData before, ActorData after) {
        PrefabLink link = after.link();
        if (link == null || before.link() == null) {
            return after;
        }
        Set<String> attributes = new HashSet<>(link.attributes());
        attributes.addAll(before.differingAttributes(after));
        Map<String, ComponentData> earlier = new HashMap<>();
        before.components().forEach(component -> earlier.put(component.script(), component));
        List<ComponentData> components = new ArrayList<>();
        for (ComponentData component : after.components()) {
            components.add(marked(earlier.remove(component.script()), component));
        }
        Set<String> removed = new HashSet<>(link.removed());
        earlier.values().stream()
                .filter(component -> component.overrides() != null && link.isResolved())
                .forEach(component -> removed.add(component.script()));
        return after.withComponents(components).withLink(link.withOverrides(attributes, removed));
    }

    /**
     * If an edit has just changed an actor of a prefab instance, marks the changed values as overrides on the live
     * actor. Returns {@code change} with the same marks.
     */
    public static ActorChange mark(ActorRegistry actors, ActorChange change) {
        ActorChange.ActorState before = change.before();
        ActorChange.ActorState after = change.after();
        if (before == null || after == null || after.data().link() == null) {
            return change;
        }
        LiveActor actor = requireNonNull(actors.withId(change.id()));
        ActorData marked = marked(before.data(), after.data());
        actor.setLink(marked.link());
        for (ComponentData component : marked.components()) {
            Slot slot = actor.slot(component.script());
            if (slot != null && component.overrides() != null) {
                SceneBuilder.noteOrigin(slot, component);
            }
        }
        return new ActorChange(change.id(), before, new ActorChange.ActorState(marked, after.predecessor()));
    }

    /** Refuses a change that no override can express. */
    public static void requireStorable(ActorChange change) {
        if (change.before() != null && change.after() != null) {
            ActorData after = change.after().data();
            PrefabLink link = after.link();
            if (link != null
                    && !link.isRoot()
                    && after.parent() != change.before().data().parent()) {
                throw new MoltException("'" + after.name() + "' is part of the prefab '" + link.prefabName()
                        + "', so its parent is fixed here. 'load " + link.prefabName()
                        + "' to move it there, or 'duplicate' it and move the copy.");
            }
        }
    }

    private static ComponentData marked(@Nullable ComponentData before, ComponentData after) {
        Overrides overrides = after.overrides();
        if (before == null || overrides == null) {
            return after;
        }
        Overrides changed = new Overrides(
                        ComponentData.keysOf(after.values()).stream()
                                .filter(key -> !Json.same(
                                        before.values().get(key), after.values().get(key)))
                                .collect(Collectors.toSet()),
                        before.enabled() != after.enabled())
                // If the edit itself has removed a value's override mark, do not mark that value again.
                .minus(Objects.requireNonNullElse(before.overrides(), Overrides.NONE)
                        .minus(overrides));
        // An override stays in the file even where it equals the script's default.
        Set<String> pinned = changed.plus(new Overrides(after.pinned(), false)).keys();
        return new ComponentData(
                after.script(), after.enabled(), after.values(), pinned, after.defaults(), overrides.plus(changed));
    }
}
