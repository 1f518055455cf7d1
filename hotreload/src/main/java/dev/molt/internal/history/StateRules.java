package dev.molt.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.audio.LiveAudio;
import dev.molt.internal.core.audio.LiveSound;
import dev.molt.internal.core.input.LiveInput;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.storage.LiveStorage;
import dev.molt.internal.core.tick.LiveTicker;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.ParkedCallbacks;
import dev.molt.internal.reload.carry.ParkedValue;
import dev.molt.internal.reload.carry.Parking;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what belongs to the game's state. Threads, locks, files, sockets, native handles and a host's objects do not, and are left alone. */
final class StateRules implements Snapshot.Rules {
    private static final Set<String> ENGINE_STATE = Stream.of(
                    LiveActor.class, LiveTicker.class, LiveInput.class, LiveWorld.class)
            .map(Class::getPackageName)
            .collect(Collectors.toSet());
    private static final Set<Class<?>> OTHER_ENGINE_STATE = Set.of(
            LiveAudio.class,
            LiveSound.class,
            LiveStorage.class,
            Cell.class,
            Parking.class,
            ParkedValue.class,
            ParkedCallbacks.class,
            Forwarder.class);

    /** What the engine's objects hold that is about the session, and not about the game. */
    private static final Set<String> ENGINE_FIELDS_LEFT_ALONE = Set.of(
            "LiveWorld.settings",
            "LiveWorld.hostObjects",
            "LiveWorld.frameTimes",
            "Faults.reports",
            "Faults.headroomDue",
            "Actors.highestReservedId");

    /** The JDK's packages whose objects are plain data. Every other stands for something outside the game. */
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
                // A library's object that has a thread or a file is probably in use by that thread, or in step with
                // that file.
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
        } else if (name.startsWith("dev.molt.internal.")) {
            return ENGINE_STATE.contains(type.getPackageName()) || OTHER_ENGINE_STATE.contains(type.getNestHost());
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
            // What a class inherits from a lock, a weak reference or a stream is left alone, like those themselves.
            return isState(owner) || owner.getPackageName().equals("java.nio");
        }
        return !owner.getName().startsWith("dev.molt.internal.")
                || !ENGINE_FIELDS_LEFT_ALONE.contains(owner.getSimpleName() + "." + field.name());
    }

    /** That is how libGDX marks what has a native handle. Its textures and batches inherit the mark. */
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
