package dev.molt.internal.reload.agent;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.cache.CompileCache;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.compile.TypeIndex;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Parallel;
import dev.molt.internal.reload.plan.Plan;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.source.SourceFile;
import dev.molt.internal.reload.watch.SourceTree;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/**
 * Compiles a plain program at its launch. A file that Molt cannot compile as the build did is left out, so that the
 * JVM loads the build's classes for it, and the other files are compiled against those.
 */
public final class FirstBuild {
    private static final Pattern LOMBOK = Pattern.compile("(?:import\\s+(?:static\\s+)?|@)lombok\\.");

    private static final Pattern LOCAL_CLASS = Pattern.compile("\\$\\d");

    private final Project project;
    private final SourceTree sources;
    private final ClassPath classPath;
    private final Supplier<ScriptCompiler> compiler;
    private final AsBuiltFiles asBuilt;
    private final boolean usesSerialization;
    private final Set<String> asBuiltClasses = new HashSet<>();

    /** The paths of the files that the compiler has worked on in this launch. */
    private final Set<String> compiled = new HashSet<>();

    public FirstBuild(
            Project project,
            SourceTree sources,
            ClassPath classPath,
            Supplier<ScriptCompiler> compiler,
            AsBuiltFiles asBuilt) {
        this.project = project;
        this.sources = sources;
        this.classPath = classPath;
        this.compiler = compiler;
        this.asBuilt = asBuilt;
        usesSerialization = SerialNames.matterIn(sources.files().values());
    }

    /**
     * Compiles the program, and updates the cache. Returns the files whose classes Molt will load in place of those
     * from the program's own build.
     */
    public Change run(CompileCache cache) {
        leaveOut(plainlyUnfit());
        Map<String, Unit> known = new HashMap<>(cache.load(sources.files().values()));
        while (true) {
            // Compile a cached file again if it uses a class that runs as it was built. The cache does not notice when
            // the build changes such a class.
            known.values()
                    .removeIf(unit -> !sources.files().containsKey(unit.path())
                            || !compiled.contains(unit.path())
                                    && asBuiltClasses.stream().anyMatch(unit.file()::mentions));
            Build build =
                    Build.of(Program.EMPTY, sources.files(), sources.files().keySet(), known, compiler);
            compiled.addAll(build.compiled());
            Plan plan = Plan.of(Program.EMPTY, build);
            Map<String, String> unfit = unfit(build, plan);
            if (unfit.isEmpty()) {
                Change change = Change.merge(plan.changes());
                unfit = store(change, cache);
                if (unfit.isEmpty()) {
                    return change;
                }
            }
            leaveOut(unfit);
            known = build.fresh().values().stream()
                    .filter(file -> !file.hasErrors())
                    .collect(Collectors.toMap(CompiledFile::path, Unit::new, (one, other) -> one, HashMap::new));
        }
    }

    private Map<String, String> plainlyUnfit() {
        Map<String, String> unfit = new TreeMap<>();
        Map<String, String> pathsByClass = new HashMap<>();
        for (SourceFile source : sources.files().values()) {
            String rival = pathsByClass.put(ClassNames.of(source), source.path());
            if (rival != null && !source.isRefused()) {
                unfit.put(source.path(), rival + " has the same class");
                unfit.put(rival, source.path() + " has the same class");
            } else if (source.text().contains("lombok.")
                    && LOMBOK.matcher(source.text()).find()) {
                unfit.put(source.path(), "it needs Lombok");
            }
        }
        return unfit;
    }

    /**
     * Returns the files that must run as the program's own build compiled them, each with the reason. A file that does
     * not compile is not among them if that build has no class for it either, because a later save may fix it.
     */
    private Map<String, String> unfit(Build build, Plan plan) {
        Map<String, String> unfit = failing(build);
        for (CompiledFile file : build.fresh().values()) {
            if (usesSerialization && compiled.contains(file.path())) {
                SerialNames.mismatchIn(file, classPath).ifPresent(reason -> unfit.put(file.path(), reason));
            }
            if (compiled.contains(file.path()) || !asBuiltClasses.isEmpty()) {
                file.classes()
                        .keySet()
                        .forEach(name -> missingMember(file, name).ifPresent(reason -> unfit.put(file.path(), reason)));
            }
        }
        if (unfit.isEmpty()) {
            plan.waiting().stream()
                    .filter(this::isBuilt)
                    .forEach(path -> unfit.put(path, "it uses a file that does not compile"));
        }
        return unfit;
    }

