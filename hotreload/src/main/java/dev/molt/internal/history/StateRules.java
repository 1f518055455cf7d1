package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.Synchronizers;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.io.Closeable;
import java.io.PrintStream;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which objects and fields belong to the game's state. Threads, files, sockets, native handles and a
 * host's objects do not, and are left alone. The engine's own classes say it themselves, with {@link Rewound} and
 * {@link NotRewound}.
 */
final class StateRules implements Snapshot.Rules {

    private static final List<Class<?>> OUTSIDE_THINGS = List.of(
            Thread.class,
            Executor.class,
            Future.class,
            Timer.class,
            TimerTask.class,
            Process.class,
            Runtime.class,
            Closeable.class,
            ThreadLocalRandom.class,
            Throwable.class);

    /** For a library's class, the fields that are declared to hold a thread, a file or the like. */
    private static final ClassValue<List<OpenField>> OUTSIDE_FIELDS = new ClassValue<>() {
        @Override
        protected List<OpenField> computeValue(Class<?> type) {
            return isLibrary(type) && !NativeState.isHeldBy(type)
                    ? ObjectKind.stateFields(type).stream()
                            .filter(field ->
                                    isOutsideThing(field.type()) && !Throwable.class.isAssignableFrom(field.type()))
                            .toList()
                    : List.of();
        }
    };

    private final Supplier<List<Object>> hostObjects;

    StateRules(Supplier<List<Object>> hostObjects) {
        this.hostObjects = hostObjects;
    }

    @Override
    public @Nullable List<OpenField> fieldsOf(Class<?> type) {
        try {
            if (NativeState.isHeldBy(type)) {
                // The object has native state, which cannot be restored. The snapshot lists it without fields, so that
                // a jump can find it and refuse.
                return List.of();
            } else if (JdkState.isStream(type) || Synchronizers.isCallback(type)) {
                return ObjectKind.stateFields(type);
            }
            List<OpenField> fields = isState(type) ? ObjectKind.stateFields(type) : null;
            return fields == null
                    ? null
                    : fields.stream().filter(StateRules::isState).toList();
        } catch (LinkageError optionalDependency) {
            return null;
        }
    }

    @Override
    public boolean skips(Object object) {
        List<Object> ofTheHost = hostObjects.get();
        return !ofTheHost.isEmpty() && ofTheHost.stream().anyMatch(each -> each == object)
                || JdkState.isStreamToOutside(object)
                || isTiedToOutside(object);
    }

    /**
     * Whether another thread may have completed this future, counted down this latch, or the like. That is assumed if
     * the game may have threads, and the game thread has not done so itself. A game that has objects from a host counts
     * as having threads, because Molt does not see the host start any.
     */
    @Override
    public boolean isAdvancedByOtherThreads(Object synchronizer) {
        OutsideWatch watch = OutsideWatch.ofThisThread();
        return (watch.mayHaveThreads() || !hostObjects.get().isEmpty()) && !watch.hasAdvanced(synchronizer);
    }

    /**
     * Whether the object is a library's, and holds a thread, a file or the like. It is then probably in use by that
     * thread, or must stay consistent with that file. A field does not count if it holds a {@code PrintStream}, an
     * in-memory stream, or an enum constant that implements {@code Executor}.
     */
    private static boolean isTiedToOutside(Object object) {
        List<OpenField> fields = OUTSIDE_FIELDS.get(object.getClass());
        return !fields.isEmpty()
                && fields.stream()
                        .map(field -> field.get(object))
                        .anyMatch(value -> value != null
                                && !(value instanceof Enum<?>)
                                && !(value instanceof PrintStream)
                                && !JdkState.isInMemory(value));
    }

    private static boolean isState(Class<?> type) {
        String name = type.getName();
        if (ScriptLoader.of(type) != null || Forwarder.class.isAssignableFrom(type)) {
            return true;
        } else if (isEngine(type)) {
            return type.getNestHost().isAnnotationPresent(Rewound.class);
        } else if (Synchronizers.includes(type)) {
            return true;
        } else if (isOutsideThing(type)) {
            return false;
        } else if (Layout.isJdk(type)) {
            return JdkState.isData(type);
        }
        return !isDisposable(type) && (!name.startsWith("com.fasterxml.") || JsonNode.class.isAssignableFrom(type));
    }

    private static boolean isState(OpenField field) {
        Class<?> owner = field.field().getDeclaringClass();
        if (Layout.isJdk(owner)) {
            // A field that a JDK class declares is restored only if that class's own objects are. For example, a
            // script's subclass of a stream does not get the stream's fields restored.
            return isState(owner);
        }
        // Only the engine's fields can be @NotRewound. Do not read the annotations of others, as that could load
        // classes.
        return !isEngine(owner) || !field.field().isAnnotationPresent(NotRewound.class);
    }

    private static boolean isEngine(Class<?> type) {
        return type.getName().startsWith("dev.molt.internal.");
    }

    /**
     * Whether the class implements an interface named {@code Disposable}. That is how libGDX marks objects with a
     * native handle, such as textures, which a snapshot cannot restore.
     */
    static boolean isDisposable(Class<?> type) {
        return type.isInterface() && type.getSimpleName().equals("Disposable")
                || Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                        .anyMatch(StateRules::isDisposable);
    }

    private static boolean isLibrary(Class<?> type) {
        return ScriptLoader.of(type) == null
                && !Layout.isJdk(type)
                && !type.getName().startsWith("dev.molt.");
    }

    private static boolean isOutsideThing(Class<?> type) {
        return OUTSIDE_THINGS.stream().anyMatch(each -> each.isAssignableFrom(type));
    }
}
