package dev.molt.internal.core.render;

import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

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

    /** Has each component that can run draw on the canvas, once {@code enter} has put the canvas into its actor's space. */
    static void draw(LiveWorld world, List<Slot> slots, Canvas canvas, Consumer<LiveActor> enter) {
        Consumer<Component> hook = component -> component.draw(canvas);
        world.faults().retakeHeadroomIfDue();
        world.lifecycle().deferringRemovals(() -> {
            for (Slot slot : slots) {
                if (slot.runnable() && !MemoryReserve.isSpent()) {
                    enter.accept(slot.actor());
                    world.faults().call(slot, "draw", hook);
                }
            }
        });
    }
}
