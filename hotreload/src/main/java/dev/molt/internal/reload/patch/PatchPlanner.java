package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.reload.carry.DerivedStatics;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.ClassesByName;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Graphs;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.StaleStatic;
import dev.molt.internal.reload.plan.Trait;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rename.RenameFinder;
import dev.molt.internal.reload.rewrite.Rewritten;
import dev.molt.internal.reload.source.SourceFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** Decides for each file of a change whether it is patched or swapped. It changes nothing that runs. */
public final class PatchPlanner {

    private final @Nullable Redefiner redefiner;
    private final String whyNotPatching;

    PatchPlanner(@Nullable Redefiner redefiner, String whyNotPatching) {
        this.redefiner = redefiner;
        this.whyNotPatching = whyNotPatching;
    }

    public Route route(Generation running, Change change) {
        Program before = running.program();
        Program after = before.with(change.units(), change.removed());
        Set<String> changed = change.changedCode(before);
        // From each file that must be swapped to the reason.
        Map<String, String> swaps = new LinkedHashMap<>();
        Map<String, FilePatch> patches = new TreeMap<>();
        for (String path : changed) {
            try {
                patches.put(path, patchOf(path, running, after));
            } catch (NeedsSwap edit) {
                swaps.put(path, String.valueOf(edit.getMessage()));
            }
        }
        failedFiles(running, after, changed)
                .forEach(path -> swaps.putIfAbsent(path, "a static initializer had failed"));
        ClassesByName byName = running.platform().classesByName();
        byName.outdatedAskers(running)
                .forEach(path -> swaps.putIfAbsent(path, "it had looked up a class that was replaced"));
        Map<String, Set<String>> askers = byName.askers(running);

        Set<String> edited = new HashSet<>(changed);
        edited.removeAll(RenameFinder.respelledFiles(before, change));
        List<StaleStatic> staleStatics = StaleStatic.find(before, after, edited);
        for (StaleStatic stale : staleStatics) {
            if (DerivedStatics.needsNewClass(stale, running)) {
                swaps.putIfAbsent(
                        requireNonNull(before.owner(stale.className())).path(),
                        "a static block or interface makes '" + stale.field() + "' with " + stale.cause());
            }
        }

        Change.Step step = change.stepTo(before, after, swaps.keySet(), askers);
        patches.keySet().removeAll(step.reloaded());
        Patch patch = Patch.NONE;
        if (redefiner != null && !patches.isEmpty()) {
            Set<String> users = step.after().filesFollowing(patches.keySet());
            if (!step.reloaded().isEmpty()) {
                users = new HashSet<>(users);
                users.removeAll(step.reloaded());
            }
            Set<ScriptLoader> resetting =
                    running.loadersOf(after.filesWith(Trait.RESET_FIELDS).isEmpty() ? Set.of() : users);
            try {
                Set<String> editedFields = patches.values().stream()
                        .flatMap(each -> each.edit().fields().stream())
                        .filter(edit -> edit.kind() != FieldEdit.Kind.TRIAL)
                        .map(FieldEdit::name)
                        .collect(Collectors.toSet());
                KeyCode.requireUnchanged(before, after, patches.keySet(), editedFields);
                requireResettable(resetting, patches.values());
                patch = new Patch(redefiner, List.copyOf(patches.values()), users, resetting);
            } catch (NeedsSwap edit) {
                patches.keySet().forEach(path -> swaps.put(path, String.valueOf(edit.getMessage())));
                step = change.stepTo(before, after, swaps.keySet(), askers);
            }
        }
        String cause = swaps.entrySet().stream()
                .findFirst()
                .map(swap -> SourceFile.fileName(swap.getKey()) + ": " + swap.getValue())
                .orElse(null);
        return new Route(running, step, patch, change.changedSources(before), staleStatics, cause);
    }

