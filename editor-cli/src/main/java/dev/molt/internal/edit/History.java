package dev.molt.internal.edit;

import dev.molt.internal.report.MoltException;
import dev.molt.internal.world.ActorChange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Undo and redo. Steps hold ids and JSON alone. The oldest go once there are too many, or they hold too much. */
final class History {
    static final int MAX_STEPS = 1000;
    private static final int MAX_CHANGES = 1_000_000;

    record Step(String label, List<ActorChange> changes) {}

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();
    private long changesHeld;

    void add(Step step) {
        undone.forEach(dropped -> changesHeld -= dropped.changes.size());
        undone.clear();
        done.push(step);
        changesHeld += step.changes.size();
        while (done.size() > MAX_STEPS || changesHeld > MAX_CHANGES && done.size() > 1) {
            changesHeld -= done.removeLast().changes.size();
        }
    }

    /** The step that takes the latest back. */
    Step undo() {
        if (done.isEmpty()) {
            throw new MoltException("There is nothing to undo.");
        }
        undone.push(done.pop());
        return new Step(
                undone.element().label,
                undone.element().changes.stream().map(ActorChange::reversed).toList());
    }

    Step redo() {
        if (undone.isEmpty()) {
            throw new MoltException("There is nothing to redo.");
        }
        done.push(undone.pop());
        return done.element();
    }

    void clear() {
        done.clear();
        undone.clear();
        changesHeld = 0;
    }
}