    /**
     * Returns the files with errors, each with its reason. A file that fails only because another does is left out,
     * unless that is true of them all.
     */
    private Map<String, String> failing(Build build) {
        Map<String, String> failing = new TreeMap<>();
        build.diagnostics().stream()
                .filter(error -> error.isError() && isBuilt(error.path()))
                .forEach(error -> failing.putIfAbsent(
                        error.path(), "Molt cannot compile it (line " + error.line() + ": " + error.message() + ")"));
        if (failing.size() < 2) {
            return failing;
        }
        TypeIndex others = TypeIndex.EMPTY.with(build.fresh().values().stream()
                .filter(file -> !file.hasErrors())
                .toList());
        Map<String, String> alone = new TreeMap<>(failing);
        alone.keySet()
                .removeIf(path -> !compiler.get()
                        .compile(List.of(sourceAt(path)), others)
                        .get(0)
                        .hasErrors());
        return alone.isEmpty() ? failing : alone;
    }

    /**
     * Returns a reason to leave the file out if the built class has a member that Molt's version lacks. If the class
     * file is at least as new as the source, a step of the build has added that member, which is always a reason.
     * Otherwise the user has removed the member since the build. That is a reason only if the member is not private,
     * and some file that might use it runs as it was built.
     */
    private Optional<String> missingMember(CompiledFile file, String className) {
        // Skip anonymous and local classes. Molt's compiler and the build's number them differently, so a name such as
        // Door$1 may mean two different classes.
        byte[] built = LOCAL_CLASS.matcher(className).find() ? null : classPath.readBuilt(className);
        if (built == null) {
            return Optional.empty();
        }
        Map<String, Integer> missing = new TreeMap<>(ClassFiles.members(ClassFiles.readDeclarations(built)));
        missing.keySet()
                .removeAll(ClassFiles.members(ClassFiles.readDeclarations(
                                requireNonNull(file.classes().get(className))))
                        .keySet());
        missing.entrySet()
                .removeIf(member ->
                        member.getKey().startsWith("<clinit>") || (member.getValue() & Opcodes.ACC_SYNTHETIC) != 0);
        if (!missing.isEmpty() && isUpToDate(className, file.path())) {
            return Optional.of("the build adds members to it");
        }
        return !asBuiltClasses.isEmpty() && !missing.values().stream().allMatch(Access::isPrivate)
                ? Optional.of("it has lost a member since the build, which another such file may use")
                : Optional.empty();
    }

    private boolean isUpToDate(String className, String path) {
        URL built = ClassLoader.getSystemResource(className + ".class");
        try {
            return built != null
                    && built.openConnection().getLastModified()
                            >= project.root().resolve(path).toFile().lastModified();
        } catch (IOException unreadable) {
            return false;
        }
    }

    /**
     * Rewrites the bytecode of the newly compiled files and caches it, so that later launches can skip both steps.
     * Returns the files for which that fails, each with the reason.
     */
    private Map<String, String> store(Change change, CompileCache cache) {
        Map<String, String> unfit = new ConcurrentHashMap<>();
        Parallel.forEach(
                change.units().stream()
                        .filter(unit -> unit.rewrittenSoFar() == null)
                        .toList(),
                unit -> {
                    try {
                        unit.rewritten(BuildType.PLAIN);
                        cache.store(unit);
                    } catch (RuntimeException fault) {
                        unfit.put(unit.path(), "Molt cannot prepare it (" + fault + ")");
                    }
                });
        cache.dropOutdated();
        return unfit;
    }

    private void leaveOut(Map<String, String> reasons) {
        reasons.forEach((path, reason) -> {
            asBuiltClasses.add(ClassNames.of(sourceAt(path)));
            asBuilt.add(path, reason);
            sources.leaveOut(path);
        });
    }

    /**
     * Whether the class path has the build's class for that file. It is also true for a file that cannot be read, as
     * the package of its class is then unknown.
     */
    private boolean isBuilt(String path) {
        SourceFile source = sourceAt(path);
        return source.isRefused() || classPath.readBuilt(ClassNames.of(source)) != null;
    }

    private SourceFile sourceAt(String path) {
        return requireNonNull(sources.files().get(path));
    }
}
