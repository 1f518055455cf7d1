package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs {@code onCreated} and {@code start} again on live components, for {@code rerun Script} and for reloads. */
@Rewound
public final class SetUpRerun {
    private final Lifecycle lifecycle;
    private final ActorRegistry actors;

    @NotCompared
    private final Bindings bindings;

    private final ScriptList scripts;
    private final OutdatedSetUp outdated = new OutdatedSetUp();

    SetUpRerun(Lifecycle lifecycle, ActorRegistry actors, Bindings bindings, ScriptList scripts) {
        this.lifecycle = lifecycle;
        this.actors = actors;
        this.bindings = bindings;
        this.scripts = scripts;
    }

    public OutdatedSetUp outdated() {
        return outdated;
    }

    /** Ends the components' bindings, removes what their last set-up made, and runs their set-up again. */
    public void rerun(List<Slot> slots) {
        lifecycle.deferringRemovals(() -> bindings.unbindSetUp(new HashSet<>(slots), undo(slots)));
        setUpAgain(slots, slots);
        Set<Slot> done = new HashSet<>(slots);
        slots.stream()
                .map(Slot::pool)
                .distinct()
                .filter(pool -> pool != null && done.containsAll(pool.slots()))
                .forEach(pool -> outdated.forget(requireNonNull(pool).script().name()));
    }

    /**
     * Calls {@code onCreated} on {@code toCreate}, oldest first, and then {@code start} on {@code toStart}, in run
     * order. A component that has yet to start, or cannot run at present, starts in the first frame that allows it.
     */
    public void setUpAgain(List<Slot> toCreate, List<Slot> toStart) {
        lifecycle.deferringRemovals(() -> {
            for (Slot slot : toCreate.stream().sorted(Slot.OLDEST_FIRST).toList()) {
                if (!slot.removed) {
                    slot.created = false;
                    lifecycle.callOnCreated(slot);
                }
            }
            for (Slot slot : toStart.stream().sorted(Lifecycle.RUN_ORDER).toList()) {
                if (slot.started && !slot.removed) {
                    slot.started = false;
                    slot.startedBefore = true;
                    lifecycle.startIfAble(slot, slot.actor().world().paused());
                }
            }
        });
    }

    /**
     * Removes the actors and components that these slots' {@code onCreated} and {@code start} created, and whatever
     * those hooks of the removed ones created in turn. Returns all the {@link SetUpWork} that it visited, so that the
     * caller can cancel its bindings.
     */
    private Set<SetUpWork> undo(List<Slot> slots) {
        Set<SetUpWork> undone = new HashSet<>();
        Deque<SetUpWork> open = new ArrayDeque<>();
        slots.forEach(slot -> slot.madeSoFar().ifPresent(open::add));
        while (!open.isEmpty()) {
            SetUpWork work = open.remove();
            if (undone.add(work)) {
                for (Made thing : work.made) {
                    remove(thing).forEach(slot -> slot.madeSoFar().ifPresent(open::add));
                }
                open.addAll(work.nested);
                work.made.clear();
                work.nested.clear();
            }
        }
        return undone;
    }

    /**
     * Removes one actor or component that an {@code onCreated} or {@code start} made, and returns all the components
     * that are removed with it.
     */
    private List<Slot> remove(Made thing) {
        LiveActor actor = actors.withId(thing.actorId());
        if (actor == null) {
            return List.of();
        }
        String script = thing.script();
        if (script != null) {
            List<Slot> slots = Stream.ofNullable(slotOnceNamed(actor, script)).toList();
            slots.forEach(lifecycle::remove);
            return slots;
        }
        // Those hooks may have moved older actors under this one. Move them out, so that they are not destroyed with
        // it.
        for (LiveActor below : actor.subtree()) {
            LiveActor parent = below.parent();
            if (below.order < actor.order && parent != null && parent.order >= actor.order) {
                below.setParent(actor.parent());
            }
        }
        List<Slot> slots = new ArrayList<>();
        actor.subtree().forEach(each -> slots.addAll(each.slots()));
        lifecycle.destroy(actor);
        return slots;
    }

    /**
     * Finds the actor's component by a script name that was recorded earlier. The script may have been renamed since.
     */
    private @Nullable Slot slotOnceNamed(LiveActor actor, String scriptName) {
        Slot same = actor.slot(scriptName);
        Script renamed = same == null ? scripts.findStored(scriptName) : null;
        return renamed == null ? same : actor.slot(renamed.name());
    }
}
