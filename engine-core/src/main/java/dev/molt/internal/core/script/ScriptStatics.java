package dev.molt.internal.core.script;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.SwitchPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Resets the static fields of scripts that were compiled ahead, as in a test or a built game, where no fresh classes
 * can be loaded. The build gives each class a copy of its static initializer, and calls {@link #use} wherever the JVM
 * would initialize the class. After {@link #reset}, the copies therefore run in the order in which the originals would.
 */
public final class ScriptStatics {
    /** The name of the generated method that holds the copy of a class's static initializer. */
    public static final String INITIALIZER = "molt$initialize";

    /**
     * Stays valid until the first {@link #reset}. The JIT treats a switch point's state as a constant, so {@link #use}
     * costs nothing in a game that is never reset.
     */
    private static final SwitchPoint NEVER_RESET = new SwitchPoint();

    private static final AtomicInteger RESETS = new AtomicInteger();

    private static final ClassValue<ClassState> STATES = new ClassValue<>() {
        @Override
        protected ClassState computeValue(Class<?> type) {
            return new ClassState(type.getSuperclass());
        }
    };

    private static final Set<Class<?>> REGISTERED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private ScriptStatics() {}

    /** The classes that have been initialized since the last reset. */
    public static List<Class<?>> initializedClasses() {
        return new ArrayList<>(REGISTERED)
                .stream()
                        .filter(type -> STATES.get(type).resetsSeen == RESETS.get())
                        .toList();
    }

    /** Makes each script class run its static initializer again when it is next used. */
    public static void reset() {
        RESETS.incrementAndGet();
        if (!NEVER_RESET.hasBeenInvalidated()) {
            SwitchPoint.invalidateAll(new SwitchPoint[] {NEVER_RESET});
        }
    }

    /** Registers the copy of a class's static initializer. The real initializer calls this before anything else. */
    public static void register(Class<?> type, MethodHandle initializer) {
        ClassState state = STATES.get(type);
        state.update();
        state.initializer = initializer;
        REGISTERED.add(type);
    }

    /** Initializes the class again, if the JVM has initialized it and there has been a reset since. */
    public static void use(Class<?> type) {
        if (NEVER_RESET.hasBeenInvalidated()) {
            STATES.get(type).update();
        }
    }

    private static final class ClassState {
        private final @Nullable Class<?> superclass;
        private volatile @Nullable MethodHandle initializer;
        private volatile int resetsSeen;
        private boolean running;

        ClassState(@Nullable Class<?> superclass) {
            this.superclass = superclass;
        }

        void update() {
            if (resetsSeen != RESETS.get()) {
                initialize();
            }
        }

        /**
         * Runs the copy of the static initializer, after the superclass's. As in the JVM, other threads wait for it,
         * and a recursive use of the class on this thread returns at once.
         */
        private synchronized void initialize() {
            int resets = RESETS.get();
            if (running || resetsSeen == resets) {
                return;
            }
            running = true;
            try {
                if (superclass != null) {
                    use(superclass);
                }
                MethodHandle copy = initializer;
                if (copy != null) {
                    copy.invokeExact();
                }
                resetsSeen = resets;
            } catch (Throwable thrown) {
                throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
            } finally {
                running = false;
            }
        }
    }
}
