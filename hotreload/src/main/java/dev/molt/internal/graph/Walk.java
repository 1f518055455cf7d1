package dev.molt.internal.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Goes through the objects that some roots lead to. It does not recurse, so a list may be a million nodes long. */
public final class Walk {
    /** Decides where the walk goes. */
    public interface Visitor {
        /** How to look into the object; null to pass it by. A visitor passes by what it has entered before, or the walk would not end. */
        @Nullable
        Adapter enter(Object object);
    }

    private final Visitor visitor;
    private final Deque<Object> objects = new ArrayDeque<>();
    private final Deque<Adapter> adapters = new ArrayDeque<>();

    public Walk(Visitor visitor) {
        this.visitor = visitor;
    }

    /** Shows the visitor the object. What it holds waits for {@link #run}. */
    public void add(@Nullable Object object) {
        Adapter adapter = object == null ? null : visitor.enter(object);
        if (object != null && adapter != null && adapter.size(object) > 0) {
            objects.push(object);
            adapters.push(adapter);
        }
    }

    /** Shows the visitor everything that the added objects lead to. */
    public void run() {
        while (!objects.isEmpty()) {
            Object object = objects.pop();
            Adapter adapter = adapters.pop();
            for (int i = 0, size = adapter.size(object); i < size; i++) {
                add(adapter.get(object, i));
            }
        }
    }
}
