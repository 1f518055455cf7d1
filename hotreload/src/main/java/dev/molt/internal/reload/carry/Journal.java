package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.access.OpenField;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An undo log of the writes that one reload makes to live objects. */
public final class Journal {
    private final Deque<Runnable> writes = new ArrayDeque<>();
    private final List<Runnable> refills = new ArrayList<>();

    public void onUndo(Runnable restore) {
        writes.push(restore);
    }

    /**
     * Adds an undo step that runs after all ordinary ones. It is meant for refilling a container: that calls the keys'
     * {@code hashCode} or {@code compareTo}, so their fields must be restored first.
     */
    void onUndoLast(Runnable refill) {
        refills.add(refill);
    }

    public void set(Field field, @Nullable Object holder, @Nullable Object value) {
        OpenField open = OpenField.of(field);
        Object before = open.get(holder);
        open.set(holder, value);
        onUndo(() -> open.set(holder, before));
    }

    /**
     * Undoes the writes, newest first. The runner runs each step, and must catch what it throws so the rest still run.
     */
    public void undo(Consumer<Runnable> runner) {
        writes.forEach(runner);
        refills.forEach(runner);
    }
}
