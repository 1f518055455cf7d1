package dev.molt.internal.reload;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.reload.cache.CompileCache;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.HostClassPath;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Platform;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Plan;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rename.DetectedRenames;
import dev.molt.internal.reload.rename.KnownRenames;
import dev.molt.internal.reload.rename.RenameFinder;
import dev.molt.internal.reload.rename.ReusedNames;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.reload.watch.SourceTree;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a project's sources, and plans which of the compiled files can go live. It runs no script code and needs no
 * world, so a tool that only checks a project can use it alone.
 */
public final class ProjectCompiler implements AutoCloseable {
    /**
     * The result of a compile, with the plan of which files can be applied.
     *
     * @param build its classes carry the former names of the renames that were detected
     * @param unmarked the same files by path, as the compiler made them, without those former names
     */
    public record Planned(
            Build build, Plan plan, DetectedRenames renames, ReusedNames reused, Map<String, CompiledFile> unmarked) {}

    /**
     * How the classes are to be loaded.
     *
     * @param host the loader of a host, whose class path scripts can use too
     * @param grows whether classes may be patched, and so need spare members
     */
    record LoadOptions(BuildType buildType, @Nullable ClassLoader host, boolean grows) {}

    private final ClassPath classPath;
    private final List<Path> libraries;

    private final CompileCache cache;
    private final SourceTree sources;
    private final Platform platform;
    private final KnownRenames renames;

    /**
     * The cached version, from an earlier run, of each file that has not been loaded in this run, for example because
     * it has an error. Renames in such a file are detected by comparing it with this version.
     */
    private final Map<String, Unit> lastCompiled = new HashMap<>();

    private @Nullable ScriptCompiler compiler;

    ProjectCompiler(
            ClassPath classPath,
            List<Path> libraries,
            CompileCache cache,
            SourceTree sources,
            Platform platform,
            KnownRenames renames) {
        this.renames = renames;
        this.classPath = classPath;
        this.libraries = libraries;
        this.cache = cache;
        this.sources = sources;
        this.platform = platform;
    }

    public static ProjectCompiler open(Project project, BuildType buildType, Consumer<String> warnings) {
        return open(project, buildType, warnings, warnings);
    }

    /** Opens the compiler with separate listeners for warnings about pom.xml and about jars. */
    public static ProjectCompiler open(
            Project project, BuildType buildType, Consumer<String> pomWarnings, Consumer<String> jarWarnings) {
        return index(
                project,
                ProjectLibraries.of(project, pomWarnings),
                new LoadOptions(buildType, null, false),
                jarWarnings);
    }

    /**
     * Opens the compiler for the scripts of a host that is not running. The host's jars and folders count as libraries,
     * and come before the project's.
     */
    public static ProjectCompiler openWith(
            List<Path> hostClassPath,
            Project project,
            BuildType buildType,
            Consumer<String> pomWarnings,
            Consumer<String> jarWarnings) {
        List<Path> wanted = new ArrayList<>(hostClassPath);
        wanted.addAll(ProjectLibraries.of(project, pomWarnings));
        return index(project, wanted, new LoadOptions(buildType, null, false), jarWarnings);
    }

    /** Opens the compiler for a game that is about to run. This finds and indexes the project's libraries. */
    static ProjectCompiler open(Project project, LoadOptions target, Consumer<String> warnings) {
        return index(project, ProjectLibraries.of(project, warnings), target, warnings);
    }

    private static ProjectCompiler index(
            Project project, List<Path> wanted, LoadOptions target, Consumer<String> jarWarnings) {
        ClassLoader host = target.host();
        BuildType buildType = target.buildType();
        KnownRenames renames = new KnownRenames(project);
        ClassPath classPath = new ClassPath(
                host == null
                        ? wanted
                        : Stream.concat(HostClassPath.of(host).stream(), wanted.stream())
                                .toList(),
                jarWarnings);
        List<Path> libraries =
                wanted.stream().filter(classPath.libraries()::contains).toList();
        return new ProjectCompiler(
                classPath,
                libraries,
                new CompileCache(project, buildType, classPath),
                new SourceTree(project, project.scripts()),
                Platform.of(project, libraries, host, buildType, target.grows()),
                renames);
    }

    /** The project's libraries, without those that cannot be read and without a running host's class path. */
    public List<Path> libraries() {
        return libraries;
    }

    public SourceTree sources() {
        return sources;
    }

    public KnownRenames renames() {
        return renames;
    }

    public Platform platform() {
        return platform;
    }

    /** Returns the Java compiler. It is created at first use, so that a start from the cache never loads JDT. */
    synchronized ScriptCompiler compiler() {
        if (compiler == null) {
            compiler = new ScriptCompiler(classPath);
        }
        return compiler;
    }

    /**
     * Reads and compiles all sources at start-up, using cached results where it can, and returns the plan for loading
     * them. It also records the classes and fields that were renamed since Molt last compiled the project, and passes a
     * message about each rename to {@code notes}.
     */
    public Planned planFirst(Consumer<String> notes, Consumer<String> warnings) {
        sources.readAll();
        Generation empty = new Generation(platform);
        Map<String, Unit> cached = cache.load(sources.files().values());
        lastCompiled.putAll(cache.lastCompiled(sources.files().values(), cached));
        Planned first = plan(empty, compile(empty, cached));
        if (!first.reused.isEmpty() || !first.renames.isEmpty()) {
            Generation generation = load(first.plan);
            first.reused.migrate(generation.program(), new LiveScripts(generation), notes, warnings);
            KnownRenames.News news = renames.noteReload(first.renames, generation.program());
            news.followed().forEach(notes);
            news.warnings().forEach(warnings);
        }
        return first;
    }

