package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.load.SourceFacts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Parks (keeps as JSON) the components and properties whose code a reload removes, and restores those whose code
 * returns.
 */
final class RemovedScripts {
    private final LiveWorld world;
    private final Parking parking;
    private final Parking.Draft draft;
    private final ReloadWarnings warnings;
    private final List<Runnable> onLanding = new ArrayList<>();
    private final Set<String> goneScripts = new HashSet<>();
    private final List<Slot> returnedMidway = new ArrayList<>();

    RemovedScripts(LiveWorld world, Parking parking, Parking.Draft draft, ReloadWarnings warnings) {
        this.draft = draft;
        this.world = world;
        this.parking = parking;
        this.warnings = warnings;
    }

    void noteScriptGone(Pool pool, ClassMapping mapping) {
        Script script = pool.script();

        Set<String> lost = new LinkedHashSet<>();
        for (Slot slot : pool.slots()) {
            ObjectNode saved = world.scenes().capture().component(slot).saved();
            lost.addAll(draft.parkWhole(slot, requireNonNull(slot.component()), mapping));
            onLanding.add(() -> world.lifecycle().park(slot, saved));
        }

        onLanding.add(() -> world.pools().drop(pool));
        if (pool.count() > 0) {
            goneScripts.add(script.name());
            String name = Script.simpleName(script.name());
            warnings.warn(SourceFacts.placeOf(script.type(), "") + ": the script " + name + " is gone; the state of "
                    + Wording.count(pool.count(), "component")
                    + " is parked"
                    + (lost.isEmpty() ? "" : ", but for " + Wording.list(lost) + ", whose classes are gone too")
                    + ". Renamed it? Add @FormerName(\"" + name + "\").");
        }
    }

    /**
     * Parks the values of the properties that the new version of a script lacks. They are kept in each component's
     * slot, so that saving the scene still writes them. {@link Parking} has them too, but is not used for saving.
     */
    void notePropertiesGone(Pool pool, Script successor) {
        noteDefaultObjects(pool);
        Layout next = Layout.of(successor.type());
        List<String> gone = Layout.of(pool.script().type()).properties().keySet().stream()
                .filter(name -> !next.properties().containsKey(name))
                .toList();
        for (Slot slot : gone.isEmpty() ? List.<Slot>of() : pool.slots()) {
            noteGone(slot, world.scenes().capture().savedProperties(slot), gone, successor);
        }
    }

    /**
     * As {@link #notePropertiesGone}, for a patched class. Call it before the patch is installed, and run the result
     * afterwards.
     */
    Runnable beforePatch(Pool pool, ProgramDiff diff) {
        Map<String, Attribute> before = Layout.of(pool.script().type()).properties();
        Set<String> redeclared =
                diff.classes().flatMap(type -> type.redeclared().stream()).collect(Collectors.toSet());
        Map<Slot, ObjectNode> saved = new LinkedHashMap<>();
        if (before.values().stream()
                .anyMatch(property -> redeclared.contains(
                        property.name() + property.field().getType().descriptorString()))) {
            pool.slots()
                    .forEach(slot -> saved.put(slot, world.scenes().capture().savedProperties(slot)));
        }
        return () -> {
            Map<String, Attribute> now = Layout.of(pool.script().type()).properties();
            List<String> gone = before.keySet().stream()
                    .filter(name -> !now.containsKey(name))
                    .toList();
            saved.forEach((slot, values) -> noteGone(slot, values, gone, pool.script()));
        };
    }

    private void noteGone(Slot slot, ObjectNode saved, List<String> gone, Script successor) {
        Layout next = Layout.of(successor.type());
        for (String name : gone) {
            Attribute renamed = next.property(name);
            if (renamed != null && slot.pinned().contains(name)) {
                onLanding.add(() -> slot.renameKeys(key -> key.equals(name) ? renamed.name() : key));
            } else if (renamed == null
                    && saved.has(name)
                    && !next.namedFields().containsKey(name)
                    && !successor.overrides(Hook.DESERIALIZE)) {
                onLanding.add(() -> slot.park(name, saved.get(name)));
            }
        }
    }

    /**
     * Schedules the removal of parked values inside each property that still equals its default. For example, if a
     * property's initializer is {@code new Stats()} and the save removes a field of {@code Stats}, that field's value
     * is parked. It came from the initializer, and keeping it would make the scene save the property as if the user had
     * changed it.
     */
    void noteDefaultObjects(Pool pool) {
        world.scenes().loader().defaultValues(pool).forEachEntry((name, initial) -> {
            if (holdsObject(initial)) {
                pool.slots().stream()
                        .filter(slot ->
                                !world.scenes().capture().savedProperties(slot).has(name))
                        .forEach(slot ->
                                onLanding.add(() -> world.scenes().loader().dropParkedIn(slot, name)));
            }
        });
    }

    private static boolean holdsObject(JsonNode value) {
        return value.isObject() && !value.isEmpty() || value.valueStream().anyMatch(RemovedScripts::holdsObject);
    }

    /**
     * Parks each property that refers to a component whose script has been deleted. The property's field is null until
     * that script is back, but a saved scene keeps the reference.
     */
    void noteReferences() {
        for (Pool pool : goneScripts.isEmpty() ? List.<Pool>of() : world.pools().list()) {
            for (Slot slot : goneScripts.contains(pool.script().name()) ? List.<Slot>of() : pool.slots()) {
                world.scenes()
                        .capture()
                        .properties(requireNonNull(slot.component()))
                        .forEachEntry((name, value) -> {
                            if (value.findValuesAsText("script").stream().anyMatch(goneScripts::contains)) {
                                onLanding.add(() -> slot.park(name, value));
                            }
                        });
            }
        }
    }

    void apply() {
        parking.sweep();
        onLanding.forEach(Runnable::run);
    }

    /** Gives parked components their scripts and their state back. Returns their slots. */
    Set<Slot> bringBack() {
        List<Slot> revived = world.scenes().builder().revive();
        for (Slot slot : revived) {
            world.scenes().loader().loadParked(slot);
            world.faults()
                    .call(
                            slot,
                            "the return of its parked state",
                            component -> parking.restoreWhole(component, world.scope(), warnings));
            if (slot.created()) {
                returnedMidway.add(slot);
            }
        }
        return new LinkedHashSet<>(revived);
    }

    /**
     * Returns the slots of the components that were running when their script was deleted, and that this reload has
     * restored. They get a call of {@code afterReload}.
     */
    List<Slot> returnedMidway() {
        return returnedMidway;
    }
}
