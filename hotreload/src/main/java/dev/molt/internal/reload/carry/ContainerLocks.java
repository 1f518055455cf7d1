package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.util.Collection;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The locks of the JDK's synchronized containers. The swap holds a container's lock while it works on it, to keep other
 * threads out.
 */
final class ContainerLocks {
    private static final long WAIT_MILLIS = 1000;

    private final Map<Object, Object> lockByContainer = new IdentityHashMap<>();

    /** Whether that class of the JDK synchronizes its methods. */
    static boolean synchronizes(Class<?> type) {
        return Vector.class.isAssignableFrom(type)
                || type == Hashtable.class
                || type == CopyOnWriteArrayList.class
                || isWrapper(type);
    }

    /**
     * Registers the containers' locks for {@link #holding}, and returns null. If another thread holds one of them for
     * too long, it registers none and returns that container. A helper thread tries the locks, because a wait for
     * {@code synchronized} cannot be interrupted.
     */
    @Nullable
    Object addUnlessOneIsHeld(List<Object> containers) {
        List<Object> toTry = containers.stream()
                .filter(container -> !Thread.holdsLock(lockOf(container)))
                .toList();
        Object held = toTry.isEmpty() ? null : firstThatIsHeld(toTry);
        if (held == null) {
            containers.forEach(container -> add(container, lockOf(container)));
        }
        return held;
    }

    /** Does the work with the container's lock, if it has one. */
    <T extends @Nullable Object> T holding(Object container, Supplier<T> work) {
        Object lock = lockByContainer.get(container);
        if (lock == null) {
            return work.get();
        }
        synchronized (lock) {
            return work.get();
        }
    }

    void runHolding(Object container, Runnable work) {
        holding(container, () -> {
            work.run();
            return container;
        });
    }

    /**
     * Registers the lock for the container and for the containers inside it. The lock of a {@code synchronizedSet}, for
     * example, also guards the wrapped {@code HashSet} and that set's map.
     */
    private void add(Object container, Object lock) {
        if (lockByContainer.putIfAbsent(container, lock) != null) {
            return;
        }
        for (OpenField field : OpenField.instanceFieldsOf(JdkClasses.baseOf(container.getClass()))) {
            Object inner = field.isReference() ? field.get(container) : null;
            if (inner instanceof Collection<?> || inner instanceof Map<?, ?>) {
                add(inner, lock);
            }
        }
    }

    private static @Nullable Object firstThatIsHeld(List<Object> containers) {
        AtomicReference<@Nullable Object> awaited = new AtomicReference<>();
        Thread trial = new Thread(
                () -> {
                    for (Object container : containers) {
                        awaited.set(container);
                        synchronized (lockOf(container)) {
                            awaited.set(null);
                        }
                    }
                },
                "molt-lock-trial");
        trial.setDaemon(true);
        trial.start();
        try {
            trial.join(WAIT_MILLIS);
        } catch (InterruptedException overTheTimeLimit) {
            Thread.currentThread().interrupt();
        }
        return awaited.get();
    }

    private static Object lockOf(Object container) {
        Class<?> type = container.getClass();
        if (type == CopyOnWriteArrayList.class) {
            return requireNonNull(OpenField.of(type, "lock").get(container));
        } else if (!isWrapper(type)) {
            return container;
        }
        while (isWrapper(type.getSuperclass())) {
            type = type.getSuperclass();
        }
        return requireNonNull(OpenField.of(type, "mutex").get(container));
    }

    private static boolean isWrapper(Class<?> type) {
        return type.getName().startsWith("java.util.Collections$Synchronized");
    }
}
