package dev.molt.internal.edit;

import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.livescene.SceneCapture;
import dev.molt.internal.core.report.Log;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Adds to the saved scene an actor or component that an {@code onCreated} made, because the user edits it or refers to
 * it.
 *
 * <p>An actor is added with its parents, components, children and whatever those refer to. What its own components made
 * in their {@code onCreated} stays out, since loading the actor makes that again. For example, a wall spawns bricks and
 * each brick spawns a shadow: editing a brick saves the brick, but not its shadow. The shadow is recognised by having
 * been made in a more deeply nested script call than the brick.
 */
public final class Adoption {
    private final SceneCapture capture;
    private final Log log;
    private final Set<LiveActor> actors = new LinkedHashSet<>();
    private final Set<Slot> slots = new LinkedHashSet<>();
    private final Deque<LiveActor> unexplored = new ArrayDeque<>();

    /** Finds what must join the scene for the targets, which are actors and slots, to be saved. Changes nothing yet. */
    public Adoption(SceneCapture capture, Log log, List<Object> targets) {
        this.capture = capture;
        this.log = log;
        targets.forEach(target -> include(target, Integer.MAX_VALUE));
        while (!unexplored.isEmpty()) {
            explore(unexplored.pop());
        }
    }

    /** The actors whose saved data will change. */
    public List<LiveActor> concerned() {
        Set<LiveActor> concerned = new LinkedHashSet<>(actors);
        slots.forEach(slot -> concerned.add(slot.actor()));
        return List.copyOf(concerned);
    }

    public void apply() {
        actors.stream()
                .findFirst()
                .ifPresent(first -> log.warn("An onCreated made '" + first.name()
                        + "'. Now that it is edited, it is saved with the scene too, beside the one that is made again."
                        + " To avoid a double, undo, and edit its prefab or its maker."));
        for (Slot slot : slots) {
            if (slot.addedAtDepth() > slot.actor().derivedAtDepth()) {
                log.warn("An onCreated added " + slot + ". Now that it is edited, it is saved with the scene,"
                        + " and adding it again will fail. Undo, or have that onCreated add it only if it is missing.");
            }
            if (slot.parked() != null && slot.parked().findValue("actor") != null) {
                log.warn("The parked data of " + slot
                        + " refers to actors by their ids in its prefab. Set those references again once it loads.");
            }
            slot.includeInScene();
        }
        actors.forEach(actor -> actor.includeInScene());
    }

    private void explore(LiveActor actor) {
        int depth = actor.derivedAtDepth();
        LiveActor parent = actor.parent();
        if (parent != null) {
            include(parent, Integer.MAX_VALUE);
        }
        actor.children().forEach(child -> include(child, depth));
        for (Slot slot : actor.slots()) {
            include(slot, depth);
            Component component = slot.component();
            if (component != null && slots.contains(slot)) {
                capture.referents(component).forEach(referent -> include(referent, depth));
            }
        }
    }

    private void include(Object target, int maxDepth) {
        if (target instanceof Slot slot && slot.addedAtDepth() <= maxDepth) {
            if (slot.isDerived()) {
                slots.add(slot);
            }
            include(slot.actor(), maxDepth);
        } else if (target instanceof LiveActor actor
                && actor.isDerived()
                && actor.derivedAtDepth() <= maxDepth
                && actors.add(actor)) {
            unexplored.add(actor);
        }
    }
}
