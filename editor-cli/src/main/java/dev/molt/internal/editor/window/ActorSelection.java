package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The actors that are selected in the editor. The selection changes on Swing's thread, and may be read on any. */
final class ActorSelection {
    static final int NONE = DrawnBounds.NONE;

    private final List<Runnable> listeners = new ArrayList<>();
    private volatile List<Integer> ids = List.of();

    /** Returns the actor that was selected last, which is the one that the inspector shows, or {@link #NONE}. */
    int id() {
        List<Integer> now = ids;
        return now.isEmpty() ? NONE : now.get(now.size() - 1);
    }

    /** Returns the selected actors' ids, in the order in which they were selected. */
    List<Integer> ids() {
        return ids;
    }

    /** Returns the actor that was selected last as a command's argument, such as {@code #3}. */
    Optional<String> word() {
        int now = id();
        return now == NONE ? Optional.empty() : Optional.of("#" + now);
    }

    void set(int actor) {
        set(actor == NONE ? List.of() : List.of(actor));
    }

    void set(List<Integer> actors) {
        List<Integer> distinct = actors.stream().distinct().toList();
        if (!distinct.equals(ids)) {
            ids = distinct;
            listeners.forEach(Runnable::run);
        }
    }

    void add(List<Integer> actors) {
        set(Stream.concat(ids.stream(), actors.stream()).toList());
    }

    void retain(Predicate<Integer> stays) {
        set(ids.stream().filter(stays).toList());
    }

    void toggle(int actor) {
        if (ids.contains(actor)) {
            retain(each -> each != actor);
        } else {
            add(List.of(actor));
        }
    }

    void listen(Runnable listener) {
        listeners.add(listener);
    }
}