    /** Fills the caches of {@link ResetFields} and {@link InitialValue}, so that the first patch is fast. Safe on any thread. */
    public static void prepare(Generation running) {
        StaleStatic.find(running.program(), running.program(), Set.of());
        for (ScriptLoader loader : running.loaders()) {
            loader.units().forEach(unit -> unit.classes().keySet().forEach(unit::methods));
            for (Class<?> type : loader.initializedClasses()) {
                ResetFields.of(type).ownStatics().forEach(InitialValue::of);
            }
        }
    }

    /** Gives each loader that version of its file again, which it has had before. */
    public void reinstall(Map<LoadedFile, ScriptLoader> files) {
        Map<LoadedFile, ScriptLoader> differing = new IdentityHashMap<>(files);
        differing
                .entrySet()
                .removeIf(each -> each.getValue().file(each.getKey().unit().path()) == each.getKey());
        if (!differing.isEmpty()) {
            Patch.reinstall(requireNonNull(redefiner), differing);
        }
    }

    private FilePatch patchOf(String path, Generation running, Program after) throws NeedsSwap {
        Unit unit = after.unit(path);
        ScriptLoader loader = running.loaderOfFile(path);
        if (redefiner == null) {
            throw new NeedsSwap(whyNotPatching);
        } else if (unit == null || loader == null) {
            throw new NeedsSwap(unit == null ? "the file was removed" : "the file is new");
        }
        Optional<String> obstacle = loader.patches().obstacle();
        if (obstacle.isPresent()) {
            throw new NeedsSwap(obstacle.get());
        }
        try {
            BuildType buildType = running.platform().buildType();
            FileEdit edit = FileEdit.of(loader, unit, buildType);
            requireLinkable(path, loader, running, after);
            // Reflection would miss a method that stands in a companion, and still find one that is gone.
            if (edit.changesPrivateMethods()
                    && !after.filesWith(Trait.METHOD_LOOKUP).isEmpty()) {
                throw new NeedsSwap("a private method came or went, and a script looks for methods by reflection");
            }
            return FilePatch.of(edit, after.packageUses(path).keySet(), buildType);
        } catch (LinkageError | MoltException | MethodTooLargeException | ClassTooLargeException e) {
            throw new NeedsSwap("no patch could be made (" + e + ")");
        }
    }

    private static void requireLinkable(String path, ScriptLoader loader, Generation running, Program after)
            throws NeedsSwap {
        for (String tied : after.ties(path)) {
            if (running.loaderOfFile(tied) != loader) {
                throw new NeedsSwap("it now needs package access to " + SourceFile.fileName(tied));
            }
        }
        for (String used : after.links(path)) {
            for (String className : requireNonNull(after.unit(used)).classes().keySet()) {
                ScriptLoader linked = loader.linkTo(className);
                if (linked != null && linked != running.loaderOfFile(used)) {
                    throw new NeedsSwap(
                            "it is linked to a version of " + SourceFile.fileName(used) + " that was undone");
                }
            }
        }
    }

    /** The JVM gives a class one try at initialization. Where that failed, the class is loaded anew when a file near it changes. */
    private static Set<String> failedFiles(Generation running, Program after, Set<String> changed) {
        Set<String> failed = running.filesThatFailedToInitialize();
        if (!failed.isEmpty()) {
            Set<String> near = Graphs.reach(changed, after::links);
            near.addAll(after.filesFollowing(changed));
            failed.retainAll(near);
        }
        return failed;
    }

    private static void requireResettable(Set<ScriptLoader> loaders, Collection<FilePatch> patches) throws NeedsSwap {
        Map<String, Rewritten> patched = new HashMap<>();
        patches.forEach(patch -> patch.after()
                .code()
                .classes()
                .keySet()
                .forEach(name -> patched.put(name, patch.after().code())));
        for (ScriptLoader loader : loaders) {
            for (Class<?> type : loader.initializedClasses()) {
                ResetFields.requireResettable(type, field -> {
                    Rewritten newer = patched.get(ScriptLoader.internalName(field.getDeclaringClass()));
                    return newer != null ? newer : SourceFacts.rewrittenOf(field.getDeclaringClass());
                });
            }
        }
    }
}
