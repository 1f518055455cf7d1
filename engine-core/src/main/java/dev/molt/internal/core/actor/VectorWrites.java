package dev.molt.internal.core.actor;

import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/**
 * Passes scripts' writes to vectors on to the worlds whose indexes watch any. A vector does not know its actor or its
 * world, so each such world is asked. Mostly there is none, and a write then costs one test for null.
 */
public final class VectorWrites {
    /** The list is immutable, so any thread may walk it without a lock. */
    private record Watcher(IndexRegistry registry, @Nullable Watcher next) {}

    private static final class Watchers {
        /**
         * This is not volatile, so that the JIT can move the test out of a script's loop. A game thread sees its own
         * registration in any case, and so do the threads that it hands work to.
         */
        @Nullable
        Watcher first;
    }

    private static final Watchers WATCHERS = new Watchers();

    private VectorWrites() {}

    /** Rewritten scripts call this before they write the vector, or pass it to code that may. */
    public static void note(@Nullable Vector2f vector) {
        for (Watcher watcher = WATCHERS.first; watcher != null; watcher = watcher.next) {
            if (vector != null) {
                watcher.registry.noteWriteTo(vector);
            }
        }
    }

    static synchronized void add(IndexRegistry registry) {
        WATCHERS.first = new Watcher(registry, WATCHERS.first);
    }

    static synchronized void remove(IndexRegistry registry) {
        Watcher others = null;
        for (Watcher watcher = WATCHERS.first; watcher != null; watcher = watcher.next) {
            if (watcher.registry != registry) {
                others = new Watcher(watcher.registry, others);
            }
        }
        WATCHERS.first = others;
    }
}
