package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.diff.FileDiff;
import dev.molt.internal.reload.diff.LocalClasses;
import dev.molt.internal.reload.diff.NewFields;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.load.ClassesByName;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.FileFeature;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.StaleStatic;
import dev.molt.internal.reload.plan.StaticReach;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rename.RenameFinder;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides for each file of a change whether it is patched or swapped. It changes nothing that runs. */
public final class PatchPlanner {
    private final @Nullable Redefiner redefiner;
    private final String whyNotPatching;

    /** The cached call graph of the static initializers, for the newest program. Most edits can reuse it. */
    private volatile StaticReach staticReach = StaticReach.of(Program.EMPTY);

    PatchPlanner(@Nullable Redefiner redefiner, String whyNotPatching) {
        this.redefiner = redefiner;
        this.whyNotPatching = whyNotPatching;
    }

    public boolean patches() {
        return redefiner != null;
    }

    public Route route(Generation running, Change compiled) {
        Change change = redefiner == null ? compiled : fittedToLoaders(running, compiled);
        Program before = running.program();
        Program after = before.with(change.units(), change.removed());
        Set<String> changed = change.changedCode(before);
        // Maps the path of each file that must be swapped to the reason why.
        Map<String, String> swaps = new LinkedHashMap<>();
        Map<String, FileDiff> edits = new TreeMap<>();
        for (String path : changed) {
            try {
                edits.put(path, diffOf(path, running, after));
            } catch (NeedsSwap edit) {
                swaps.put(path, String.valueOf(edit.getMessage()));
            }
        }
        failedFiles(running, after, changed)
                .forEach(path -> swaps.putIfAbsent(path, "a static initializer had failed"));
        ClassesByName byName = running.platform().classesByName();
        byName.outdatedAskers(running)
                .forEach(path -> swaps.putIfAbsent(path, "it had looked up a class that was replaced"));
        if (compiled.equals(Change.NONE)) {
            running.filesToInitializeAgain()
                    .forEach(path -> swaps.putIfAbsent(path, "a class must be initialized again"));
        }
        Set<String> edited = new HashSet<>(changed);
        Set<String> renamedOnly = RenameFinder.renamedOnlyFiles(before, change);
        edited.removeAll(renamedOnly);
        StaticReach reach = staticReachOf(before);
        List<StaleStatic> staleStatics = reach.staleIn(after, edited);

        // Try to build the patch. Each failure moves one more file to the swap, so the loop ends.
        while (true) {
            Change.Step step = change.stepTo(before, after, swaps.keySet(), byName.askers(running));
            edits.keySet().removeAll(step.reloaded());
            try {
                Patch patch = patchOf(running, step, edits, changed);
                staticReach = Objects.requireNonNullElse(reach.inheritedBy(step.after(), changed), reach);

                return new Route(
                        running,
                        step,
                        patch,
                        change.changedSources(before),
                        staleStatics,
                        renamedOnly,
                        causeOf(swaps, before));
            } catch (NeedsSwap edit) {
                if (swaps.put(edit.path, String.valueOf(edit.getMessage())) != null) {
                    throw new MoltException(
                            edit.path + " cannot be reloaded: " + edit.getMessage() + ". Type 'restart'.");
                }
            }
        }
    }

    /** Builds the call graph of the static initializers now, so that the next save need not. Safe on any thread. */
    public void prepare(Generation running) {
        staticReachOf(running.program());
    }

    /**
     * Redefines the classes of patched files with earlier or later versions, so that the code matches the frame to
     * which the game is rewound or advanced. No object is changed.
     */
    public void reinstall(Map<LoadedFile, ScriptLoader> files, Program program) {
        Map<LoadedFile, ScriptLoader> differing = new IdentityHashMap<>(files);
        differing
                .entrySet()
                .removeIf(each -> each.getValue().file(each.getKey().unit().path()) == each.getKey());
        if (!differing.isEmpty()) {
            requireNonNull(redefiner).install(differing, program, any -> true);
            differing.forEach((file, loader) -> file.code().sites().stream()
                    .filter(site -> !site.isClass())
                    .forEach(site -> loader.lambdas().of(site).setSite(site)));
        }
    }

    private StaticReach staticReachOf(Program program) {
        StaticReach known = staticReach;
        if (!known.isOf(program)) {
            known = StaticReach.of(program);
            staticReach = known;
        }
        return known;
    }

