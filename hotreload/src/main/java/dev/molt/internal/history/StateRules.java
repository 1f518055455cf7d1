package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.Forwarder;
import java.io.Closeable;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which objects and fields belong to the game's state. Threads, locks, files, sockets, native handles and a
 * host's objects do not, and are left alone. The engine's own classes say it themselves, with {@link Rewound} and
 * {@link NotRewound}.
 */
final class StateRules implements Snapshot.Rules {

    /**
     * The JDK's packages whose objects are plain data, and so are restored. Objects of other JDK packages are taken to
     * be outside resources, such as files.
     */
    private static final Set<String> PLAIN_JDK_PACKAGES = Set.of(
            "java.lang",
            "java.util",
            "java.util.concurrent.atomic",
            "java.util.function",
            "java.util.random",
            "java.awt.geom");

    private static final Set<String> OTHER_PLAIN_JDK_CLASSES =
            Set.of("java.awt.Point", "java.awt.Rectangle", "java.awt.Dimension", "java.awt.Polygon");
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

    private final Supplier<List<Object>> hostObjects;

    StateRules(Supplier<List<Object>> hostObjects) {
        this.hostObjects = hostObjects;
    }

    @Override
    public @Nullable List<OpenField> fieldsOf(Class<?> type) {
        try {
            List<OpenField> fields = isState(type) ? ObjectKind.stateFields(type) : null;
            if (fields == null
                    || isLibrary(type)
                            && fields.stream()
                                    .anyMatch(field -> isOutsideThing(field.type())
                                            && !Throwable.class.isAssignableFrom(field.type()))) {
                // Leave the whole object alone. A library's object that holds a thread or a file is probably in use by
                // that thread, or must stay consistent with that file.
                return null;
            }
            return fields.stream().filter(StateRules::isState).toList();
        } catch (LinkageError optionalDependency) {
            return null;
        }
    }

    @Override
    public boolean skips(Object object) {
        List<Object> ofTheHost = hostObjects.get();
        return !ofTheHost.isEmpty() && ofTheHost.stream().anyMatch(each -> each == object);
    }

    private static boolean isState(Class<?> type) {
        String name = type.getName();
        if (ScriptLoader.of(type) != null || Forwarder.class.isAssignableFrom(type)) {
            return true;
        } else if (isEngine(type)) {
            return type.getNestHost().isAnnotationPresent(Rewound.class);
        } else if (isOutsideThing(type)) {
            return false;
        } else if (Layout.isJdk(type)) {
            return PLAIN_JDK_PACKAGES.contains(type.getPackageName())
                    || RandomGenerator.class.isAssignableFrom(type) && !SecureRandom.class.isAssignableFrom(type)
                    || OTHER_PLAIN_JDK_CLASSES.contains(name)
                    || name.startsWith("java.nio.Heap")
                    || type.getPackageName().equals("java.util.concurrent")
                            && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
        }
        return !isDisposable(type) && (!name.startsWith("com.fasterxml.") || JsonNode.class.isAssignableFrom(type));
    }

    private static boolean isState(OpenField field) {
        Class<?> owner = field.field().getDeclaringClass();
        if (Layout.isJdk(owner)) {
            // Fields that are inherited from a class such as a lock, a weak reference or a stream are not restored
            // either.
            return isState(owner) || owner.getPackageName().equals("java.nio");
        }
        // Reading the annotations of a script's field could load classes, and only the engine's fields have the mark.
        return !isEngine(owner) || !field.field().isAnnotationPresent(NotRewound.class);
    }

    private static boolean isEngine(Class<?> type) {
        return type.getName().startsWith("dev.molt.internal.");
    }

    /**
     * Whether the class implements an interface named {@code Disposable}. That is how libGDX marks objects with a
     * native handle, such as textures, which a snapshot cannot restore.
     */
    private static boolean isDisposable(Class<?> type) {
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
