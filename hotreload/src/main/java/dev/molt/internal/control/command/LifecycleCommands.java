package dev.molt.internal.control.command;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.control.document.SceneEdits;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.actor.Suspension;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.Optional;

/** The commands {@code rerun Script} and {@code resume}. They run on the game thread. */
record LifecycleCommands(LiveWorld world, SceneEdits edits) {
    /**
     * Runs the set-up code again for the components that {@code target} names: a script's instances, an actor's
     * components, or one component. That code may change any actor, so all actors are compared for the undo step.
     */
    Reply rerun(String target) {
        List<Slot> slots = instancesOf(target).orElseGet(() -> componentsMeant(target));
        edits.edit("rerun " + target, world.actors().list(), () -> {
            slots.forEach(world.scenes().loader()::resume);
            world.lifecycle().setUpRerun().rerun(slots);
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
        // A jump in time may repeat this command after the script's bug was fixed. The component is then not suspended,
        // which is no error.
        if (suspended.isEmpty() && !world.catchingUp()) {
            throw new MoltException(Wording.shorten(target) + " is not suspended. 'status' lists what is.");
        }
        return resumeEach(suspended);
    }

    private Reply resumeEach(List<Slot> slots) {
        slots.forEach(world.scenes().loader()::resume);
        slots.forEach(world.lifecycle()::callOnCreated);
        return outcome("resumed ", slots);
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

    /**
     * Returns every component of the named script and its subclasses. It is empty if an actor has that name, as the
     * actor takes precedence.
     */
    private Optional<List<Slot>> instancesOf(String name) {
        if (world.actors().oldestNamed(name) != null) {
            return Optional.empty();
        }
        Script script = world.context().scripts().lookUp(name);
        List<Slot> slots = world
                .pools()
                .list(type -> script == null
                        ? hasBaseNamed(type, name)
                        : script.type().isAssignableFrom(type))
                .stream()
                .flatMap(pool -> pool.slots().stream())
                .toList();
        if (script != null && slots.isEmpty()) {
            throw new MoltException("No actor has a " + name + ". 'attach' adds one.");
        }
        return slots.isEmpty() ? Optional.empty() : Optional.of(slots);
    }

    /**
     * Whether the class or a superclass has that name. This finds abstract base classes, which the {@code ScriptList}
     * does not have.
     */
    private static boolean hasBaseNamed(Class<?> type, String name) {
        for (Class<?> base = type; base != null && base != Component.class; base = base.getSuperclass()) {
            if (("." + Script.nameOf(base.getName())).endsWith("." + name)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the components that {@code target} names: one for {@code door.Door}, or all of the actor's for
     * {@code door}. Those whose script is missing are left out, and it throws if none remains.
     */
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
