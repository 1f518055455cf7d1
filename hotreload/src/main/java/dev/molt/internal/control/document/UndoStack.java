package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.edit.ActorChange;
import dev.molt.internal.reload.rename.NameMigration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The undo and redo stacks. Steps hold only ids and JSON, so they survive reloads. The oldest are dropped when there
 * are too many steps or changes.
 */
final class UndoStack {
    static final int MAX_STEPS = 1000;
    private static final int MAX_CHANGES = 1_000_000;

    record UndoStep(String label, List<ActorChange> changes, List<SideEdit> sideEdits) {
        UndoStep reversed() {
            List<SideEdit> backwards = new ArrayList<>();
            sideEdits.forEach(edit -> backwards.add(0, edit.reversed()));
            return new UndoStep(
                    label, changes.stream().map(ActorChange::reversed).toList(), backwards);
        }
    }

    private final Deque<UndoStep> done = new ArrayDeque<>();
    private final Deque<UndoStep> undone = new ArrayDeque<>();
    private long changesHeld;

    /**
     * Adds the step, or joins it to {@code earlier} if that is still the latest. Returns the step that is then the
     * latest.
     */
    UndoStep add(UndoStep step, @Nullable UndoStep earlier) {
        if (earlier == null || done.peek() != earlier) {
            push(step);
            return step;
        }
        changesHeld -= done.pop().changes.size();
        Map<Integer, ActorChange> joined = new LinkedHashMap<>();
        Stream.concat(earlier.changes.stream(), step.changes.stream())
                .forEach(change -> joined.merge(
                        change.id(),
                        change,
                        (first, last) -> new ActorChange(first.id(), first.before(), last.after())));
        push(new UndoStep(
                earlier.label,
                List.copyOf(joined.values()),
                Stream.concat(earlier.sideEdits.stream(), step.sideEdits.stream())
                        .toList()));
        return done.element();
    }

    private void push(UndoStep step) {
        undone.forEach(dropped -> changesHeld -= dropped.changes.size());
        undone.clear();
        done.push(step);
        changesHeld += step.changes.size();
        while (done.size() > MAX_STEPS || changesHeld > MAX_CHANGES && done.size() > 1) {
            changesHeld -= done.removeLast().changes.size();
        }
    }

    /**
     * Passes the reverse of the latest step to {@code carryOut}, and returns its label. If that throws, the stack is
     * unchanged.
     */
    String undo(Consumer<UndoStep> carryOut) {
        if (done.isEmpty()) {
            throw new MoltException("There is nothing to undo.");
        }
        carryOut.accept(done.element().reversed());
        undone.push(done.pop());
        return undone.element().label;
    }

    String redo(Consumer<UndoStep> carryOut) {
        if (undone.isEmpty()) {
            throw new MoltException("There is nothing to redo.");
        }
        carryOut.accept(undone.element());
        done.push(undone.pop());
        return done.element().label;
    }

    void migrate(NameMigration migration) {
        for (Deque<UndoStep> steps : List.of(done, undone)) {
            List<UndoStep> migrated = steps.stream()
                    .map(step -> new UndoStep(
                            step.label,
                            step.changes.stream().map(migration::applyTo).toList(),
                            step.sideEdits.stream()
                                    .map(edit -> edit.migrated(migration))
                                    .toList()))
                    .toList();
            steps.clear();
            steps.addAll(migrated);
        }
    }

    void clear() {
        done.clear();
        undone.clear();
        changesHeld = 0;
    }
}
