package dev.molt.internal.control.command;

import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.actor.Suspension;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.Optional;

/** rerun and resume. They run on the game thread. */
record LifecycleCommands(LiveWorld world, Document document) {
    /** Set-up may do anything to any actor, so the whole world is compared. */
    Reply rerun(String target) {
        List<Slot> slots = instancesOf(target).orElseGet(() -> componentsMeant(target));
        document.edit("rerun " + target, world.actors().list(), () -> {
            slots.forEach(this::liftSuspension);
            world.lifecycle().rerun(slots);
            return true;
        });
        return outcome("reran ", slots);
    }

    Reply resumeAll() {
        List<Slot> suspended = world.faults().suspended();
        return suspended.isEmpty() ? Reply.done("nothing is suspended") : resumeEach(suspended);
    }

    Reply resume(String target) {
        List<Slot> suspended = componentsMeant(target).stream()
                .filter(slot -> slot.suspension() != null)
                .toList();
        if (suspended.isEmpty()) {
            throw new MoltException(Wording.shorten(target) + " is not suspended. 'status' lists what is.");
        }
        return resumeEach(suspended);
    }

    private Reply resumeEach(List<Slot> slots) {
        slots.forEach(this::liftSuspension);
        slots.forEach(world.lifecycle()::announce);
        return outcome("resumed ", slots);
    }

    /** A component that failed while it was being loaded still lacks its properties. */
    private void liftSuspension(Slot slot) {
        Suspension why = slot.suspension();
        world.faults().resume(slot);
        if (why != null && !slot.created() && why.during().equals(Hook.DESERIALIZE.method())) {
            world.loader().loadParked(slot);
        }
    }

    private static Reply outcome(String done, List<Slot> slots) {
        for (Slot slot : slots) {
            Suspension why = slot.suspension();
            if (why != null) {
                return Reply.failure(why.failure().message(slot + " is suspended, as " + why.during() + " failed"));
            }
        }
        return Reply.done(done + Wording.list(slots.stream().map(Slot::toString).toList()));
    }

    /** Every component of the script of that name, unless an actor has the name. */
    private Optional<List<Slot>> instancesOf(String name) {
        Script script = world.actors().oldestNamed(name) != null
                ? null
                : world.scripts().lookUp(name);
        Pool pool = script == null ? null : world.pools().of(script.type());
        if (script != null && (pool == null || pool.count() == 0)) {
            throw new MoltException("No actor has a " + name + ". 'attach' adds one.");
        }
        return Optional.ofNullable(pool).map(Pool::slots);
    }

    /** The one component of {@code actor.Script}, or all of an actor's that are not parked. */
    private List<Slot> componentsMeant(String target) {
        List<String> parts = FieldPath.split(target);
        LiveActor actor = world.actors().resolve(parts.isEmpty() ? target : parts.get(0));
        List<Slot> named = parts.size() <= 1
                ? actor.slots()
                : List.of(FieldPath.slotMeant(actor, String.join(".", parts.subList(1, parts.size()))));
        if (named.isEmpty()) {
            throw new MoltException("'" + actor.name() + "' has no components. 'attach' adds one.");
        }
        List<Slot> live =
                named.stream().filter(slot -> slot.component() != null).toList();
        if (live.isEmpty()) {
            throw ComponentPlace.parked(named.get(0));
        }
        return live;
    }
}
