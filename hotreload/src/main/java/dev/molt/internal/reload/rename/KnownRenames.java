package dev.molt.internal.reload.rename;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.Program;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The renames that Molt has inferred. All are remembered until the engine exits, since undo steps and the playing scene
 * still have the old names. Those that a stored scene or a saved game may need are also saved in {@link RenamesFile}.
 * Safe on any thread.
 */
public final class KnownRenames {
    /** The messages to log after a reload: one for each rename that was inferred, and the warnings. */
    public record News(List<String> followed, List<String> warnings) {}

    private final RenamesFile file;
    private final StoredScenes scenes;
    private Set<Rename> all;

    /** The renames that belong in renames.json, because a stored scene or a saved game may still use the old name. */
    private Set<Rename> needed;

    /**
     * The renames whose old name no stored scene uses so far. A scene that is saved later may still contain the old
     * name, so {@link #store} checks them again.
     */
    private Set<Rename> undecided = new LinkedHashSet<>();

    /** The renames in renames.json, as it was last read or written. */
    private Set<Rename> stored;

    public KnownRenames(Project project) {
        file = new RenamesFile(project);
        scenes = new StoredScenes(project);
        stored = file.read();
        all = new LinkedHashSet<>(stored);
        needed = new LinkedHashSet<>(stored);
    }

    /**
     * Returns the build with a {@code @FormerName} added to its compiled classes for each inferred rename: those of
     * earlier saves, and those in {@code found}, which were detected in this build.
     */
    public synchronized Build mark(Build build, DetectedRenames found) {
        Set<Rename> renames = followed(all, found.all);
        renames.addAll(found.inferred);
        if (renames.isEmpty()) {
            return build;
        }
        Map<String, CompiledFile> marked = new TreeMap<>();
        build.fresh().forEach((path, compiled) -> {
            Set<Rename> own = new LinkedHashSet<>(renames);
            own.removeIf(rename -> !compiled.classes().containsKey(rename.to().type()));
            if (!own.isEmpty()) {
                Set<Name> taken = RenameFinder.namesIn(List.of(compiled));
                own.removeIf(rename -> taken.contains(rename.from()));
            }
            marked.put(path, FormerNameMarks.add(compiled, own));
        });
        return new Build(marked, build.removed(), build.compiled(), build.cachedUnits());
    }

    /**
     * Returns the renames whose old name this change uses again for another class or field. {@code before} is the last
     * program that the stored scenes were used with.
     */
    public synchronized ReusedNames reusedBy(Change change, DetectedRenames found, Program before) {
        Set<Rename> known = followed(all, found.all);
        Set<Rename> marked = new LinkedHashSet<>();
        Set<String> saved = change.changedSources(before);
        change.units().stream()
                .filter(unit -> saved.contains(unit.path()))
                .forEach(unit -> marked.addAll(FormerNameMarks.renamesIn(unit.file())));
        // A new file may take the former name of a class in any other file.
        (saved.stream().anyMatch(path -> before.unit(path) == null)
                        ? before.units().keySet()
                        : saved)
                .stream()
                        .flatMap(path -> Stream.ofNullable(before.unit(path)))
                        .forEach(unit -> marked.addAll(FormerNameMarks.renamesIn(unit.file())));
        marked.removeIf(rename -> rename.from().existsIn(before) == rename.to().existsIn(before));
        known.addAll(marked);
        if (!known.isEmpty()) {
            Program after = before.with(change.units(), change.removed());
            known.removeIf(rename -> rename.from().equals(rename.to())
                    || !rename.from().existsIn(after)
                    || !rename.to().existsIn(after));
        }
        return new ReusedNames(scenes, known);
    }

    /**
     * Whether all inferred renames in {@code found} have gone live, and {@link RenamesFile} holds every rename that
     * stored data needs. If not, the next start of Molt must detect them again.
     */
    public synchronized boolean hasStored(DetectedRenames found) {
        return needed.equals(stored) && all.containsAll(found.inferred);
    }

