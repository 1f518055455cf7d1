package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.script.Script;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A component's identity, and its place on an actor. The slot stays the same when a reload replaces the component's
 * instance. If the script is deleted, the slot keeps the component's data until the script returns.
 */
@Rewound
public final class Slot {
    static final Comparator<Slot> OLDEST_FIRST = Comparator.comparingLong(slot -> slot.order);

    private static final VarHandle LINK = findLink();

    /** Fields that few components need, kept apart so that a slot stays small. */
    private static final class Extras {
        String missingScript = "";
        Set<String> pinned = Set.of();

        @Nullable
        Overrides overrides;

        @Nullable
        ObjectNode parked;

        /**
         * By property name, the value that a field kept because its stored value did not fit its type, as when the
         * scene has 2.5 for an {@code int}. See {@link Slot#substitute}.
         */
        Map<String, JsonNode> substitutes = Map.of();

        @Nullable
        Suspension suspension;

        @Nullable
        Set<String> carried;

        @Nullable
        SetUpWork work;

        @Nullable
        PrefabPlacer placer;
    }

    private final LiveActor actor;

    /**
     * If another component's {@code onCreated} or {@code start} added this component, this is the record of all that
     * the other component's set-up code created. Otherwise it is null.
     */
    @Nullable
    SetUpWork maker;

    @NotCompared
    private @Nullable Extras extras;

    private boolean enabled = true;

    @Nullable
    Pool pool;

    /**
     * Holds the component after its removal from the pool, so that {@code onStopped} and {@code onDestroyed} can still
     * be called.
     */
    @Nullable
    Component departed;

    @Nullable
    Slot nextOnActor;

    int index;
    long order;
    boolean created;
    boolean started;
    boolean removed;

    /**
     * Whether {@code start} had already run when a rerun of the component's set-up code scheduled it again. The
     * component then gets {@code onStopped} even if it is removed before the second {@code start}.
     */
    boolean startedBefore;

    /**
     * Whether an {@code onCreated} added this component. If so, scenes do not store it, as the hook adds it again at
     * each load.
     */
    boolean derived;

    /** Whether the slot is in {@link Lifecycle}'s queue of components that wait for {@code start}. */
    boolean waiting;

    Slot(LiveActor actor) {
        this.actor = actor;
    }

    /** Returns the component's slot, or null if the component was never attached to an actor. */
    public static @Nullable Slot of(Component component) {
        return (Slot) LINK.get(component);
    }

    /** Points the component at this slot, so that its {@code actor()} and {@code world()} work. */
    public void adopt(Component component) {
        LINK.set(component, this);
    }

    public LiveActor actor() {
        return actor;
    }

    /** Returns the live component, or null while it is parked. */
    public @Nullable Component component() {
        return removed || pool == null ? departed : pool.componentAt(index);
    }

    /** The slot's index in its pool. It is valid until the next frame begins, when the pool may be compacted. */
    public int index() {
        return index;
    }

    public @Nullable Script script() {
        return pool == null ? null : pool.script();
    }

    public String scriptName() {
        return pool == null ? extras().missingScript : pool.script().name();
    }

    /** Returns the pool of the component's script, or null while that script is missing. */
    public @Nullable Pool pool() {
        return pool;
    }

    /** Whether an {@code onCreated} added the component, so that scenes leave it out. */
    public boolean isDerived() {
        return derived;
    }

    /** Whether an {@code onCreated} or a {@code start} added the component, so that each play adds it again. */
    public boolean isMadeBySetUp() {
        return derived || maker != null;
    }

    /** From now on the component is saved in the scene, even if an {@code onCreated} added it. */
    public void includeInScene() {
        derived = false;
    }

    public boolean removed() {
        return removed;
    }

    public boolean enabled() {
        return enabled;
    }

    public void setEnabled(boolean wanted) {
        enabled = wanted;
        actor.world().lifecycle().refresh(this);
    }

    public @Nullable Suspension suspension() {
        return extras == null ? null : extras.suspension;
    }

    /** Whether its hooks and bindings may be called. */
    public boolean runnable() {
        return enabled && !removed && pool != null && suspension() == null;
    }

    /**
     * Returns the names of the properties that the scene's file lists for this component. Saving the scene writes them
     * again, even if their values equal the defaults.
     */
    public Set<String> pinned() {
        return extras == null ? Set.of() : extras.pinned;
    }

    public void pin(Set<String> keys) {
        if (extras != null || !keys.isEmpty()) {
            extras().pinned = keys;
        }
    }

    /**
     * Returns what this component changes relative to its prefab. Null unless it comes from a prefab that was placed in
     * a scene.
     */
    public @Nullable Overrides overrides() {
        return extras == null ? null : extras.overrides;
    }

    public void setOverrides(@Nullable Overrides chosen) {
        if (extras != null || chosen != null) {
            extras().overrides = chosen;
        }
    }

