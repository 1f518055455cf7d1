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
import dev.molt.internal.core.actor.Suspension;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.ParkedParts;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Loads stored values into a live component, through its {@code deserialize}. A value that fits no field is parked: the
 * slot keeps it as JSON, so that the next save does not lose it.
 */
@NotRewound
public final class ComponentLoader {
    private final ActorRegistry actors;
    private final Faults faults;
    private final SceneCapture capture;
    private final ScriptList scripts;
    private final Log log;
    private final Set<String> warned = new HashSet<>();
    private WorldScope scope;

    public ComponentLoader(ActorRegistry actors, Faults faults, SceneCapture capture, ScriptList scripts, Log log) {
        this.actors = actors;
        this.faults = faults;
        this.capture = capture;
        this.scripts = scripts;
        this.log = log;
        scope = lenientScope(actors::withId);
    }

    /**
     * Runs {@code loading}, during which stored actor ids are resolved through {@code byId}. This is needed because the
     * ids in a prefab's file differ from those of the live actors.
     */
    void withIds(IntFunction<@Nullable LiveActor> byId, Runnable loading) {
        WorldScope outer = scope;
        scope = lenientScope(byId);
        try {
            loading.run();
        } finally {
            scope = outer;
        }
    }

    /** Loads the enabled flag and all stored values into the component. */
    void load(Slot slot, ComponentData data) {
        load(slot, data, key -> true);
    }

    /**
     * Loads the enabled flag into the component, and the stored values whose property names pass {@code chosen}. A
     * script that overrides {@code deserialize} gets all the values, regardless of {@code chosen}.
     */
    public void load(Slot slot, ComponentData data, Predicate<String> chosen) {
        slot.setEnabled(data.enabled());
        Pool pool = slot.pool();
        if (pool == null) {
            slot.setParked(data.saved());
            return;
        }
        Script script = pool.script();
        boolean custom = script.overrides(Hook.DESERIALIZE);
        ObjectNode parked = slot.parked();
        if (parked != null) {
            ComponentData.keysOf(parked).stream()
                    .filter(key -> custom || chosen.test(key))
                    .forEach(slot::unpark);
        }
        ObjectNode values = Json.object();
        withTodaysDefaults(data, pool).forEachEntry((key, value) -> {
            if (custom || chosen.test(key)) {
                values.set(key, custom ? value.deepCopy() : value);
            }
        });
        if (values.isEmpty() && !custom) {
            return;
        }
        if (!faults.call(slot, "deserialize", component -> component.deserialize(values))) {
            slot.setParked(data.saved());
        } else if (!custom && !script.overrides(Hook.SERIALIZE)) {
            values.forEachEntry((key, value) -> {
                if (Layout.of(script.type()).property(key) == null) {
                    slot.park(key, value);
                }
            });
        }
        if (data.defaults() != pool.defaults() && !scope.parkedParts().isEmpty()) {
            ComponentData.keysOf(values).stream().filter(data::isImplicit).forEach(key -> dropParkedIn(slot, key));
        }
    }

    /**
     * Returns the default property values of the pool's script. It constructs no component, so the result is empty if
     * the defaults are not cached yet.
     */
    public ObjectNode defaultValues(Pool pool) {
        return Objects.requireNonNullElse(pool.defaults(), ComponentData.Defaults.UNKNOWN)
                .values();
    }

    /**
     * Drops the parked values of the objects inside the property named {@code key}. Call it only if the property had
     * its default value before the reload that parked them. They then came from the field's initializer and not from
     * the user, so saving the scene need not preserve them.
     */
    public void dropParkedIn(Slot slot, String key) {
        Component component = slot.component();
        Attribute property =
                component == null ? null : Layout.of(component.getClass()).property(key);
        if (component != null && property != null) {
            scope.parkedParts().dropIn(property, component, scope);
        }
    }

    /** Loads the slot's parked values into a component that never got them, as when its script was missing. */
    public void loadParked(Slot slot) {
        load(
                slot,
                ComponentData.stored(
                        slot.scriptName(), slot.enabled(), Objects.requireNonNullElse(slot.parked(), Json.object())));
    }

