package dev.molt.internal.control.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.PoolRegistry;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.StoredReference;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.edit.ActorChange;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the actors whose saved data may change when others are removed. */
public final class Referrers {
    private Referrers() {}

    /**
     * Returns the given actors, plus every actor whose saved data could refer to them. That is any actor with a parked
     * component, or with a script that has a {@code serialize} hook or a property that can hold a reference.
     */
    public static List<LiveActor> around(List<LiveActor> actors, PoolRegistry pools) {
        Set<LiveActor> concerned = new LinkedHashSet<>(actors);
        for (Pool pool : pools.list()) {
            if (pool.script().overrides(Hook.SERIALIZE)
                    || Layout.of(pool.script().type()).properties().values().stream()
                            .anyMatch(property -> mayRefer(property.field().getGenericType()))) {
                pool.slots().forEach(slot -> concerned.add(slot.actor()));
            }
        }
        pools.parked().forEach(slot -> concerned.add(slot.actor()));
        return List.copyOf(concerned);
    }

    /**
     * Sets to null the references in parked data to actors and components that the changes removed, as happens to live
     * references. Otherwise the scene would fail to load once the data's script is back. Returns whether there were
     * any.
     */
    static boolean clearParked(List<ActorChange> changes, PoolRegistry pools) {
        Set<JsonNode> gone = new HashSet<>();
        for (ActorChange change : changes) {
            gone.addAll(referencesTo(change.before()));
            gone.removeAll(referencesTo(change.after()));
        }
        boolean any = false;
        for (Slot slot : pools.parked()) {
            ObjectNode parked = slot.parked();
            if (parked != null) {
                ObjectNode cleared = parked.deepCopy();
                clearInside(cleared, gone);
                if (!cleared.equals(parked)) {
                    slot.setParked(cleared);
                    any = true;
                }
            }
        }
        return any;
    }

    /** Every way in which saved data can refer to the actor or one of its components. */
    private static Set<JsonNode> referencesTo(ActorData actor) {
        Set<JsonNode> references = new HashSet<>();
        references.add(new StoredReference(actor.id(), null).toJson());
        actor.components().forEach(each -> references.add(new StoredReference(actor.id(), each.script()).toJson()));
        return references;
    }

    private static Set<JsonNode> referencesTo(ActorChange.@Nullable ActorState state) {
        return state == null ? Set.of() : referencesTo(state.data());
    }

    private static void clearInside(JsonNode value, Set<JsonNode> gone) {
        if (value instanceof ObjectNode object) {
            ComponentData.keysOf(object).stream()
                    .filter(key -> gone.contains(object.get(key)))
                    .forEach(object::putNull);
        } else if (value instanceof ArrayNode array) {
            IntStream.range(0, array.size())
                    .filter(i -> gone.contains(array.get(i)))
                    .forEach(array::setNull);
        }
        value.forEach(inner -> clearInside(inner, gone));
    }

    private static boolean mayRefer(java.lang.reflect.Type type) {
        Class<?> raw = TypeRules.erasure(type);
        if (raw.isArray() || Containers.covers(raw)) {
            return mayRefer(TypeRules.itemOf(type))
                    || Map.class.isAssignableFrom(raw) && mayRefer(TypeRules.argument(type, 0));
        }
        return raw == Actor.class || raw == Component.class || ScriptOrigin.owns(raw) && !raw.isEnum();
    }
}