    /** Records the renames that went live, and drops each old name that something else has taken since. */
    public synchronized News noteReload(DetectedRenames found, Program running) {
        List<Rename> landed = found.all.stream()
                .filter(rename -> rename.to().existsIn(running))
                .toList();
        List<Rename> inferred = landed.stream().filter(found.inferred::contains).toList();
        all = followed(all, landed);
        needed = followed(needed, landed);
        undecided = followed(undecided, landed);
        all.addAll(inferred);
        undecided.addAll(inferred);
        List<Rename> ofSavedGames = SavedRecords.mayNeed(inferred, running);
        needed.addAll(ofSavedGames);
        List<String> warnings = new ArrayList<>();
        for (Rename rename : List.copyOf(all)) {
            if (rename.from().existsIn(running) && rename.to().existsIn(running)) {
                all.remove(rename);
                undecided.remove(rename);
                if (needed.remove(rename)
                        && !SavedRecords.mayNeed(List.of(rename), running).isEmpty()) {
                    warnings.add(
                            rename.from() + " was renamed to " + rename.to().field()
                                    + ", and its name is now used again. Saved games from before will give their value to"
                                    + " the new one. If players have such files, choose another name for it, and mark "
                                    + rename.to().field() + " with @FormerName(\""
                                    + rename.from().field() + "\").");
                }
            }
        }
        if (!landed.isEmpty() || !needed.equals(stored)) {
            store().ifPresent(warnings::add);
        }
        return new News(
                inferred.stream()
                        .map(rename -> "Followed the rename of " + rename + "." + advice(rename, ofSavedGames))
                        .toList(),
                warnings);
    }

    private String advice(Rename rename, List<Rename> ofSavedGames) {
        if (ofSavedGames.contains(rename)) {
            return " Keep " + RenamesFile.NAME + " with the scripts, as saved games may have the old name.";
        }
        return needed.contains(rename)
                ? " 'migrate' rewrites the scenes; until then, keep " + RenamesFile.NAME + " with them."
                : "";
    }

    /**
     * Writes to renames.json the renames whose old names the scenes and autosaves now use. Returns a warning if that
     * fails.
     */
    public synchronized Optional<String> store() {
        try {
            undecided.stream()
                    .filter(rename -> !scenes.mentioning(rename.from().word()).isEmpty())
                    .forEach(needed::add);
            undecided.removeAll(needed);
            if (!needed.equals(stored)) {
                // Version control may have brought other people's entries since the start.
                file.read().stream().filter(rename -> !stored.contains(rename)).forEach(needed::add);
                file.write(needed);
                stored = Set.copyOf(needed);
            }
            return Optional.empty();
        } catch (MoltException problem) {
            return Optional.of(problem.getMessage()
                    + " Molt tries again at each save and at the next start. 'migrate' makes the file needless.");
        }
    }

    /**
     * Removes the known renames from renames.json, after the {@code migrate} command has rewritten every stored scene.
     * The renames that saved games may need are kept.
     *
     * @param holdsOldNames whether the engine could still save data with the old names, as it can during play.
     *     {@link #store} may then have to write the renames again
     */
    public synchronized void noteMigration(Program running, boolean holdsOldNames) {
        Set<Rename> rest = file.read();
        List<Rename> ofSavedGames = SavedRecords.mayNeed(rest, running);
        rest.removeIf(rename -> all.contains(rename) && !ofSavedGames.contains(rename));
        file.write(rest);
        stored = Set.copyOf(rest);
        needed = rest;
        undecided = new LinkedHashSet<>(holdsOldNames ? all : Set.of());
    }

    /**
     * Chains later renames onto earlier ones, so that a to b and then b to c gives a to c. A rename that ends at its
     * own old name is dropped.
     */
    private static Set<Rename> followed(Set<Rename> earlier, List<Rename> later) {
        Set<Rename> renames = new LinkedHashSet<>();
        for (Rename each : earlier) {
            Rename rename = each;
            for (Rename next : later) {
                rename = rename.followedBy(next);
            }
            if (!rename.from().equals(rename.to())) {
                renames.add(rename);
            }
        }
        return renames;
    }
}