    /**
     * Resumes a component. If it was suspended because {@code deserialize} threw, its stored properties are loaded
     * again.
     */
    public void resume(Slot slot) {
        Suspension why = slot.suspension();
        faults.resume(slot);
        if (why != null && !slot.created() && why.during().equals(Hook.DESERIALIZE.method())) {
            loadParked(slot);
        }
    }

    /**
     * Tries again to load a live component's parked values. It bypasses the script's own {@code deserialize}, which
     * expects all of the values.
     */
    public void retryParked(Slot slot) {
        ObjectNode parked = slot.parked();
        if (parked != null) {
            faults.call(slot, "deserialize", component -> {
                Layout layout = Layout.of(component.getClass());
                List<String> misfits = read(slot, component, parked, Set.of());
                ComponentData.keysOf(parked).stream()
                        .filter(key -> layout.property(key) != null && !misfits.contains(key))
                        .forEach(slot::unpark);
            });
        }
    }

    /**
     * Implements the default {@code deserialize}: sets each property from the data, except those in {@code leftAlone}.
     */
    public void readProperties(Slot slot, Component target, ObjectNode data, Set<String> leftAlone) {
        read(slot, target, data, leftAlone);
    }

    /** Sets the properties from the data, and returns the keys of the values that did not fit and were parked. */
    private List<String> read(Slot slot, Component target, ObjectNode data, Set<String> leftAlone) {
        List<String> misfits = new ArrayList<>();
        Layout layout = Layout.of(target.getClass());
        for (Map.Entry<String, JsonNode> value : data.properties()) {
            Attribute property = layout.property(value.getKey());
            if (property == null
                    || leftAlone.contains(property.name())
                    || !property.name().equals(value.getKey()) && data.has(property.name())) {
                continue;
            }
            try {
                property.read(target, value.getValue(), scope);
            } catch (BadValue problem) {
                misfits.add(value.getKey());
                boolean isNew =
                        slot.parked() == null || !requireNonNull(slot.parked()).has(value.getKey());
                slot.park(value.getKey(), value.getValue());
                slot.noteSubstitute(value.getKey(), capture.properties(target).path(property.name()));
                String message =
                        slot.scriptName() + "." + value.getKey() + problem.path() + ": " + problem.getMessage();
                if (isNew && !(problem instanceof WorldScope.Unavailable) && warned.add(message)) {
                    log.warn(message + " The value is parked until it fits; 'prune' drops it.");
                }
            }
        }
        return misfits;
    }

    /**
     * Whether the JSON array or object contains a null at any depth. The value may then be incomplete, as the null may
     * stand for a reference to a component whose script is missing.
     */
    static boolean holdsGap(JsonNode value) {
        for (JsonNode item : value) {
            if (item.isNull() || holdsGap(item)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the stored values, updated for edited field initializers. For example, if {@code speed = 5} has become
     * {@code speed = 8}, a stored 5 becomes 8, unless the scene's file lists {@code speed} explicitly.
     */
    private ObjectNode withTodaysDefaults(ComponentData data, Pool pool) {
        if (data.defaults() == ComponentData.Defaults.UNKNOWN || data.defaults() == pool.defaults()) {
            return data.values();
        }
        ComponentData.Defaults today = capture.defaults(pool);
        ObjectNode values = Json.object().setAll(data.values());
        data.defaults().initializers().forEach((key, initializer) -> {
            if (data.isImplicit(key) && !initializer.equals(today.initializers().get(key))) {
                values.remove(key);
                Attribute property = Layout.of(pool.script().type()).property(key);
                if (property != null && today.values().has(property.name())) {
                    values.set(key, today.values().get(property.name()));
                }
            }
        });
        return values;
    }

    private WorldScope lenientScope(IntFunction<@Nullable LiveActor> byId) {
        return new WorldScope(actors, scripts, byId) {
            @Override
            public ParkedParts parkedParts() {
                return capture.scope().parkedParts();
            }
        };
    }
}