    /**
     * Adjusts a change so that more of it can be patched. Anonymous classes keep the numbers, as in {@code Door$1},
     * under which they were loaded. A deleted file is treated as an empty one if removing it would force a swap of the
     * files that use it, unless it has scripts or lambdas. In a program with its own {@code main}, it always is.
     */
    private static Change fittedToLoaders(Generation running, Change change) {
        List<Unit> units = new ArrayList<>();
        for (Unit unit : change.units()) {
            ScriptLoader loader = running.loaderOfFile(unit.path());
            units.add(
                    loader == null
                            ? unit
                            : LocalClasses.renumbered(
                                    loader.file(unit.path()).unit(),
                                    unit,
                                    running.platform().buildType(),
                                    (name, type) -> Obstacles.canTake(loader, unit.path(), name, type)));
        }
        Set<String> removed = new HashSet<>(change.removed());
        for (String path : new TreeSet<>(change.removed())) {
            Unit unit = requireNonNull(running.program().unit(path));
            // A deleted file with scripts or lambdas needs a swap, which parks their state until the file is back.
            boolean hasNothingToPark = unit.file().scripts().isEmpty()
                    && requireNonNull(running.loaderOfFile(path)).lambdas().all().stream()
                            .noneMatch(site ->
                                    unit.classes().containsKey(site.site().host()));
            if (running.platform().isPlain()
                    || hasNothingToPark && !running.program().dependents(path).isEmpty()) {
                removed.remove(path);
                units.add(new Unit(CompiledFile.deleted(path)));
            }
        }
        return new Change(units, removed);
    }

    private FileDiff diffOf(String path, Generation running, Program after) throws NeedsSwap {
        Unit unit = after.unit(path);
        ScriptLoader loader = running.loaderOfFile(path);
        if (redefiner == null) {
            throw new NeedsSwap(path, whyNotPatching);
        } else if (unit == null || loader == null) {
            throw new NeedsSwap(path, unit == null ? "the file was removed" : "the file is new");
        }
        Optional<String> obstacle = loader.patches().obstacle(unit.file().sourceHash());
        if (obstacle.isPresent()) {
            throw new NeedsSwap(path, obstacle.get());
        }
        try {
            return FileDiff.of(
                    loader.file(path).unit(), unit, running.platform().buildType());
        } catch (MoltException e) {
            throw new NeedsSwap(path, "no patch could be made (" + e + ")");
        }
    }

    private Patch patchOf(Generation running, Change.Step step, Map<String, FileDiff> edits, Set<String> changed)
            throws NeedsSwap {
        NewFields newFields = new NewFields(step, changed, running.platform().buildType());
        if (edits.isEmpty()
                && newFields.isEmpty()
                && running.platform().movedMembers().isEmpty()) {
            return Patch.NONE;
        }
        Program after = step.after();
        Set<String> users = after.filesFollowing(edits.keySet());
        if (!step.reloaded().isEmpty()) {
            users = new HashSet<>(users);
            users.removeAll(step.reloaded());
        }
        List<Unit> resetting = after.filesWith(FileFeature.RESET_FIELDS).stream()
                .filter(users::contains)
                .filter(path -> !edits.containsKey(path))
                .sorted()
                .map(path -> requireNonNull(after.unit(path)))
                .toList();
        ProgramDiff diff = ProgramDiff.of(
                new TreeMap<>(edits), resetting, after, running.platform().buildType());
        Shapes shapes = new Shapes(running, after, step.reloaded());
        List<Premise> premises = new Obstacles(running, shapes).check(diff, step);
        KeyCode.requireUnchanged(step.before(), after, diff);
        SetUpSlices slices =
                new SetUpSlices(shapes, newFields, step, running.platform().buildType());
        List<String> withNewFields = newFields.isEmpty()
                ? List.of()
                : changed.stream()
                        .filter(path -> step.before().unit(path) != null
                                && Optional.ofNullable(after.unit(path))
                                        .filter(slices::concerns)
                                        .isPresent())
                        .toList();
        List<FilePatch> files = new Linker(running, step, diff, shapes).run(withNewFields, slices);
        Map<String, ScriptLoader> loaders = new HashMap<>();
        files.stream()
                .map(FilePatch::path)
                .filter(path -> !step.reloaded().contains(path))
                .forEach(path -> loaders.put(path, requireNonNull(running.loaderOfFile(path))));
        return new Patch(redefiner, diff, files, loaders, premises, slices.found(), users);
    }

    /**
     * Chooses the reason for the swap that the user is shown. That a file is new is the least useful one, as a new file
     * replaces nothing.
     */
    private static @Nullable String causeOf(Map<String, String> swaps, Program before) {
        return swaps.entrySet().stream()
                .min(Comparator.comparing(swap -> before.unit(swap.getKey()) == null))
                .map(swap -> SourceFile.fileName(swap.getKey()) + ": " + swap.getValue())
                .orElse(null);
    }

    /**
     * The files with a class whose static initializer threw, if they use or are used by a changed file. The JVM never
     * retries such an initializer, so those files are swapped to get a second chance.
     */
    private static Set<String> failedFiles(Generation running, Program after, Set<String> changed) {
        Set<String> failed = running.platform().isPlain() ? Set.of() : running.filesThatFailedToInitialize();
        if (!failed.isEmpty()) {
            Set<String> near = Graphs.reach(changed, after::links);
            near.addAll(after.filesFollowing(changed));
            failed.retainAll(near);
        }
        return failed;
    }
}
