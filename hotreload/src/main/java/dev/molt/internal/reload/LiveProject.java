package dev.molt.internal.reload;

import dev.molt.internal.compile.BuildType;
import dev.molt.internal.compile.ProjectLibraries;
import dev.molt.internal.guard.Watchdog;
import dev.molt.internal.load.Generation;
import dev.molt.internal.load.LiveScripts;
import dev.molt.internal.play.Session;
import dev.molt.internal.project.Project;
import dev.molt.internal.project.Settings;
import dev.molt.internal.project.SettingsFile;
import dev.molt.internal.reload.patch.Patching;
import dev.molt.internal.report.Log;
import dev.molt.internal.report.Wording;
import dev.molt.internal.watch.Watcher;
import dev.molt.internal.world.LiveWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project folder opened for live work: its scripts compiled, a world that runs them, and saves taken up. */
public final class LiveProject implements AutoCloseable {
    /** Without {@code watch}, only an explicit reload looks at the disk. With {@code swapOnly}, nothing is patched. Scripts see the classes of a {@code host}. */
    public record Options(
            BuildType buildType,
            boolean watch,
            Duration timeLimit,
            boolean swapOnly,
            @Nullable ClassLoader host) {
        public Options(BuildType buildType, boolean watch, Duration timeLimit) {
            this(buildType, watch, timeLimit, false, null);
        }
    }

    private final Workbench workbench;
    private final LiveScripts scripts;
    private final Session session;
    private final ReloadPipeline reloader;
    private final Watchdog watchdog;
    private final Rehearsal rehearsal;
    private final @Nullable Watcher watcher;

    /** A project whose edits of molt.json apply at the next play. */
    public LiveProject(Project project, SettingsFile settings, Options options, Log log) {
        this(project, settings.current(), options, log);
        session.follow(settings);
    }

    /** The world is empty at first. Scripts that do not compile are reported and left out. */
    public LiveProject(Project project, Settings settings, Options options, Log log) {
        long began = System.nanoTime();
        List<Path> watched = Stream.concat(
                        Stream.of(project.scripts(), project.scenes()), ProjectLibraries.places(project).stream())
                .toList();
        watcher = options.watch ? new Watcher(project.root(), watched, log) : null;
        Patching patching = Patching.start(options.swapOnly);
        ReloadReporter reporter = new ReloadReporter(log, new ProjectLibraries.Snapshot(project), patching.notice());
        workbench = new Workbench(project, options.buildType, options.host, log::warn);
        Workbench.Planned first = workbench.planFirst();
        scripts = new LiveScripts(workbench.load(first.plan()));
        session = new Session(new LiveWorld(project, settings, scripts, log));
        reloader = new ReloadPipeline(workbench, patching.newPlanner(), scripts, session, reporter);
        watchdog = new Watchdog(session.world().cursor(), workbench.platform().checkpoint(), options.timeLimit);
        rehearsal = new Rehearsal(project, workbench::compiler, options.buildType, patching.newPlanner());
        reporter.announce(first, Map.of());
        workbench.store(first);
        int compiled = first.build().compiled().size();
        log.info("Compiled " + Wording.count(compiled, "file") + ", "
                + (first.build().fresh().size() - compiled) + " cached, in " + (System.nanoTime() - began) / 1_000_000
                + " ms");
    }

    /** Begins to take up saves. The listener hears of each burst of changed files, on the watcher's thread. */
    public void watch(Consumer<Set<Path>> afterReload) {
        if (watcher != null) {
            rehearsal.start(scripts);
            watcher.start(reloader::preview, files -> {
                reloader.filesChanged(files);
                afterReload.accept(files);
            });
        }
    }

    /** Runs work that loads many scripts, such as opening a scene. Another thread gets them ready meanwhile, from the far end. */
    public <T> T preloading(Supplier<T> work) {
        Generation generation = scripts.current();
        AtomicBoolean done = new AtomicBoolean();
        Thread helper = new Thread(
                () -> generation.scriptNames().stream()
                        .sorted(Comparator.reverseOrder())
                        .takeWhile(name -> !done.get())
                        .forEach(generation::preload),
                "molt-preloader");
        helper.setDaemon(true);
        // The work meets the same failure, if it concerns it, and reports it.
        helper.setUncaughtExceptionHandler((ended, failure) -> {});
        helper.start();
        try {
            return work.get();
        } finally {
            done.set(true);
        }
    }

    public Session session() {
        return session;
    }

    public LiveScripts scripts() {
        return scripts;
    }

    public ReloadPipeline reloader() {
        return reloader;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    /** Call it on the game thread. */
    @Override
    public void close() {
        if (watcher != null) {
            watcher.close();
        }
        rehearsal.close();
        session.close();
        watchdog.close();
        workbench.close();
    }
}
