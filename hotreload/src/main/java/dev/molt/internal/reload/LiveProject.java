package dev.molt.internal.reload;

import dev.molt.hook.AssetListener;
import dev.molt.internal.core.audio.Device;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.storage.SaveFolder;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.guard.Watchdog;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.patch.Patching;
import dev.molt.internal.reload.rename.KnownRenames;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.warmup.WarmUp;
import dev.molt.internal.reload.watch.AssetChanges;
import dev.molt.internal.reload.watch.TreeScan;
import dev.molt.internal.reload.watch.Watcher;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project folder that is open for live work: its compiled scripts, the world that runs them, and the watcher that
 * reloads them.
 */
public final class LiveProject implements AutoCloseable {
    /**
     * How a project is opened.
     *
     * @param watch whether saves reload by themselves. Otherwise only an explicit reload reads the disk
     * @param timeLimit the limit for one call of a script; null for the one in the settings
     * @param swapOnly whether every edit is swapped, and none patched
     * @param host the loader of a host's classes, which scripts can then use; null if there is no host
     */
    public record Options(
            BuildType buildType,
            boolean watch,
            @Nullable Duration timeLimit,
            boolean swapOnly,
            @Nullable ClassLoader host) {
        public Options(BuildType buildType, boolean watch, @Nullable Duration timeLimit) {
            this(buildType, watch, timeLimit, false, null);
        }
    }

    private final ProjectCompiler projectCompiler;
    private final LiveScripts scripts;
    private final Session session;
    private final ReloadPipeline pipeline;
    private final Watchdog watchdog;
    private final WarmUp warmUp;
    private final @Nullable Watcher watcher;
    private final AssetChanges assets;
    private AssetListener assetListener = name -> {};

    private LiveProject(
            ProjectCompiler projectCompiler,
            LiveScripts scripts,
            Session session,
            ReloadPipeline pipeline,
            Watchdog watchdog,
            WarmUp warmUp,
            @Nullable Watcher watcher) {
        this.projectCompiler = projectCompiler;
        this.scripts = scripts;
        this.session = session;
        this.pipeline = pipeline;
        this.watchdog = watchdog;
        this.warmUp = warmUp;
        this.watcher = watcher;
        assets = new AssetChanges(session.world().context().project());
        session.events().afterStop(() -> SavedFiles.applyPrefabs(session));
    }

    /**
     * Opens a project, and keeps following its molt.json. An edit of the input settings in that file applies at once,
     * and any other edit at the next play.
     */
    public static LiveProject open(Project project, SettingsFile settings, Options options, Log log) {
        LiveProject opened = open(project, settings.current(), options, log);
        opened.session.world().context().readSettingsFrom(settings);
        opened.session.world().storage().keepIn(SaveFolder.inDevelopment(project));
        if (options.host != null) {
            opened.session.world().audio().soundThrough(new Device());
        }
        return opened;
    }

    /**
     * Compiles the scripts, and makes an empty world for them. Scripts that do not compile are reported and left out.
     */
    public static LiveProject open(Project project, Settings settings, Options options, Log log) {
        long began = System.nanoTime();
        List<Path> watched = Stream.concat(
                        Stream.of(project.scripts(), project.scenes(), project.assets(), project.settingsFile()),
                        ProjectLibraries.places(project).stream())
                .toList();
        // The watcher comes first, so that it notices a save during the first compile.
        Watcher watcher = options.watch ? new Watcher(project.root(), watched, log) : null;
        Patching patching = Patching.start(options.swapOnly);
        ReloadReporter reporter =
                new ReloadReporter(log, new ProjectLibraries.LibraryStamps(project), patching.notice());

        ProjectCompiler projectCompiler = ProjectCompiler.open(
                project,
                new ProjectCompiler.LoadOptions(options.buildType, options.host, patching.redefiner() != null),
                log::warn);
        ProjectCompiler.Planned first = projectCompiler.planFirst(log::info, log::warn);
        LiveScripts scripts = new LiveScripts(projectCompiler.load(first.plan()));
        first.build().diagnostics().stream()
                .filter(Diagnostic::isError)
                .forEach(error -> scripts.noteBroken(error.path()));
        reporter.announce(first, Map.of());
        projectCompiler.store(first);
        int compiled = first.build().compiled().size();
        log.info("Compiled " + Wording.count(compiled, "file") + ", "
                + (first.build().fresh().size() - compiled) + " cached, in " + (System.nanoTime() - began) / 1_000_000
                + " ms");

        Session session = new Session(new LiveWorld(project, settings, scripts, log));
        return new LiveProject(
                projectCompiler,
                scripts,
                session,
                new ReloadPipeline(
                        projectCompiler, patching.newPlanner(), scripts, new SessionTarget(session), reporter),
                new Watchdog(session.world(), projectCompiler.platform().checkpoint(), options.timeLimit),
                new WarmUp(project, projectCompiler::compiler, options.buildType, patching.newPlanner()),
                watcher);
    }