    /** Applies a rename to the property names in {@link #pinned} and {@link #overrides}. */
    public void renameKeys(UnaryOperator<String> rename) {
        Overrides overrides = overrides();
        pin(pinned().stream().map(rename).collect(Collectors.toSet()));
        setOverrides(overrides == null ? null : overrides.renamed(rename));
    }

    /**
     * Stored values for which the script has no field at present, kept in case the field returns. Do not modify the
     * result.
     */
    public @Nullable ObjectNode parked() {
        return extras == null ? null : extras.parked;
    }

    public void setParked(@Nullable ObjectNode values) {
        ObjectNode kept = values == null || values.isEmpty() ? null : values;
        if (extras != null || kept != null) {
            extras().parked = kept;
            if (!extras().substitutes.isEmpty()) {
                Map<String, JsonNode> rest = new HashMap<>(extras().substitutes);
                rest.keySet().removeIf(key -> kept == null || !kept.has(key));
                extras().substitutes = rest;
            }
            actor.world().pools().noteParked(this);
        }
    }

    public void park(String key, JsonNode value) {
        ObjectNode before = parked();
        setParked((before == null ? Json.object() : before.deepCopy()).set(key, value));
    }

    /**
     * Returns the value that the field kept when its stored value did not fit and was parked, such as the initial value
     * of an {@code int} for which the scene has 2.5. While the field still has that value, saving the scene writes the
     * parked one. Null if there was no such misfit.
     */
    public @Nullable JsonNode substitute(String key) {
        return extras == null ? null : extras.substitutes.get(key);
    }

    /**
     * Records {@code held} as the value that the field kept when its stored value did not fit its type; see
     * {@link #substitute}. An earlier record for that key is not replaced, because comparing the field with it shows
     * whether the field has been assigned since.
     */
    public void noteSubstitute(String key, JsonNode held) {
        Map<String, JsonNode> all = new HashMap<>(extras().substitutes);
        all.putIfAbsent(key, held);
        extras().substitutes = all;
    }

    public void unpark(String key) {
        ObjectNode before = parked();
        if (before != null && before.has(key)) {
            setParked(before.deepCopy().without(key));
        }
    }

    /** Returns the component's {@link PrefabPlacer}. It is null except for a component such as a tile map. */
    public @Nullable PrefabPlacer placer() {
        return extras == null ? null : extras.placer;
    }

    public void setPlacer(PrefabPlacer placer) {
        extras().placer = placer;
    }

    /** Implements the default {@code Component.serialize}: writes the component's properties as JSON. */
    public ObjectNode writeProperties(Component source) {
        return Layout.of(source.getClass()).write(source, actor.world().scope());
    }

    /** Implements the default {@code Component.deserialize}: sets the component's properties from JSON. */
    public void readProperties(Component target, ObjectNode data) {
        Set<String> carried = extras == null || extras.carried == null ? Set.of() : extras.carried;
        actor.world().readProperties(this, target, data, carried);
    }

    /**
     * Calls the component's {@code deserialize} during a reload. The default implementation skips the fields in
     * {@code carried}, whose values the reload has already taken care of.
     */
    public void deserializeAround(Set<String> carried, ObjectNode data) {
        extras().carried = carried;
        try {
            requireNonNull(component()).deserialize(data);
        } finally {
            extras().carried = null;
        }
    }

    /** Returns the name that messages use for the component, such as {@code door.Door}. */
    @Override
    public String toString() {
        return actor.name() + "." + Script.simpleName(scriptName());
    }

    /** Returns the record of what this component's set-up code creates. It is allocated on first use. */
    SetUpWork work() {
        Extras own = extras();
        if (own.work == null) {
            own.work = new SetUpWork(maker);
        }
        return own.work;
    }

    /** As {@link #work}, but allocates nothing. Empty if this component's set-up code has never created anything. */
    Optional<SetUpWork> madeSoFar() {
        return Optional.ofNullable(extras == null ? null : extras.work);
    }

    void hold(Component component) {
        adopt(component);
        ScriptChance.hashByActor(component, actor.id());
        requireNonNull(pool).setComponent(index, component);
    }

    public void vacate(String scriptName) {
        departed = null;
        pool = null;
        extras().missingScript = scriptName;
    }

    void setSuspension(@Nullable Suspension suspension) {
        extras().suspension = suspension;
    }

    private Extras extras() {
        if (extras == null) {
            extras = new Extras();
        }
        return extras;
    }

    /**
     * Finds the private field {@code Component.slot}. With a VarHandle, {@code Component} needs no accessor that
     * scripts could call.
     */
    private static VarHandle findLink() {
        try {
            return MethodHandles.privateLookupIn(Component.class, MethodHandles.lookup())
                    .findVarHandle(Component.class, "slot", Slot.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether {@code onCreated} has been called, and has not thrown. */
    public boolean created() {
        return created;
    }

    /** Whether {@code start} has been called, and is not due again. */
    public boolean started() {
        return started;
    }
}
