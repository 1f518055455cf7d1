package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.graph.SnapshotTaker;
import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.load.LibraryLoader;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.update.InitializerReach;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Undoes the initialization of the classes that were first used after a snapshot, which the JVM cannot do. Most get
 * back the values that their static initializer gave them. That is not enough for a script class whose initializer uses
 * other state, for example to register itself. Such a class counts as not initialized, and is replaced by a fresh copy
 * before the game goes on. So is one whose initializer has thrown. For the game thread.
 */
final class FirstUses {
    /**
     * The size limit for a snapshot of one class's initial statics, which may lead to a large graph of objects. Above
     * it, only the primitive fields are kept.
     */
    private static final long MOST_BYTES_OF_INITIAL_STATICS = 4 << 20;

    private final CodeSwitch code;
    private final SnapshotTaker initialStaticsTaker;

    /** The statics of each class that was first used during play, as its initializer left them. */
    private final Map<Class<?>, Snapshot> initialStatics = new LinkedHashMap<>();

    /** The script classes whose static initializers use state outside their own class, and so must run again. */
    private final Set<Class<?>> usingOtherState = new HashSet<>();

    private boolean needsSnapshot;

    /** The platform's count of unfinished static initializers at the last call of {@link #noteFailures}. */
    private int unfinishedSeen;

    FirstUses(SnapshotTaker initialStaticsTaker, CodeSwitch code) {
        this.code = code;
        this.initialStaticsTaker = initialStaticsTaker;
    }

    /** Records the initial values of the class's static fields. Call it just after its static initializer has run. */
    void note(Class<?> type) {
        List<OpenField> statics = GameState.staticsOf(type);
        try {
            initialStatics.put(type, initialStaticsTaker.take(List.of(), statics, MOST_BYTES_OF_INITIAL_STATICS));
        } catch (Snapshot.TooLarge tables) {
            List<OpenField> primitives =
                    statics.stream().filter(field -> !field.isReference()).toList();
            initialStatics.put(type, initialStaticsTaker.take(List.of(), primitives, Long.MAX_VALUE));
        }
        if (ScriptLoader.of(type) != null
                && InitializerReach.usesOtherState(type, code.generation(), usingOtherState)) {
            usingOtherState.add(type);
            needsSnapshot = true;
        }
    }

    /**
     * Records the script classes whose static initializers have thrown since the last call. The JVM never runs those
     * again: each later use throws a {@code NoClassDefFoundError}.
     */
    void noteFailures() {
        int unfinished = code.generation().platform().unfinishedClasses().get();
        if (unfinished == unfinishedSeen) {
            return;
        }
        unfinishedSeen = unfinished;
        for (Class<?> type : failedClasses()) {
            // The statics of such a class cannot be read, so its snapshot is empty.
            initialStatics.put(type, initialStaticsTaker.take(List.of(), List.of(), Long.MAX_VALUE));
            needsSnapshot |= usingOtherState.add(type);
        }
    }

    /** The running code's classes whose static initializers have thrown. */
    List<Class<?>> failedClasses() {
        if (code.generation().platform().unfinishedClasses().get() == 0) {
            // Each snapshot asks, so spare it a search of every loader in the usual case.
            return List.of();
        }
        return code.generation().loaders().stream()
                .flatMap(loader -> loader.initializations().failedOnThisThread().stream())
                .toList();
    }

    /**
     * Whether, since the last call, a script's static initializer has thrown, or has used state outside its class.
     * Running that frame again would not repeat the initializer, so the frame needs a snapshot.
     */
    boolean takeNeedForSnapshot() {
        noteFailures();
        boolean needs = needsSnapshot;
        needsSnapshot = false;
        return needs;
    }

    /**
     * Undoes the initialization of the classes that were first used after that moment. Call it before the moment's
     * snapshot is restored.
     */
    void undoThoseAfter(Moment moment) {
        List<Class<?>> later = new ArrayList<>(initialStatics.keySet());
        Collections.reverse(later);
        later.stream()
                .filter(type -> !moment.classesInUse().contains(type))
                .forEach(type -> requireNonNull(initialStatics.get(type)).restore());
        usingOtherState.forEach(type -> requireNonNull(ScriptLoader.of(type))
                .initializations()
                .setUndone(type, !moment.classesInUse().contains(type)));
        LibraryLoader libraries = moment.code().generation().platform().libraries();
        LoadedClasses.definedBy(libraries).stream()
                .filter(type -> !moment.classesInUse().contains(type)
                        && libraries.hasNoInitializer(type)
                        && LoadedClasses.isInitialized(type))
                .forEach(FirstUses::clearStatics);
    }

    /**
     * Forgets the recorded initial statics of the script classes whose initialization no jump can undo any more.
     * {@code timeline} has the timeline's snapshots, oldest first, and {@code others} any further ones that may be
     * restored.
     */
    void keepOnlyFor(List<Moment> timeline, List<Moment> others) {
        Set<ScriptLoader> loaders = code.generation().loaders();
        Stream.concat(timeline.stream(), others.stream())
                .map(Moment::code)
                .distinct()
                .forEach(version -> loaders.addAll(version.files().values()));
        List<Moment> oldest =
                Stream.concat(timeline.stream().limit(1), others.stream()).toList();
        initialStatics
                .keySet()
                .removeIf(type -> ScriptLoader.of(type) != null
                        && (!loaders.contains(ScriptLoader.of(type))
                                || oldest.stream()
                                        .allMatch(
                                                moment -> moment.classesInUse().contains(type))));
        usingOtherState.retainAll(initialStatics.keySet());
    }

    /** The script loaders that this object keeps in memory. */
    List<ScriptLoader> loaders() {
        return initialStatics.keySet().stream()
                .flatMap(type -> Stream.ofNullable(ScriptLoader.of(type)))
                .toList();
    }

    void clear() {
        initialStatics.clear();
        usingOtherState.clear();
        needsSnapshot = false;
    }

    /**
     * Sets a class's non-final statics to zero or null, which is how they begin in a class without a static
     * initializer.
     */
    private static void clearStatics(Class<?> type) {
        for (OpenField field : GameState.staticsOf(type)) {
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
}