    /** Starts reloading saved files. The listener gets each batch of changed files, on the watcher's thread. */
    public void watch(Consumer<Set<Path>> afterReload) {
        if (watcher != null) {
            warmUp.start(pipeline::prepare);
            watcher.start(pipeline::preview, files -> {
                Project folder = session.world().context().project();
                // Apply the input actions in molt.json first, as a script that was saved at the same time may use a new
                // action.
                if (files.contains(folder.settingsFile())) {
                    post(() -> SavedFiles.applyInputSettings(session));
                }
                pipeline.filesChanged(files);
                afterReload.accept(files);
                if (files.stream().anyMatch(file -> file.startsWith(folder.assets()))) {
                    noticeAssets();
                }
                // Also apply the prefabs if one has failed to load before, because the scripts that were just reloaded
                // may have fixed its error.
                if (session.world().scenes().prefabs().hasRefused()
                        || files.stream().anyMatch(file -> file.startsWith(folder.scenes()))) {
                    post(() -> SavedFiles.applyPrefabs(session));
                }
            });
        }
    }

    /** Scans assets/, and has the game thread notify the scripts of the changes. Safe on any thread. */
    public void noticeAssets() {
        List<String> names = assets.take();
        if (!names.isEmpty()) {
            post(() -> {
                names.forEach(assetListener::onAssetChanged);
                session.world().assetNotices().changeLog().add(names);
                session.world().audio().assetsChanged();
                SavedFiles.applyAssets(session);
            });
        }
    }

    /** The files in assets/ as {@link #noticeAssets} last saw them. Safe on any thread. */
    public NavigableMap<String, TreeScan.Stamp> assetFiles() {
        return assets.files();
    }

    /** The listener is called once for each changed asset, on the game thread and before the scripts. */
    public void onAssetChanged(AssetListener listener) {
        assetListener = listener;
    }

    private void post(Runnable work) {
        session.mailbox().post(() -> {
            try {
                work.run();
            } catch (RuntimeException failure) {
                // No caller is waiting for this work, so a failure can only be logged.
                session.world().log().error(Failure.of(failure).message("a saved file could not be applied"));
            }
            return true;
        });
    }

    /**
     * Runs work that loads many scripts, such as opening a scene. Meanwhile a background thread loads the scripts in
     * reverse order of their names, so that the two threads seldom wait for the same class.
     */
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
        // A class that fails to load here fails on the game thread too, which reports it.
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

    public ReloadPipeline pipeline() {
        return pipeline;
    }

    public KnownRenames renames() {
        return projectCompiler.renames();
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    /** Stops the watcher and the session, and closes the compiler. Call it on the game thread. */
    @Override
    public void close() {
        if (watcher != null) {
            watcher.close();
        }
        renames().store().ifPresent(session.world().log()::warn);
        warmUp.close();
        session.close();
        watchdog.close();
        projectCompiler.close();
    }
}