    /** As {@link #planFirst(Consumer, Consumer)}, for a tool that reports only problems. */
    public Planned planFirst(Consumer<String> warnings) {
        return planFirst(note -> {}, warnings);
    }

    /** Compiles what differs between the running generation and the sources as last read. */
    public Build compile(Generation running) {
        return compile(running, Map.of());
    }

    /** Creates the loaders for the plan from {@link #planFirst}. */
    public Generation load(Plan first) {
        return new Generation(platform).next(Change.merge(first.changes()).applyTo(Program.EMPTY));
    }

    /**
     * Caches the files that were just compiled, unless an error holds them back. They are stored without the former
     * names that rename detection has added, because a cache entry must not depend on which version ran before. If a
     * detected rename has not been saved to disk yet, nothing is cached, so that the next start detects the rename
     * again.
     */
    public void store(Planned planned) {
        if (!renames.hasStored(planned.renames)) {
            return;
        }
        if (planned.build.diagnostics().stream().noneMatch(Diagnostic::isError)) {
            lastCompiled.clear();
            cache.dropOutdated();
        }
        Set<String> compiled = new HashSet<>(planned.build.compiled());
        planned.plan.changes().stream()
                .flatMap(change -> change.units().stream())
                .filter(unit -> compiled.contains(unit.path()))
                .forEach(unit -> {
                    CompiledFile unmarked = requireNonNull(planned.unmarked.get(unit.path()));
                    cache.store(unmarked == unit.file() ? unit : new Unit(unmarked));
                });
    }

    @Override
    public void close() {
        cache.finish();
        platform.close();
        classPath.close();
    }

    private Build compile(Generation running, Map<String, Unit> cached) {
        Set<String> differing = sources.unsettled(path -> {
            Unit unit = running.program().unit(path);
            SourceFile source = sources.files().get(path);
            boolean runs = unit != null && !unit.file().isDeleted();
            return unit == null || source == null
                    ? !runs && source == null
                    : unit.file().sourceHash().equals(source.hash());
        });
        return Build.of(running.program(), sources.files(), differing, cached, this::compiler);
    }

    /** Detects renames, checks the uses of {@code @Property}, and decides which of the build's files can be applied. */
    public Planned plan(Generation running, Build compiled) {
        Program before = withLastCompiled(running.program(), compiled);
        Set<String> removed = new HashSet<>(compiled.removed());
        lastCompiled.keySet().stream()
                .filter(path -> before.unit(path) != null && !sources.files().containsKey(path))
                .forEach(removed::add);
        DetectedRenames found = RenameFinder.find(before, compiled.fresh().values(), removed);
        Map<String, String> classes = new HashMap<>(found.classes());
        classes.keySet().removeIf(name -> running.program().owner(name) == null);
        Build build = renames.mark(compiled, found);
        Plan plan = Plan.of(running.program(), build, classes);
        List<Diagnostic> misuses = misusedProperties(running, Change.merge(plan.changes()));
        if (!misuses.isEmpty()) {
            build = build.with(misuses);
            plan = Plan.of(running.program(), build, classes);
        }
        Change change = new Change(Change.merge(plan.changes()).units(), removed);
        return new Planned(build, plan, found, renames.reusedBy(change, found, before), compiled.fresh());
    }

    /**
     * Returns the program to compare the new sources with, to detect renames. It has the running files and, for each
     * file that does not run yet, the last cached version, whose names the scene files still use.
     */
    private Program withLastCompiled(Program running, Build compiled) {
        lastCompiled.keySet().removeIf(path -> running.unit(path) != null);
        boolean unedited = lastCompiled.values().stream().allMatch(unit -> {
            SourceFile source = sources.files().get(unit.path());
            return source != null && source.hash().equals(unit.file().sourceHash());
        });
        return unedited && compiled.compiled().isEmpty() || lastCompiled.isEmpty()
                ? running
                : running.with(List.copyOf(lastCompiled.values()), Set.of());
    }

    /**
     * Finds misuses of {@code @Property}. That takes reflection, so the files that use the annotation are loaded once
     * in throwaway loaders.
     */
    private List<Diagnostic> misusedProperties(Generation running, Change change) {
        boolean sameFields = change.removed().isEmpty()
                && change.units().stream().allMatch(unit -> {
                    Unit old = running.program().unit(unit.path());
                    return old != null && old.file().api().equals(unit.file().api());
                });
        if (sameFields) {
            return List.of();
        }
        List<Unit> users = change.units().stream()
                .filter(unit -> unit.classes().values().stream()
                        .anyMatch(type -> type.mentioned().contains("dev/molt/Property")))
                .toList();
        List<Diagnostic> errors = new ArrayList<>();
        Generation trial = users.isEmpty() ? running : running.next(change.applyTo(running.program()));
        for (Unit unit : users) {
            SourceFile source = requireNonNull(sources.files().get(unit.path()));
            for (String className : unit.classes().keySet()) {
                Field[] fields;
                try {
                    fields = requireNonNull(trial.load(className)).getDeclaredFields();
                } catch (VerifyError | ClassFormatError refused) {
                    errors.add(source.atLine(
                            unit.file().lines().getOrDefault(className, 1), true, Generation.refusal(refused)));
                    continue;
                }
                for (Field field : fields) {
                    Layout.misuse(field)
                            .ifPresent(text -> errors.add(source.atLine(
                                    unit.file().lines().getOrDefault(className + "." + field.getName(), 1),
                                    true,
                                    text)));
                }
            }
        }
        return errors;
    }
}
