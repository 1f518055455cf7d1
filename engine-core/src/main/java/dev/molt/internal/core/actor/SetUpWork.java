package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one component's set-up has made, so that {@code rerun} can remove it. It holds no script's object, and may outlive its component. */
@Rewound
public final class SetUpWork {
    private final List<Made> made = new ArrayList<>(2);

    /** The work of the components that this set-up has made. One of them may be gone by now, while what it made is still there. */
    private final List<SetUpWork> nested = new ArrayList<>();

    SetUpWork(@Nullable SetUpWork outer) {
        if (outer != null) {
            outer.nested.add(this);
        }
    }

    void note(Made thing) {
        made.add(thing);
    }

    /** Removes the actors and components that the set-up of those slots has made, at any depth. Returns the work that is undone by that. */
    static Set<SetUpWork> undo(List<Slot> slots) {
        Set<SetUpWork> undone = new HashSet<>();
        Deque<SetUpWork> open = new ArrayDeque<>();
        slots.forEach(slot -> slot.madeSoFar().ifPresent(open::add));
        while (!open.isEmpty()) {
            SetUpWork work = open.remove();
            if (undone.add(work)) {
                for (Made thing : work.made) {
                    remove(thing, slots.get(0).actor().world())
                            .forEach(slot -> slot.madeSoFar().ifPresent(open::add));
                }
                open.addAll(work.nested);
                work.made.clear();
                work.nested.clear();
            }
        }
        return undone;
    }

    /** Returns the components that have gone with it. */
    private static List<Slot> remove(Made thing, ActorWorld world) {
        LiveActor actor = world.actors().withId(thing.actorId());
        if (actor == null || actor.isAdopted()) {
            return List.of();
        }
        String script = thing.script();
        if (script != null) {
            List<Slot> slots = Stream.ofNullable(world.lifecycle().slotOnceNamed(actor, script))
                    .toList();
            slots.forEach(world.lifecycle()::remove);
            return slots;
        }
        // Set-up may have put older actors under this one, as under a pivot. It did not make those, so they must stay.
        for (LiveActor below : actor.subtree()) {
            LiveActor parent = below.parent();
            if (below.order < actor.order && parent != null && parent.order >= actor.order) {
                below.setParent(actor.parent());
            }
        }
        List<Slot> slots = new ArrayList<>();
        actor.subtree().forEach(each -> slots.addAll(each.slots()));
        world.lifecycle().destroy(actor);
        return slots;
    }
}
