package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotSeries;
import dev.molt.internal.graph.SnapshotTaker;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.CodeVersion;
import dev.molt.internal.reload.ReloadPipeline;
import dev.molt.internal.reload.load.LibraryLoader;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of a live game, and restores them. For the game thread. */
final class GameState {
    /**
     * The size limit for a snapshot of one class's initial statics, which may lead to a large graph of objects. Above
     * it, only the primitive fields are kept.
     */
    private static final long MOST_BYTES_OF_INITIAL_STATICS = 4 << 20;

    private static final int PART_OF_THE_HEAP_FOR_A_HOST = 16;

    private final LiveWorld world;
    private final ReloadPipeline pipeline;
    private final CodeSwitch code;
    private final SnapshotTaker taker;
    private final SnapshotTaker initialStaticsTaker;
    private final SnapshotTaker hostTaker;

    /** The statics of each class that was first used during play, as its initializer left them. */
    private final Map<Class<?>, Snapshot> initialStatics = new LinkedHashMap<>();

    GameState(LiveWorld world, ReloadPipeline pipeline) {
        this.world = world;
        this.pipeline = pipeline;
        code = pipeline.codeSwitch();
        StateRules rules = new StateRules(world.context()::hostObjects);
        taker = new SnapshotTaker(rules);
        initialStaticsTaker = takerOutsideTheWorld(rules);
        hostTaker = takerOutsideTheWorld(new StateRules(List::of));
    }

    private static SnapshotTaker takerOutsideTheWorld(StateRules rules) {
        return new SnapshotTaker(new Snapshot.Rules() {
            @Override
            public @Nullable List<OpenField> fieldsOf(Class<?> type) {
                boolean ofTheWorld = Component.class.isAssignableFrom(type)
                        || type.getName().startsWith("dev.molt.internal.") && type != Cell.class;
                return ofTheWorld ? null : rules.fieldsOf(type);
            }

            @Override
            public boolean skips(Object object) {
                return rules.skips(object);
            }
        });
    }

    /** Starts a series of snapshots for one play. */
    SnapshotSeries newSeries() {
        return new SnapshotSeries(taker);
    }

    /** Takes a snapshot of the game. It throws {@link Snapshot.TooLarge} if that needs more than {@code mostBytes}. */
    Moment take(SnapshotSeries series, int events, long mostBytes) {
        CodeVersion version = code.current();
        Set<Class<?>> classes = new LinkedHashSet<>();
        version.generation().loaders().forEach(loader -> classes.addAll(loader.initializedClasses()));
        LoadedClasses.definedBy(version.generation().platform().libraries()).stream()
                .filter(LoadedClasses::isInitialized)
                .forEach(classes::add);
        List<OpenField> statics = new ArrayList<>();
        classes.forEach(type -> statics.addAll(staticsOf(type)));
        return new Moment(
                world.frame(),
                events,
                series.take(List.of(world, pipeline.parking()), statics, mostBytes),
                version,
                classes);
    }

    /** The plain data that one of the host's objects leads to. Empty if that is too much to keep. */
    Optional<Snapshot> takeOfHost(Object object) {
        try {
            return Optional.of(hostTaker.take(
                    List.of(object), List.of(), Runtime.getRuntime().maxMemory() / PART_OF_THE_HEAP_FOR_A_HOST));
        } catch (Snapshot.TooLarge tooLarge) {
            return Optional.empty();
        }
    }

    /**
     * Restores the code and the state of that moment. No script code runs, except {@code hashCode} on the keys of
     * concurrent containers.
     */
    void restore(Moment moment) {
        code.activate(moment.code());
        // The JVM cannot undo a class's initialization. So a class that was first used after the moment gets back the
        // values that its static initializer gave it.
        List<Class<?>> later = new ArrayList<>(initialStatics.keySet());
        Collections.reverse(later);
        later.stream()
                .filter(type -> !moment.classesInUse().contains(type))
                .forEach(type -> requireNonNull(initialStatics.get(type)).restore());
        LibraryLoader libraries = moment.code().generation().platform().libraries();
        LoadedClasses.definedBy(libraries).stream()
                .filter(type -> !moment.classesInUse().contains(type)
                        && libraries.hasNoInitializer(type)
                        && LoadedClasses.isInitialized(type))
                .forEach(GameState::clearStatics);
        moment.snapshot().restore();
    }

    /**
     * Saves a class's statics just after its initializer has run, so that a jump to an earlier frame can restore them.
     */
    void noteFirstUse(Class<?> type) {
        try {
            initialStatics.put(
                    type, initialStaticsTaker.take(List.of(), staticsOf(type), MOST_BYTES_OF_INITIAL_STATICS));
        } catch (Snapshot.TooLarge tables) {
            initialStatics.put(
                    type,
                    initialStaticsTaker.take(
                            List.of(),
                            staticsOf(type).stream()
                                    .filter(field -> !field.isReference())
                                    .toList(),
                            Long.MAX_VALUE));
        }
    }

    void forgetAllFirstUses() {
        initialStatics.clear();
    }

    /** Drops the initial statics of the script classes that no snapshot can need any more. */
    void forgetFirstUses(Predicate<Class<?>> isNeeded) {
        initialStatics.keySet().removeIf(type -> ScriptLoader.of(type) != null && !isNeeded.test(type));
    }

    /**
     * Sets a class's non-final statics to zero or null, which is how they begin in a class without a static
     * initializer.
     */
    private static void clearStatics(Class<?> type) {
        for (OpenField field : staticsOf(type)) {
            if (Modifier.isFinal(field.field().getModifiers())) {
                continue;
            }
            if (field.isReference()) {
                field.set(null, null);
            } else {
                field.setBits(null, 0);
            }
        }
    }

    private static List<OpenField> staticsOf(Class<?> type) {
        try {
            // Skip the compiler's own fields, such as the table for a switch on an enum. They are not game state.
            return OpenField.staticsOf(type).stream()
                    .filter(field -> !field.name().startsWith("$"))
                    .toList();
        } catch (LinkageError optionalDependency) {
            return List.of();
        }
    }
}
