package dev.molt.internal.core.actor;

import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/**
 * Reports each write of a script to a {@code Vector2f} to the worlds in which an {@code ActorIndex}, such as that of
 * the colliders, is watching vectors for changes. A vector does not know its actor or its world, so every such world is
 * told. Usually there is none, and a write then costs one null check.
 */
public final class VectorWrites {
    /**
     * A node in the linked list of the index registries that are told of writes to vectors. The list is immutable, so
     * any thread may walk it without a lock.
     */
    private record Watcher(IndexRegistry registry, @Nullable Watcher next) {}

    private static final class Watchers {
        /**
         * The head of the list of registries to notify, or null. It is not volatile, so that the JIT can move the null
         * check in {@link VectorWrites#note} out of a script's loop. That is safe, because a game thread adds its own
         * world's registry, and so sees it, as do the threads that it hands work to.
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
