package dev.molt.internal.core.livescene;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.ParkedParts;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns live actors into plain data, through their components' {@code serialize}. */
@NotRewound
public final class SceneCapture {
    private final ActorRegistry actors;
    private final Faults faults;
    private final ScriptList scripts;
    private final Log log;
    private final Set<String> warned = new HashSet<>();
    private final WorldScope scope;

    /**
     * While true, a reference to something that scenes do not store, such as an actor that an {@code onCreated}
     * spawned, is written as null.
     */
    private boolean storing;

    public SceneCapture(ActorRegistry actors, Faults faults, ScriptList scripts, Log log) {
        this.actors = actors;
        this.faults = faults;
        this.scripts = scripts;
        this.log = log;
        scope = new WorldScope(actors, scripts, actors::withId) {
            @Override
            protected @Nullable JsonNode referenceTo(Object target) {
                Slot slot = target instanceof Component component ? Slot.of(component) : null;
                boolean derived = slot != null
                        ? slot.isDerived() || slot.actor().isDerived()
                        : target instanceof LiveActor actor && actor.isDerived();
                return storing && derived ? null : super.referenceTo(target);
            }
        };
    }

    /**
     * Returns the {@link WorldScope} that converts references to actors and components to and from JSON, using the ids
     * that the actors have in this world.
     */
    public WorldScope scope() {
        return scope;
    }

    /**
     * Returns a scope that converts references to and from JSON as {@link #scope()} does, and also validates each one
     * that it reads. It passes the referenced actor, or the referenced component's slot, to {@code check}, which may
     * throw to refuse it.
     */
    public WorldScope scopeChecking(Consumer<Object> check) {
        return new WorldScope(actors, scripts, actors::withId) {
            @Override
            public ParkedParts parkedParts() {
                return scope.parkedParts();
            }

            @Override
            protected Object resolve(JsonNode json, Class<?> type) {
                Object target = super.resolve(json, type);
                check.accept(target instanceof Component component ? requireNonNull(Slot.of(component)) : target);
                return target;
            }
        };
    }

    public SceneData scene() {
        return new SceneData(actors.list().stream()
                .filter(actor -> !actor.isDerived())
                .map(this::actor)
                .toList());
    }

    public ActorData actor(LiveActor actor) {
        LiveActor parent = actor.parent();
        PrefabLink link = actor.link();
        storing = true;
        try {
            return new ActorData(
                    actor.id(),
                    actor.name(),
                    parent == null || parent.isDerived() ? ActorData.NO_PARENT : parent.id(),
                    actor.placement(),
                    actor.slots().stream()
                            .filter(slot -> !slot.isDerived())
                            .map(this::component)
                            .toList(),
                    link != null && link.isPlaced() ? new StoredNames(scripts).today(link) : null);
        } finally {
            storing = false;
        }
    }

    /**
     * Returns the slot's component as plain data, including its parked values. If the script's own {@code serialize}
     * throws, the property fields are read directly instead.
     */
    public ComponentData component(Slot slot) {
        Pool pool = slot.pool();
        ObjectNode values = pool == null ? Json.object() : serialize(slot, pool.script());
        ComponentData.Defaults defaults = pool == null ? ComponentData.Defaults.UNKNOWN : defaults(pool);
        Set<String> pinned = slot.pinned();
        ObjectNode parked = slot.parked();
        if (parked != null) {
            pinned = new HashSet<>(pinned);
            for (Map.Entry<String, JsonNode> value : parked.properties()) {
                // A parked value is a stored one that could not be loaded into its field. Write it in place of the
                // field's value, unless the field seems to have been assigned since, in which case the newer value
                // wins.
                JsonNode live = values.get(value.getKey());
                if (live == null
                        || live.isNull()
                        || Json.same(live, defaults.values().get(value.getKey()))
                        || Json.same(live, slot.substitute(value.getKey()))
                        || ComponentLoader.holdsGap(live)) {
                    values.set(value.getKey(), value.getValue());
                    pinned.add(value.getKey());
                }
            }
        }
        return new ComponentData(slot.scriptName(), slot.enabled(), values, pinned, defaults, slot.overrides());
    }

    /**
     * Reads a script's default values from a newly constructed instance, which saves constructing one just for that.
     */
    public void noteDefaults(Pool pool, Component fresh) {
        if (pool.defaults() == null) {
            Map<String, String> initializers = new HashMap<>();
            Layout.of(fresh.getClass())
                    .properties()
                    .forEach((name, property) -> initializers.put(name, scripts.initializerOf(property.field())));
            pool.setDefaults(new ComponentData.Defaults(properties(fresh), initializers));
        }
    }

    /** Returns the script's default values. If they are not cached yet, it constructs a component to read them. */
    public ComponentData.Defaults defaults(Pool pool) {
        if (pool.defaults() == null) {
            try {
                noteDefaults(pool, faults.guarded(pool.script()::create));
            } catch (Throwable cannotBeMade) {
                pool.setDefaults(ComponentData.Defaults.UNKNOWN);
            }
        }
        return requireNonNull(pool.defaults());
    }

    private ObjectNode serialize(Slot slot, Script script) {
        if (script.overrides(Hook.SERIALIZE)) {
            List<ObjectNode> result = new ArrayList<>();
            faults.call(
                    slot,
                    "serialize",
                    component -> result.add(requireNonNull(component.serialize(), "serialize() returned null")
                            .deepCopy()));
            if (!result.isEmpty()) {
                return result.get(0);
            }
        }
        return properties(requireNonNull(slot.component()), problem -> {
            if (warned.add(script.name() + problem)) {
                log.warn(slot + problem);
            }
        });
    }

    /**
     * Returns the property values that a scene file would store for this component. It does not call the script's
     * {@code serialize}.
     */
    public ObjectNode savedProperties(Slot slot) {
        Pool pool = requireNonNull(slot.pool());
        return new ComponentData(
                        slot.scriptName(),
                        true,
                        properties(requireNonNull(slot.component())),
                        slot.pinned(),
                        Objects.requireNonNullElse(pool.defaults(), ComponentData.Defaults.UNKNOWN),
                        null)
                .saved();
    }

    /**
     * Returns the component's properties as JSON, bypassing its own {@code serialize}. One that cannot be written is
     * left out.
     */
    public ObjectNode properties(Component component) {
        return properties(component, problem -> {});
    }

    private ObjectNode properties(Component component, Consumer<String> problems) {
        ObjectNode values = Json.object();
        for (Attribute property : Layout.of(component.getClass()).properties().values()) {
            try {
                values.set(property.name(), property.write(component, scope));
            } catch (RuntimeException problem) {
                problems.accept("." + property.name() + " is left out: " + problem.getMessage());
            }
        }
        return values;
    }
}
