package dev.molt.internal.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Goes through the objects that some roots lead to. It does not recurse, so a list may be a million nodes long. */
public final class Walk {
    /** Decides where the walk goes. */
    public interface Visitor {
        /**
         * Returns how to read the object's references, or null to skip it. It must skip objects that it has entered
         * before, or a cycle would never end.
         */
        @Nullable
        Adapter enter(Object object);
    }

    private final Visitor visitor;
    private final Deque<Object> objects = new ArrayDeque<>();
    private final Deque<Adapter> adapters = new ArrayDeque<>();

    public Walk(Visitor visitor) {
        this.visitor = visitor;
    }

    /** Visits the object at once. The objects that it refers to are visited by {@link #run}. */
    public void add(@Nullable Object object) {
        Adapter adapter = object == null ? null : visitor.enter(object);
        if (object != null && adapter != null && adapter.size(object) > 0) {
            objects.push(object);
            adapters.push(adapter);
        }
    }

    /** Visits everything that the added objects lead to. */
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
