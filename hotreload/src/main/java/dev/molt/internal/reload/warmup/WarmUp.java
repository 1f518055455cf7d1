package dev.molt.internal.reload.warmup;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.commit.Commit;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Platform;
import dev.molt.internal.reload.load.ThreadsInOldCode;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Plan;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Reloads a sample script in a world of its own, in the background, so that the JVM has loaded and JIT-compiled the
 * compiler and the reloader before the user's first save. It shares only the compiler with the project.
 */
public final class WarmUp implements AutoCloseable {
    /** The delay before the warm-up begins, which leaves the processor to the game's first frames and its window. */
    private static final long DELAY_NANOS = 1_000_000_000;

    private static final int ROUNDS = 200;

    /**
     * How many of the warm-up's reloads really apply a patch. Redefining a class pauses every thread briefly, so the
     * remaining reloads only plan a patch, and then apply a swap.
     */
    private static final int ROUNDS_THAT_PATCH = 2;

    private static final long LONGEST_NANOS = 3_000_000_000L;

    /** The pause between rounds, which leaves the processor and the compiler to the game and to real reloads. */
    private static final long REST_NANOS = 2_000_000;

    private static final String NAME = "WarmUpScript";
    private static final String PATH = "scripts/" + NAME + ".java";

    private final Project project;
    private final Supplier<ScriptCompiler> compiler;
    private final BuildType buildType;
    private final PatchPlanner planner;

    private volatile boolean closed;

    public WarmUp(Project project, Supplier<ScriptCompiler> compiler, BuildType buildType, PatchPlanner planner) {
        this.planner = planner;
        this.project = project;
        this.compiler = compiler;
        this.buildType = buildType;
    }

    /**
     * Starts the warm-up thread. At its end it runs {@code prepareLive}, which fills the caches for the real scripts.
     */
    public void start(Runnable prepareLive) {
        Thread thread = new Thread(
                () -> {
                    LockSupport.parkNanos(DELAY_NANOS);
                    if (!closed) {
                        run(ROUNDS);
                        prepareLive.run();
                    }
                },
                "molt-rehearsal");
        thread.setDaemon(true);
        // Ignore failures: the project may be closed while this thread runs, and a failed warm-up costs only speed.
        thread.setUncaughtExceptionHandler((ended, failure) -> {});
        thread.start();
    }

    /** Runs up to that many reloads on this thread, and returns how many succeeded. */
    public int run(int rounds) {
        long began = System.nanoTime();
        String sample = readSample();
        try (Platform platform = Platform.of(project, List.of(), null, buildType, planner.patches())) {
            LiveScripts scripts = new LiveScripts(
                    new Generation(platform).next(compile(Program.EMPTY, sample).applyTo(Program.EMPTY)));
            LiveWorld world = new LiveWorld(project, Settings.DEFAULT, scripts, new Log());
            for (int i = 0; i < 10; i++) {
                world.spawn(NAME).add(requireNonNull(scripts.find(NAME)).create());
            }
            int landed = 0;
            for (int round = 1;
                    round <= rounds && !closed && (round == 1 || System.nanoTime() - began < LONGEST_NANOS);
                    round++) {
                Generation running = scripts.current();
                Change change = compile(running.program(), sample.replace("\"take 0\"", "\"take " + round + "\""));
                Route route = planner.route(running, change);
                boolean patches = round <= ROUNDS_THAT_PATCH;
                ClassMapping mapping = patches
                        ? route.load()
                        : new ClassMapping(running, change.applyTo(running.program()), List.of(), Set.of());
                mapping.prepare();
                Outcome outcome = Commit.run(
                        world,
                        scripts,
                        mapping,
                        patches ? route.patch() : Patch.NONE,
                        new Parking(),
                        ThreadsInOldCode.NONE,
                        CommitTime.BETWEEN_FRAMES);
                landed += outcome instanceof Outcome.Landed ? 1 : 0;
                LockSupport.parkNanos(REST_NANOS);
            }
            return landed;
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private Change compile(Program running, String source) {
        Map<String, SourceFile> sources = Map.of(PATH, SourceFile.of(PATH, source.getBytes(StandardCharsets.UTF_8)));
        return Change.merge(Plan.of(running, Build.of(running, sources, sources.keySet(), Map.of(), compiler))
                .changes());
    }

    private static String readSample() {
        try (InputStream in = requireNonNull(WarmUp.class.getResourceAsStream(NAME + ".script"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
