package dev.molt.internal.history;

import dev.molt.Component;
import dev.molt.internal.core.jdk.RegionalSettings;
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
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of a live game, and restores them. For the game thread. */
final class GameState {
    private static final int PART_OF_THE_HEAP_FOR_A_HOST = 16;

    final RecordedFiles files = new RecordedFiles();
    final FirstUses firstUses;

    private final LiveWorld world;
    private final ReloadPipeline pipeline;
    private final CodeSwitch code;
    private final StateRules rules;
    private final SnapshotTaker taker;
    private final SnapshotTaker hostTaker;

    GameState(LiveWorld world, ReloadPipeline pipeline) {
        this.world = world;
        this.pipeline = pipeline;
        code = pipeline.codeSwitch();
        rules = new StateRules(world.context()::hostObjects);
        taker = new SnapshotTaker(rules);
        firstUses = new FirstUses(takerOutsideTheWorld(rules), code);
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

            @Override
            public boolean isAdvancedByOtherThreads(Object synchronizer) {
                return rules.isAdvancedByOtherThreads(synchronizer);
            }
        });
    }

    /** Starts a series of snapshots for one play. */
    SnapshotSeries newSeries() {
        return new SnapshotSeries(taker);
    }

    /**
     * Takes a snapshot of the game. It throws {@link Snapshot.TooLarge} if that needs more than {@code mostBytes}.
     *
     * @param earlierClasses the classes in use at an earlier snapshot. To save memory, the new one shares this set if
     *     it has the same classes
     */
    Moment take(SnapshotSeries series, Set<Class<?>> earlierClasses, int events, long mostBytes) {
        CodeVersion version = code.current();
        Set<Class<?>> classes = new LinkedHashSet<>();
        version.generation().loaders().forEach(loader -> classes.addAll(loader.initializedClasses()));
        LoadedClasses.definedBy(version.generation().platform().libraries()).stream()
                .filter(LoadedClasses::isInitialized)
                .forEach(classes::add);

        List<OpenField> statics = new ArrayList<>();
        classes.forEach(type -> statics.addAll(staticsOf(type)));
        classes.addAll(firstUses.failedClasses());
        return new Moment(
                world.frame(),
                events,
                series.take(List.of(world, pipeline.parking(), files), statics, mostBytes),
                version,
                classes.equals(earlierClasses) ? earlierClasses : classes,
                world.storage().written(),
                RegionalSettings.now());
    }

    /**
     * Takes a snapshot of one of the host's objects and the data that it leads to, leaving out components and the
     * engine's own objects. The result is empty if that needs too much memory.
     */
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
        firstUses.noteFailures();
        code.activate(moment.code());
        firstUses.undoThoseAfter(moment);
        moment.region().apply();
        moment.snapshot().restore();
    }

    static List<OpenField> staticsOf(Class<?> type) {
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
