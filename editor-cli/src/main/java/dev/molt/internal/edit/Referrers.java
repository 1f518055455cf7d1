package dev.molt.internal.edit;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.property.Containers;
import dev.molt.internal.property.Layout;
import dev.molt.internal.property.ValueTypes;
import dev.molt.internal.script.Hook;
import dev.molt.internal.script.ScriptOrigin;
import dev.molt.internal.world.LiveActor;
import dev.molt.internal.world.LiveWorld;
import dev.molt.internal.world.Pool;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the actors whose saved data may change when others are removed. */
public final class Referrers {
    private Referrers() {}

    /** The actors themselves, and every actor with a script that could store a reference. */
    public static List<LiveActor> around(List<LiveActor> actors, LiveWorld world) {
        Set<LiveActor> concerned = new LinkedHashSet<>(actors);
        for (Pool pool : world.pools().list()) {
            if (pool.script().overrides(Hook.SERIALIZE)
                    || Layout.of(pool.script().type()).properties().values().stream()
                            .anyMatch(property -> mayRefer(property.field().getGenericType()))) {
                pool.slots().forEach(slot -> concerned.add(slot.actor()));
            }
        }
        world.pools().parked().forEach(slot -> concerned.add(slot.actor()));
        return List.copyOf(concerned);
    }

    private static boolean mayRefer(java.lang.reflect.Type type) {
        Class<?> raw = ValueTypes.erasure(type);
        if (raw.isArray() || Containers.covers(raw)) {
            return mayRefer(ValueTypes.itemOf(type))
                    || Map.class.isAssignableFrom(raw) && mayRefer(ValueTypes.argument(type, 0));
        }
        return raw == Actor.class || raw == Component.class || ScriptOrigin.owns(raw) && !raw.isEnum();
    }
}
