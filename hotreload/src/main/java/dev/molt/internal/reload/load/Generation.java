package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** A program with a loader for each of its files. Immutable: a reload makes the next one, and may drop it unused. */
public final class Generation {
    private final Platform platform;
    private final Program program;
    private final PMap<String, ScriptLoader> loaders;
    private final PMap<String, String> scriptClasses;

    public Generation(Platform platform) {
        this(platform, Program.EMPTY, HashTreePMap.empty(), HashTreePMap.empty());
    }

    private Generation(
            Platform platform,
            Program program,
            PMap<String, ScriptLoader> loaders,
            PMap<String, String> scriptClasses) {
        this.platform = platform;
        this.program = program;
        this.loaders = loaders;
        this.scriptClasses = scriptClasses;
    }

    /**
     * Returns the generation that results from applying a change. The files in {@code step.reloaded()} get new loaders
     * or are removed, and all other files keep their loaders.
     */
    public Generation next(Change.Step step) {
        Program after = step.after();
        PMap<String, ScriptLoader> nextLoaders = loaders.minusAll(step.reloaded());
        PMap<String, String> nextScripts = scriptClasses;
        Set<String> present = new TreeSet<>();
        for (String path : step.reloaded()) {

            Unit before = program.unit(path);
            if (before != null) {
                nextScripts = nextScripts.minusAll(before.file().scripts().stream()
                        .map(ClassSuccessors::dotted)
                        .toList());
            }
            if (after.unit(path) != null) {
                present.add(path);
            }
        }
        // In a plain program these loaders define nothing, so no two files need to share one.
        for (Set<String> group : Graphs.cycles(present, platform.isPlain() ? path -> Set.of() : after::needs)) {
            List<Unit> units = group.stream()
                    .sorted()
                    .map(path -> requireNonNull(after.unit(path)))
                    .toList();
            ScriptLoader loader = new ScriptLoader(platform, units);
            for (Unit unit : units) {
                link(loader, unit.path(), after, nextLoaders);
                nextLoaders = nextLoaders.plus(unit.path(), loader);
                for (String name : unit.file().scripts()) {
                    nextScripts = nextScripts.plus(ClassSuccessors.dotted(name), name);
                }
            }
        }
        for (String path : step.staying()) {
            for (String name : requireNonNull(after.unit(path)).file().scripts()) {
                nextScripts = nextScripts.plus(ClassSuccessors.dotted(name), name);
            }
        }
        Generation next = new Generation(platform, after, nextLoaders, nextScripts);
        platform.classesByName().noteNewest(next);
        return next;
    }

    boolean hasSameLoadersAs(Generation other) {
        return loaders == other.loaders;
    }

    /** Applies the change and gives every file a fresh loader, as a stop or a restart does. */
    public Generation renewed(Change change) {
        Program after = change.equals(Change.NONE) ? program : program.with(change.units(), change.removed());
        Set<String> all = new HashSet<>(program.units().keySet());
        all.addAll(after.units().keySet());
        return next(new Change.Step(program, after, all, List.of()));
    }

    public Platform platform() {
        return platform;
    }

    public Program program() {
        return program;
    }

    public Set<ScriptLoader> loaders() {
        return new HashSet<>(loaders.values());
    }

    /** Calls the action for each file's loader, so a loader with several files is passed several times. */
    public void forEachLoader(Consumer<ScriptLoader> action) {
        loaders.values().forEach(action);
    }

    /** The loaders of those files. Paths that are not in this generation are ignored. */
    public Set<ScriptLoader> loadersOf(Collection<String> paths) {
        return paths.stream()
                .map(loaders::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Loads the class with that internal name without initializing it. Returns null if no file defines it. */
    public @Nullable Class<?> load(String className) {
        ScriptLoader loader = loaderOf(className);
        return loader == null ? null : loader.load(className);
    }

    public Set<String> scriptNames() {
        return Collections.unmodifiableSet(scriptClasses.keySet());
    }

    public @Nullable Script script(String fullName) {
        String className = scriptClasses.get(fullName);
        try {
            return className == null
                    ? null
                    : requireNonNull(loaderOf(className)).script(className);
        } catch (VerifyError | ClassFormatError refused) {
            throw new MoltException(fileOf(fullName) + ": " + refusal(refused), refused);
        }
    }

    /** The error message for a class that compiled, but that the JVM refuses. */
    public static String refusal(LinkageError refused) {
        return "the JVM refuses the compiled code ("
                + String.valueOf(refused.getMessage())
                        .lines()
                        .limit(4)
                        .map(String::strip)
                        .collect(Collectors.joining(" "))
                + "). Split the most deeply nested expression there into statements.";
    }

    /**
     * Loads and verifies a script's class ahead of its use. It runs no static initializer, so it is safe off the game
     * thread. In contrast, {@link #script} may run one when it reads annotations.
     */
    public void preload(String scriptName) {
        Layout.of(requireNonNull(load(requireNonNull(scriptClasses.get(scriptName)))));
    }

    /** The path of the file that defines the script. */
    public String fileOf(String scriptName) {
        return requireNonNull(program.owner(requireNonNull(scriptClasses.get(scriptName))))
                .path();
    }

    Map<String, String> formerScriptNames() {
        Map<String, String> names = new HashMap<>();
        scriptClasses.forEach((name, className) -> requireNonNull(program.classNamed(className))
                .formerNames()
                .forEach(former -> ScriptList.noteFormerName(names, former, name)));
        return names;
    }

    /** Links the loader of a patched file to the files that its new code uses. */
    public void link(String path) {
        link(requireNonNull(loaders.get(path)), path, program, loaders);
    }

    public boolean has(ScriptLoader loader) {
        return loaders.get(loader.anyPath()) == loader;
    }

    public @Nullable ScriptLoader loaderOfFile(String path) {
        return loaders.get(path);
    }

    /** Returns the files of every loader in which some class's static initializer has thrown, or is still running. */
    public Set<String> filesThatFailedToInitialize() {
        Set<String> paths = new TreeSet<>();
        if (platform.unfinishedClasses().get() > 0) {
            loaders.keySet().stream()
                    .filter(path ->
                            requireNonNull(loaders.get(path)).initializations().anyIsUnfinished())
                    .forEach(paths::add);
        }
        return paths;
    }

    /**
     * Returns one file path for each loader with a class that must be initialized again, because the game was rewound
     * to a time before the class's static initializer ran.
     */
    public List<String> filesToInitializeAgain() {
        return loaders().stream()
                .filter(loader -> loader.initializations().anyIsUndone())
                .map(ScriptLoader::anyPath)
                .toList();
    }

    public @Nullable ScriptLoader loaderOf(String className) {
        Unit owner = program.owner(className);
        return owner == null ? null : loaders.get(owner.path());
    }

    /**
     * Tells the loader which other loaders define the classes that the file at {@code path} uses. A used file that is
     * missing from {@code loaders} is skipped, as it belongs to the same group and will share this loader.
     */
    private static void link(ScriptLoader loader, String path, Program program, Map<String, ScriptLoader> loaders) {
        if (loader.platform().isPlain()) {
            return;
        }
        for (String used : program.links(path)) {
            ScriptLoader other = loaders.get(used);
            if (other != null && other != loader) {
                requireNonNull(program.unit(used))
                        .classes()
                        .keySet()
                        .forEach(name -> loader.links().add(name, other));
            }
        }
        loader.fitter().notePackageUses(path, program.packageUses(path));
    }
}
