package dev.molt.internal.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what the change of one actor in a file means for the live actor that was made from it. */
final class PartUpdate {
    /**
     * The live actor's own values, which a change of the file must not overwrite.
     *
     * @param overrides gives a component's overrides, or null if the component does not come from the file
     * @param mayHaveChanged whether scripts may have changed other values too. If so, a value is updated only where it
     *     still equals the old file's
     */
    record Own(
            Set<String> attributes,
            boolean parent,
            Function<Slot, @Nullable Overrides> overrides,
            boolean mayHaveChanged) {}

    private final LiveWorld world;
    private final LiveInstance before;
    private final List<Consumer<LiveInstance>> steps = new ArrayList<>();

    /** {@code before} finds the live actors by the ids that they have in the file's old version. */
    PartUpdate(LiveWorld world, LiveInstance before) {
        this.world = world;
        this.before = before;
    }

    /**
     * Begins to apply one actor's change in the file to the live actor. Attributes such as the position are set at
     * once. The new parent and the changes to components are queued for {@link #applyTo}.
     */
    void plan(LiveActor actor, ActorData old, PrefabChange.OfPart change, Own own) {
        if (!change.attributes().isEmpty()) {
            Set<String> attributes = new HashSet<>(change.attributes());
            attributes.removeAll(own.attributes);
            if (own.mayHaveChanged) {
                attributes.removeAll(LiveInstance.attributesOf(actor).differingAttributes(old));
            }
            LiveInstance.takeAttributes(actor, change.next().data(), attributes);
        }
        if (change.hasNewParent() && !own.parent && Objects.equals(actor.parent(), before.actorFor(old.parent()))) {
            // Actors are detached first, or a parent and child that swap places would briefly form a cycle.
            actor.setParent(null);
            steps.add(
                    after -> actor.setParent(after.actorFor(change.next().data().parent())));
        }
        for (PrefabChange.OfComponent component : change.components()) {
            Slot slot = before.slotOf(actor, component.script());
            ComponentData was = component.before();
            ComponentData now = component.after();
            Overrides overrides = slot == null ? null : own.overrides.apply(slot);
            if (was == null && now != null && slot == null) {
                steps.add(after -> after.addComponent(actor, now));
            } else if (slot != null && overrides != null && now == null && !overrides.any()) {
                steps.add(after -> world.lifecycle().remove(slot));
            } else if (slot != null && overrides != null && was != null && now != null) {
                Overrides open = component.changed().minus(overrides);
                Overrides chosen = own.mayHaveChanged ? stillAsBefore(slot, before.inWorld(was), open) : open;
                steps.add(after -> after.reset(slot, now, chosen));
            }
        }
    }

    /**
     * Runs the steps that {@link #plan} has queued. {@code after} finds the live actors by the ids that they have in
     * the file's new version.
     */
    void applyTo(LiveInstance after) {
        steps.forEach(step -> step.accept(after));
    }

    private Overrides stillAsBefore(Slot slot, ComponentData old, Overrides candidates) {
        ComponentData live = world.scenes().capture().component(slot);
        return new Overrides(
                candidates.keys().stream()
                        .filter(key -> holds(slot, live, key, old.values().get(key)))
                        .collect(Collectors.toSet()),
                candidates.enabled() && slot.enabled() == old.enabled());
    }

    private boolean holds(Slot slot, ComponentData live, String key, @Nullable JsonNode stored) {
        JsonNode present = live.values().get(key);
        JsonNode usual = live.defaults().values().get(key);
        Script script = slot.script();
        Attribute property = script == null ? null : Layout.of(script.type()).property(key);
        if (stored == null) {
            return usual == null || Json.same(present, usual);
        } else if (Json.same(present, stored) || property == null || usual == null) {
            return Json.same(present, stored);
        }
        // The file may write the same value differently, such as 3.0 for 3, or give only some fields of an object.
        ValueType type = property.type();
        Scope scope = world.scope();
        try {
            return Json.same(
                    present,
                    world.faults()
                            .guarded(() -> type.write(type.read(stored, type.read(usual, null, scope), scope), scope)));
        } catch (Throwable unreadable) {
            return false;
        }
    }
}
