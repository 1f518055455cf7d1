package dev.molt.internal.reload;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.ShippedClasses;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.agent.AgentOptions;
import dev.molt.internal.reload.agent.AsBuiltFiles;
import dev.molt.internal.reload.agent.ClassNames;
import dev.molt.internal.reload.agent.CompileProgress;
import dev.molt.internal.reload.agent.FirstBuild;
import dev.molt.internal.reload.agent.SourceRoots;
import dev.molt.internal.reload.cache.CompileCache;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.HostClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.ApplicationClasses;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Platform;
import dev.molt.internal.reload.patch.Patching;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.rename.KnownRenames;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.reload.warmup.JitActivity;
import dev.molt.internal.reload.warmup.WarmUp;
import dev.molt.internal.reload.watch.SourceTree;
import dev.molt.internal.reload.watch.Watcher;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program that has its own {@code main}, with Molt's version of its classes and the watcher that patches them. It is
 * to such a program what {@link LiveProject} is to a game in the engine.
 */
public final class LiveProgram {
    private final Project project;
    private final List<Path> roots;

    private final LiveScripts scripts;
    private final AsBuiltFiles asBuilt;
    private final Patching patching;
    private final Log log;
    private final LiveWorld world;
    private final ReloadPipeline pipeline;

    private LiveProgram(
            Project project,
            List<Path> roots,
            ProjectCompiler projectCompiler,
            LiveScripts scripts,
            AsBuiltFiles asBuilt,
            Patching patching,
            Log log) {
        this.project = project;
        this.roots = roots;

        this.scripts = scripts;
        this.asBuilt = asBuilt;
        this.patching = patching;
        this.log = log;
        world = new LiveWorld(ownFolder(project), Settings.DEFAULT, scripts, log);
        pipeline = new ReloadPipeline(
                projectCompiler,
                patching.newPlanner(),
                scripts,
                new ProgramTarget(
                        world,
                        requireNonNull(projectCompiler.platform().application()),
                        requireNonNull(patching.redefiner())),
                ReloadReporter.forProgram(log, ownFolder(project)));
    }

    /** Compiles the sources, and has the JVM load the resulting classes in place of the build's. Call it before
     * {@code main}. If it throws, the program runs as it was built.
     *
     * @return the rest of the start-up, which need not delay {@code main}
     */
    public static Supplier<LiveProgram> launch(
            Project project, AgentOptions options, Instrumentation instrumentation, Log log)
            throws ReflectiveOperationException, UnmodifiableClassException, ExecutionException, InterruptedException {
        // Preparing the JDK takes about as long as reading the sources, so a second thread does it meanwhile.
        FutureTask<Patching> hooks = new FutureTask<>(() -> Patching.forProgram(instrumentation));
        new Thread(hooks, "molt-hooks").start();
        List<Path> candidates = options.sources().isEmpty() ? SourceRoots.under(project.root()) : options.sources();
        SourceTree sources = new SourceTree(project, candidates);
        sources.readAll();
        Set<String> sourceClasses =
                sources.files().values().stream().map(ClassNames::of).collect(Collectors.toSet());
        ClassPath classPath = ClassPath.ofProgram(
                Stream.concat(
                                HostClassPath.of(ClassLoader.getSystemClassLoader()).stream(),
                                options.libraries().stream())
                        .toList(),
                sourceClasses,
                log::warn);
        List<Path> roots = rootsInUse(project, candidates, sources, classPath, log);
        sources.keepOnly(roots);

        ApplicationClasses application = new ApplicationClasses(instrumentation, classPath, log);
        CompileCache cache = new CompileCache(project, BuildType.PLAIN, classPath);
        ProjectCompiler projectCompiler = new ProjectCompiler(
                classPath,
                List.of(),
                cache,
                sources,
                Platform.ofPlain(ownFolder(project), application),
                new KnownRenames(ownFolder(project)));
        AsBuiltFiles asBuilt = new AsBuiltFiles(project);
        Change first;
        try (CompileProgress progress = new CompileProgress(log)) {
            Supplier<ScriptCompiler> compiler = () -> {
                progress.begin();
                return projectCompiler.compiler();
            };
            first = new FirstBuild(project, sources, classPath, compiler, asBuilt).run(cache);
        }
        LiveScripts scripts =
                new LiveScripts(new Generation(projectCompiler.platform()).next(first.applyTo(Program.inOneLoader())));
        Set<String> supplied = first.units().stream()
                .flatMap(unit -> unit.classes().keySet().stream())
                .collect(Collectors.toSet());
        classPath.hide(supplied);
        Patching patching = hooks.get();
        application.takeOver();
        announce(first, asBuilt, log);
        return () -> {
            // Register the program's classes as game code, so that commands can show and set their objects as they do a
            // script's.
            ShippedClasses.include(
                    supplied.stream().map(name -> name.replace('/', '.')).toList());
            return new LiveProgram(project, roots, projectCompiler, scripts, asBuilt, patching, log).watching();
        };
    }

