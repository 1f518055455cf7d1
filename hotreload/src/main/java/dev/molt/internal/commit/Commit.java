package dev.molt.internal.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.carry.Carry;
import dev.molt.internal.carry.Journal;
import dev.molt.internal.carry.ParkedCallbacks;
import dev.molt.internal.carry.Parking;
import dev.molt.internal.carry.Succession;
import dev.molt.internal.load.LiveScripts;
import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.report.Wording;
import dev.molt.internal.script.Failure;
import dev.molt.internal.script.Hook;
import dev.molt.internal.script.Script;
import dev.molt.internal.source.SourceFile;
import dev.molt.internal.world.LiveWorld;
import dev.molt.internal.world.Pool;
import dev.molt.internal.world.Slot;
import dev.molt.internal.world.Suspension;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change on the game thread: its patch, its swap, or both. Until {@link #settle}, every step can be taken back. */
public final class Commit {

    private final LiveWorld world;
    private final LiveScripts scripts;
    private final Succession succession;
    private final Patch patch;
    private final PatchedComponents patched;
    private final Journal journal = new Journal();
    private final Parking.Draft draft;
    private final ParkedCallbacks parkedCallbacks;
private final Carry carry;
    private final Departures departures;
    private final List<Passengers> moving = new ArrayList<>();
    private final List<Slot> warned = new ArrayList<>();
    private String stage = "the reload";

    private Commit(LiveWorld world, LiveScripts scripts, Succession succession, Patch patch, Parking parking) {
        this.world = world;
        this.scripts = scripts;
        this.succession = succession;
        this.patch = patch;
        patched = new PatchedComponents(world, patch);
        draft = parking.new Draft(world.capture().scope());
        carry = new Carry(succession, journal, draft, parking.callbacks(), world.cursor());
parkedCallbacks = parking.callbacks();
        departures = new Departures(world, parking, carry.notes());
    }

    public static Outcome run(
            LiveWorld world, LiveScripts scripts, Succession succession, Patch patch, Parking parking) {
        if (succession.before() != scripts.current()) {
            return new Outcome.Outdated();
        }
        List<Outcome> outcome = new ArrayList<>();
        // A reload hook may destroy something; its last hooks wait until the world is whole again.
        world.lifecycle().together(() -> outcome.add(new Commit(world, scripts, succession, patch, parking).run()));
        return outcome.get(0);
    }

    private Outcome run() {
        try {
            takeLeave();
            world.faults().run(() -> {
                stage = "an edited initializer";
                patch.apply(world, journal, carry.notes());
                if (succession.reloadedFiles().isEmpty()) {
                    switchGeneration();
                } else {
                    construct();
                    visit();
                    swap();
                    carry.write();
                    retryInitialization();
                }
                deserialize();
                stage = "a @ResetOnReload initializer";
                patched.resetFields(journal);
            });
        } catch (Redefiner.Refusal refusal) {
            patch.noteRefusal(refusal);
            undo(Failure.of(refusal));
            return new Outcome.Refused(refusal.getMessage());
        } catch (Throwable thrown) {
            return undo(Failure.of(thrown));
        }
        settle();
        return new Outcome.Landed(moving.stream().mapToInt(Passengers::count).sum() + patched.count(), carry.notes());
    }

    /** A throw from the old code only warns: refusing the reload would make that code impossible to fix. */
    private void takeLeave() {
        for (Pool pool : Stream.concat(replacedPools().stream(), patched.pools().stream())
                .toList()) {
            if (pool.script().overrides(Hook.BEFORE_RELOAD)) {
                pool.slots().forEach(slot -> callOldCode(slot, "beforeReload", Component::beforeReload));
            }
            if (pool.script().overrides(Hook.AFTER_RELOAD)) {
                warned.addAll(pool.slots());
            }
        }
        for (Pool pool : replacedPools()) {
            Script successor = successorOf(pool.script());
            if (successor == null) {
                departures.noteScriptGone(pool);
                continue;
            }
            departures.notePropertiesGone(pool, successor);
            Passengers passengers = new Passengers(world, pool, successor);
            passengers.serialize(this::serializeOld);
            moving.add(passengers);
        }
        patched.serialize(this::serializeOld);
        departures.noteReferences();
    }

    private @Nullable ObjectNode serializeOld(Slot slot) {
        @Nullable ObjectNode[] data = new ObjectNode[1];
        callOldCode(slot, "serialize", component -> data[0] = component.serialize());
        return data[0];
    }

    private void construct() {
        stage = "a static initializer";
        carry.statics().initialize();
        stage = "a constructor";
        moving.forEach(passengers -> passengers.construct(carry));
    }

    /** Now that the statics are back, a throw is the new code's fault. */
    private void retryInitialization() {
        stage = "a static initializer";
        carry.statics().retryPostponed();
        stage = "a constructor";
        for (Passengers passengers : moving) {
            if (!passengers.allConstructed()) {
                world.cursor().index++;
                carry.statics().keeping(
                        () -> world.capture().noteDefaults(passengers.pool, passengers.successor.create()));
            }
        }
    }

    private void visit() {
        stage = "carrying state over";
        if (succession.classesInUse().isEmpty()) {
            carry.statics().visit();
            return;
        }
        // First, as it makes the ticker's jobs whole, and a component's handle may lead to one.
        List<Object> otherRoots = world.otherRoots();
        moving.forEach(passengers -> passengers.visit(carry));
        for (Pool pool : world.pools()
                .list(type -> !succession.spares(type) && !succession.replaces(type) && !carry.isLeaf(type))) {
            pool.slots().forEach(slot -> carry.visit(requireNonNull(slot.component())));
        }
        otherRoots.forEach(carry::visit);
        carry.statics().visit();
        carry.visitCallbacks();
    }

    private void switchGeneration() {
        scripts.switchTo(succession.after());
        journal.onUndo(() -> scripts.switchTo(succession.before()));
    }

    private void swap() {
        switchGeneration();
        world.pools().forgetLookUps();
        moving.forEach(passengers -> passengers.swap(carry, journal));
    }

    private void deserialize() {
        stage = "deserialize";
        moving.forEach(passengers -> passengers.deserialize(carry));
        patched.deserialize(journal);
    }

    private Outcome undo(Failure failure) {
        journal.undo(step -> {
            try {
                world.faults().run(step);
            } catch (Throwable thrown) {
                world.log().error(Failure.of(thrown).message("a container could not be put back as it was"));
            }
        });
        // New code may have added components of its own classes, which must not outlive it.
        for (Pool pool : world.pools().list()) {
            if (succession.arriving().contains(ScriptLoader.of(pool.script().type()))) {
                pool.slots().forEach(world.lifecycle()::remove);
                world.pools().drop(pool);
            }
        }
        // What new code has started to glide must not bypass a callback that is back on the old code.
        world.ticker().sweep();
        warned.forEach(this::afterReload);
        List<String> paths = Stream.concat(patch.files().stream(), succession.reloadedFiles().stream())
                .toList();
        String files = failure.places().isEmpty() ? " of " + Wording.list(paths) : "";
        return new Outcome.Undone(failure.message("the reload" + files + " was undone, as " + stage + " failed")
                + ". The old code runs on.");
    }

    private void settle() {
        draft.keep();
        departures.apply();
        Set<Slot> revived = departures.bringBack();
        parkedCallbacks.bringBack(succession.after(), carry.notes());
Set<Slot> returned = new LinkedHashSet<>(revived);
        patched.forgetChangedDefaults();
        moving.forEach(passengers -> world.faults().forgetReports(passengers.successor.name()));
        world.pools()
                .listOf(patch.classesInUse())
                .forEach(pool -> world.faults().forgetReports(pool.script().name()));
        resumeSuspended(returned);
        world.pools().parked().stream()
                .filter(slot -> slot.component() != null && slot.suspension() == null)
                .forEach(world.builder().loader()::retryParked);
        moving.stream()
                .filter(passengers -> passengers.successor.overrides(Hook.AFTER_RELOAD))
                .flatMap(Passengers::slots)
                .forEach(this::afterReload);
        patched.pools().stream()
                .filter(pool -> pool.script().overrides(Hook.AFTER_RELOAD))
                .forEach(pool -> pool.slots().stream()
                        .filter(slot -> !revived.contains(slot))
                        .forEach(this::afterReload));
        returned.forEach(world.lifecycle()::announce);
        departures.returnedMidway().forEach(this::afterReload);
    }

    /** Resumes the components that have new code, or whose failure passed through a file that has, and adds them to {@code returned}. */
    private void resumeSuspended(Set<Slot> returned) {
        List<Slot> suspended = world.faults().suspended();
        if (suspended.isEmpty()) {
            return;
        }
        Set<String> files = Stream.concat(succession.reloadedFiles().stream(), patch.concernedFiles().stream())
                .map(SourceFile::fileName)
                .collect(Collectors.toSet());
        for (Slot slot : suspended) {
            Suspension why = requireNonNull(slot.suspension());
            Component component = slot.component();
            if (component != null
                    && !returned.contains(slot)
                    && (succession.arriving().contains(ScriptLoader.of(component.getClass()))
                            || patch.concerns(component.getClass())
                            || why.failure().passesThrough(files))) {
                world.faults().resume(slot);
                if (!slot.created() && why.during().equals("deserialize")) {
                    world.builder().loader().loadParked(slot);
                }
                returned.add(slot);
            }
        }
    }

    private void afterReload(Slot slot) {
        Script script = slot.script();
        if (script != null && script.overrides(Hook.AFTER_RELOAD) && !slot.removed()) {
            world.faults().call(slot, "afterReload", Component::afterReload);
        }
    }

    private void callOldCode(Slot slot, String hook, Consumer<Component> call) {
        try {
            world.faults().run(() -> call.accept(requireNonNull(slot.component())));
        } catch (Throwable thrown) {
            carry.notes()
                    .warn(Failure.of(thrown)
                            .message("the old " + hook + " of " + slot.scriptName()
                                    + " failed, and the reload went on without it"));
        }
    }

    private List<Pool> replacedPools() {
        return world.pools().listOf(succession.classesInUse());
    }

    private @Nullable Script successorOf(Script script) {
        Class<?> successor = succession.successor(script.type());
        return successor == null ? null : succession.after().script(Script.nameOf(successor.getName()));
    }
}
