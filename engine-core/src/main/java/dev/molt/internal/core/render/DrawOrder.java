package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The order in which components draw. */
final class DrawOrder {
    static final Comparator<Slot> BACK_TO_FRONT = Comparator.comparingInt(
                    (Slot slot) -> slot.actor().layer())
            .thenComparingLong(slot -> slot.actor().order());

    private DrawOrder() {}

    /** The components that draw. The sort is stable, so those of one actor draw in run order. */
    static List<Slot> of(LiveWorld world) {
        List<Slot> slots = new ArrayList<>();
        world.pools().list().stream()
                .filter(pool -> pool.script().overrides(Hook.DRAW))
                .forEach(pool -> slots.addAll(pool.slots()));
        slots.sort(BACK_TO_FRONT);
        return slots;
    }
}
