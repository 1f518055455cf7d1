package dev.molt.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the calling thread's value of a thread-local, without making it compute an initial value. */
public final class ThreadLocals {
    private ThreadLocals() {}

    /** The calling thread's tables of values: that of plain thread-locals, and that of inheritable ones. */
    public static List<Object> tables() {
        return Stream.of("threadLocals", "inheritableThreadLocals")
                .map(name -> OpenField.of(Thread.class, name).get(Thread.currentThread()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns an array with the value, or an empty one if the thread has none yet. */
    static @Nullable Object[] copy(ThreadLocal<?> local) {
        for (Object table : tables()) {
            for (Object entry : (Object[])
                    requireNonNull(OpenField.of(table.getClass(), "table").get(table))) {
                if (entry instanceof Reference<?> key && key.get() == local) {
                    return new @Nullable Object[] {
                        OpenField.of(entry.getClass(), "value").get(entry)
                    };
                }
            }
        }
        return new Object[0];
    }

    // The value was read from this very thread-local, so it has the right type.
    @SuppressWarnings("unchecked")
    static void restore(ThreadLocal<?> local, Object[] copy) {
        if (copy.length == 0) {
            local.remove();
        } else {
            ((ThreadLocal<Object>) local).set(copy[0]);
        }
    }
}
