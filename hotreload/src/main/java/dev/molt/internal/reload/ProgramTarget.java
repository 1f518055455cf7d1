package dev.molt.internal.reload;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.agent.RenderThread;
import dev.molt.internal.reload.agent.RunningLoops;
import dev.molt.internal.reload.agent.StaticUsers;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.ApplicationClasses;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.runtime.PatchGate;
import dev.molt.internal.reload.source.SourceFile;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The reload target for a program that has its own {@code main}. Its classes can be patched but never swapped, and its
 * threads are not stopped for a reload.
 */
record ProgramTarget(LiveWorld world, ApplicationClasses application, Redefiner redefiner) implements ReloadTarget {
    private static final String REMEDY = "Start the program again to run the new code";

    @Override
    public Optional<Session> session() {
        return Optional.empty();
    }

    /**
     * Returns 1, so that all changes of a save are first tried as one commit. Otherwise a thread could run between two
     * commits, and see half of the save.
     */
    @Override
    public int mostSeparateChanges() {
        return 1;
    }

    @Override
    public Optional<Outcome> refusal(Route route) {
        if (route.replacesClasses()) {
            return Optional.of(waits(new SaveWaits(placeOfSwap(route), "the program's classes can only be patched")));
        }
        return application
                .firstLoaded(newClasses(route))
                .map(name -> waits(new SaveWaits(
                        requireNonNull(route.step().after().owner(name)).place(name, ""),
                        "the program has already loaded another version of " + name.replace('/', '.'))));
    }

    @Override
    public Outcome commit(Route route, Function<CommitTime, Outcome> commit) {
        RunningLoops loops = new RunningLoops(route);
        StaticUsers users = new StaticUsers(route.before(), redefiner);
        Function<CommitTime, Outcome> gated = time -> behindGate(() -> commit.apply(time), loops, users::hold);
        Outcome outcome;
        try {
            outcome = RenderThread.find()
                    .map(thread -> thread.call(() -> gated.apply(CommitTime.BETWEEN_FRAMES), placeOf(route)))
                    .orElseGet(() -> gated.apply(CommitTime.ANY_TIME));
        } catch (SaveWaits wait) {
            return waits(wait);
        }
        if (outcome instanceof Outcome.Landed landed) {
            loops.warnings().forEach(landed.warnings()::warn);
        }
        return outcome instanceof Outcome.Waits waits ? waits(waits.error()) : outcome;
    }

    private static Outcome behindGate(Supplier<Outcome> commit, RunningLoops loops, Consumer<List<Field>> holdUsers) {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        PatchGate gate = PatchGate.close(holdUsers);
        loops.watch(gate);
        Outcome outcome = null;
        try {
            // The commit may run the program's initializers, which expect the program's loader.
            thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            outcome = commit.get();
            return outcome;
        } finally {
            gate.open(outcome instanceof Outcome.Landed);
            thread.setContextClassLoader(context);
        }
    }

    private static Outcome waits(SaveWaits wait) {
        return waits(requireNonNull(wait.getMessage()));
    }

    private static Outcome waits(String message) {
        return new Outcome.Waits(message.replace(SaveWaits.REMEDY, REMEDY), true);
    }

    /** Returns the names of the classes in the saved files that no earlier version of the same file has declared. */
    private static Set<String> newClasses(Route route) {
        Change.Step step = route.step();
        Set<String> names = new HashSet<>();
        for (String path : route.saved()) {
            Unit unit = step.after().unit(path);
            ScriptLoader loader = route.before().loaderOfFile(path);
            if (unit != null) {
                unit.classes().keySet().stream()
                        .filter(name -> loader == null || loader.versionWith(name) == null)
                        .forEach(names::add);
            }
        }
        return names;
    }

    /**
     * Returns the source location, such as {@code Door.java:3}, to show in the error for a save that needs a swap. If
     * the reason for the swap begins with a file's name, the location is in that file. Otherwise it is in the first
     * saved file.
     */
    private static String placeOfSwap(Route route) {
        String cause = String.valueOf(route.swapCause());
        return firstPlace(
                route,
                Stream.concat(
                        route.step().reloaded().stream()
                                .filter(path -> cause.startsWith(SourceFile.fileName(path) + ":")),
                        route.saved().stream()));
    }

    private static String placeOf(Route route) {
        return firstPlace(route, route.saved().stream());
    }

    /** Returns the location of the first class in the first file of {@code paths}, such as {@code Door.java:3}. */
    private static String firstPlace(Route route, Stream<String> paths) {
        String path = paths.findFirst().orElse("");
        Unit unit = route.step().after().unit(path);
        return unit == null || unit.file().types().isEmpty()
                ? SourceFile.fileName(path) + ":1"
                : unit.place(unit.file().types().get(0), "");
    }
}