    /** Reads every source now, and applies what has changed. The report's errors are those of {@link #errors}. */
    public Report reloadAll() {
        Report report = pipeline.reloadAll();
        return new Report(report.compiled(), report.reloaded(), report.patched(), report.warnings(), errors());
    }

    /** Returns the messages about files that do not compile, and about saves that wait or were undone. */
    public List<String> errors() {
        return Stream.concat(pipeline.errors().stream(), asBuilt.errors(log).stream())
                .toList();
    }

    /** The files that run as they were built, each with the reason. */
    public Map<String, String> asBuilt() {
        return asBuilt.reasons();
    }

    public ReloadPipeline pipeline() {
        return pipeline;
    }

    public LiveScripts scripts() {
        return scripts;
    }

    /** A world without actors. It has the log, and the rules by which commands read and write values. */
    public LiveWorld world() {
        return world;
    }

    private LiveProgram watching() {
        releaseReserve();
        asBuilt.addOtherLanguages(roots);
        Watcher watcher = new Watcher(project.root(), roots, log);
        // This applies what was saved before the watcher began, and reports the new files that do not compile.
        pipeline.reloadAll();
        watcher.start(pipeline::preview, files -> {
            pipeline.filesChanged(files);
            if (files.stream().anyMatch(asBuilt::has)) {
                asBuilt.errors(log);
            }
        });
        Thread rehearsal = new Thread(this::warmUp, "molt-rehearsal");
        // A failed warm-up costs only speed, and must not reach the program's handler for uncaught exceptions.
        rehearsal.setUncaughtExceptionHandler((ended, failure) -> {});
        rehearsal.start();
        return this;
    }

    private void warmUp() {
        JitActivity.awaitIdle();
        // The warm-up reloads a sample script that uses Molt's API. That API is not on the program's class path, so the
        // sample needs a compiler of its own.
        ScriptCompiler sampleCompiler = new ScriptCompiler(new ClassPath(List.of(), log::warn));
        new WarmUp(ownFolder(project), () -> sampleCompiler, BuildType.DEBUG, patching.newPlanner()).start(() -> {
            releaseReserve();
            pipeline.prepare();
        });
    }

    /**
     * Frees the {@link MemoryReserve}. Creating a world sets that memory aside for when the heap is full, but here it
     * would be taken from the user's program.
     */
    private static void releaseReserve() {
        while (!MemoryReserve.isSpent()) {
            MemoryReserve.release();
        }
    }

    /**
     * Returns a dummy project that is rooted in Molt's state folder. Code that needs an engine project gets this one,
     * so that it does not mistake the program's own files for scenes or libraries.
     */
    private static Project ownFolder(Project project) {
        return new Project(project.state());
    }

    /**
     * Returns the source folders to watch. It leaves out a folder whose classes are all missing from the class path,
     * such as that of an Android launcher, and throws if no folder has a class there.
     */
    private static List<Path> rootsInUse(
            Project project, List<Path> candidates, SourceTree sources, ClassPath classPath, Log log) {
        List<Path> roots = new ArrayList<>();
        boolean anyIsBuilt = false;
        for (Path root : candidates) {
            List<SourceFile> files = sources.filesUnder(root);
            boolean isBuilt = files.stream().anyMatch(file -> classPath.readBuilt(ClassNames.of(file)) != null);
            anyIsBuilt |= isBuilt;
            if (!Files.isDirectory(root)) {
                log.warn("There is no source folder " + root + ". Run 'molt agent' again for a new flag.");
            } else if (isBuilt || files.isEmpty()) {
                roots.add(root);
            } else {
                log.info(project.nameOf(root) + " is not watched, as none of its classes is on the class path.");
            }
        }
        if (!anyIsBuilt) {
            throw new MoltException("No source under " + project.root()
                    + " belongs to a class on the class path. Name the source folders: molt agent SOURCE...");
        }
        return roots;
    }

    private static void announce(Change first, AsBuiltFiles asBuilt, Log log) {
        List<String> leftOut =
                asBuilt.reasons().keySet().stream().map(SourceFile::fileName).toList();
        log.info("Watching " + Wording.count(first.units().size(), "file") + "."
                + (leftOut.isEmpty()
                        ? ""
                        : " Running as built, for reasons that 'molt status' gives: " + Wording.list(leftOut)));
    }
}
