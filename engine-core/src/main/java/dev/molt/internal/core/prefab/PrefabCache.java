package dev.molt.internal.core.prefab;

import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneCheck;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.scene.StoredForm;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Caches the expanded scenes that are used as prefabs or loaded by scripts. Each is expanded or checked again when its
 * file, a nested prefab or one of its scripts has changed.
 */
@NotRewound
public final class PrefabCache {
    /** A scene with its instances filled in, and what is wrong with it. */
    public record Checked(SceneData scene, SceneCheck check) {}

    /**
     * A script name in a prefab's file, and the script that it meant when the prefab was last checked, or null if there
     * was no such script. The reference is weak so that old classes can unload.
     */
    private record Use(String name, @Nullable WeakReference<Script> script) {
        boolean stillMeans(@Nullable Script now) {
            return script == null ? now == null : now != null && script.refersTo(now);
        }
    }

    /** A prefab, or why there is none. */
    private record Found(@Nullable Prefab prefab, String problem) {}

    private record Entry(Prefab prefab, Map<String, Found> nested, List<Use> uses, List<String> warnings) {}

    private final SceneCache files;
    private final FileReads reads;
    private final ScriptList scripts;
    private final Log log;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, String> reportedProblems = new HashMap<>();

    private volatile boolean refused;

    /**
     * Whether a prefab is being read from disk. The history records that read through {@link FileReads}, and the result
     * includes any nested prefabs. So while this is true, those are read directly, and not recorded again.
     */
    private boolean isReading;

    public PrefabCache(SceneCache files, FileReads reads, ScriptList scripts, Log log) {
        this.reads = reads;
        this.files = files;
        this.scripts = scripts;
        this.log = log;
    }

    /**
     * Returns the prefab, or throws if it cannot be loaded. The result is the same object until its file or a nested
     * prefab's changes.
     */
    public Prefab get(String name) {
        return get(name, new HashMap<>());
    }

    /**
     * As {@link #get}, for updating existing instances. If the prefab has become unusable, it warns once and returns
     * null.
     */
    public @Nullable Prefab newest(String name) {
        Found found = find(name, new HashMap<>());
        String earlier = reportedProblems.put(name, found.problem);
        if (found.prefab == null && entries.containsKey(name) && !found.problem.equals(earlier)) {
            log.warn(found.problem + " The instances of '" + name + "' stay as they are.");
        }
        return found.prefab;
    }

    /**
     * Whether the lookup of an instance's prefab has ever failed, because it was missing, broken or empty. Any thread
     * may call this.
     */
    public boolean hasRefused() {
        return refused;
    }

    /** Expands and checks the scene. Problems are returned, except that a cycle or too much nesting throws. */
    public Checked check(SceneFile file) {
        return check(file, new HashMap<>());
    }

    /** Returns the expanded scene and logs its warnings, or throws if it has errors. */
    public SceneData accept(SceneFile file) {
        return accept(check(file));
    }

    /**
     * Returns the scene with its prefab instances filled in from the newest prefabs. The given scene may be in its
     * {@link StoredForm} or already expanded. Existing actors keep their ids, and new children get theirs from
     * {@code newId}.
     */
    public SceneData expand(SceneData scene, IntSupplier newId) {
        Map<String, Found> found = new HashMap<>();
        Expansion expansion = new Expansion(
                StoredForm.of(scene),
                name -> find(name, found).prefab,
                new StoredNames(scripts),
                wanted -> newId.getAsInt());
        SceneData expanded = expansion.run();
        expansion.problems().values().stream().limit(SceneCheck.MAX_REPORTS).forEach(log::warn);
        return expanded;
    }

    /**
     * Throws if saving the scene under that name would make prefabs contain each other, or exceed the nesting limits.
     */
    public void requireSoundNesting(String fileName, SceneData scene) {
        Nesting.check(fileName, scene, files);
    }

    private SceneData accept(Checked checked) {
        if (!checked.check.errors().isEmpty()) {
            throw new MoltException(String.join("\n", checked.check.errors()));
        }
        checked.check.loadWarnings().forEach(log::warn);
        return checked.scene;
    }

    /**
     * Looks a prefab up. {@code found} caches the results within one operation, as many instances may use one prefab.
     */
    private Found find(String name, Map<String, Found> found) {
        Found answer = found.get(name);
        if (answer == null) {
            // This temporary entry stops the recursion if the prefab contains itself. Nesting.check gives the user the
            // error that names all prefabs in the cycle.
            found.put(name, new Found(null, "It holds itself."));
            try {
                Prefab prefab = get(name, found);
                answer = prefab.placed().isEmpty()
                        ? new Found(null, prefab.file().source().name() + " has no actor.")
                        : new Found(prefab, "");
            } catch (MoltException unusable) {
                answer = new Found(null, unusable.getMessage());
            }
            found.put(name, answer);
            if (answer.prefab == null) {
                refused = true;
            }
        }
        return answer;
    }

    private Prefab get(String name, Map<String, Found> found) {
        return isReading ? fromDisk(name, found) : reads.read("scenes/" + name, Prefab.class, () -> withNested(name));
    }

    private Prefab withNested(String name) {
        isReading = true;
        try {
            return fromDisk(name, new HashMap<>());
        } finally {
            isReading = false;
        }
    }

    private Prefab fromDisk(String name, Map<String, Found> found) {
        SceneFile file = files.cached(name);
        Entry last = entries.get(name);
        if (last == null || last.prefab.file() != file || !hasSameNested(last, found)) {
            Checked checked = check(file, found);
            Prefab prefab = new Prefab(name, file, accept(checked));
            Map<String, Found> nested = new HashMap<>();
            prefabsIn(file).forEach(each -> nested.put(each, find(each, found)));
            last = new Entry(prefab, nested, usesOf(prefab), checked.check.loadWarnings());
        } else if (!last.uses.stream().allMatch(use -> use.stillMeans(scripts.findStored(use.name)))) {
            last = checkAgain(last);
        }
        entries.put(name, last);
        return last.prefab;
    }

    private boolean hasSameNested(Entry entry, Map<String, Found> found) {
        for (Map.Entry<String, Found> nested : entry.nested.entrySet()) {
            if (!find(nested.getKey(), found).equals(nested.getValue())) {
                return false;
            }
        }
        return true;
    }

    private Checked check(SceneFile file, Map<String, Found> found) {
        SceneData stored = file.data();
        if (!stored.hasInstances()) {
            return new Checked(stored, SceneCheck.of(file, stored, scripts));
        }
        Nesting.check(file.source().name(), stored, files);
        Expansion expansion = new Expansion(
                stored, name -> find(name, found).prefab, new StoredNames(scripts), Expansion.idsBeside(stored));
        SceneData scene = expansion.run();
        SceneCheck check = SceneCheck.of(file, scene, scripts);
        Set<String> seen = new HashSet<>();
        Set<Prefab> cut = new HashSet<>();
        for (int i = 0; i < stored.actors().size() && check.missing().size() < SceneCheck.MAX_REPORTS; i++) {
            PrefabLink link = stored.actors().get(i).link();
            String problem = expansion.problems().get(stored.actors().get(i).id());
            if (problem != null) {
                check.missing().add(file.describe(i, new BadValue(problem).under("child")));
            } else if (link != null && seen.add(link.prefabName()) && find(link.prefabName(), found).prefab == null) {
                String cause = "the prefab '" + link.prefabName() + "' cannot be used. "
                        + find(link.prefabName(), found).problem;
                check.missing().add(file.describe(i, new BadValue(cause).under("prefab")));
            }
            Prefab prefab = link == null ? null : find(link.prefabName(), found).prefab;
            if (prefab != null && prefab.placed().size() < prefab.parts().size() && cut.add(prefab)) {
                String cause = "an instance has only the first root of "
                        + prefab.file().source().name() + ". Put the other actors there under that one.";
                check.warnings().add(file.describe(i, new BadValue(cause).under("prefab")));
            }
        }
        return new Checked(scene, check);
    }

    /**
     * Checks a cached prefab again after its scripts have changed. Errors are only logged, not thrown. Otherwise an
     * edit to {@code Bullet} could suspend the {@code Gun} that instantiates the bullet's prefab.
     */
    private Entry checkAgain(Entry last) {
        SceneFile file = last.prefab.file();
        SceneCheck check = check(file).check;
        List<String> warnings = Stream.concat(check.errors().stream(), check.loadWarnings().stream())
                .toList();
        warnings.stream().filter(text -> !last.warnings.contains(text)).forEach(log::warn);
        for (Use use : last.uses) {
            if (use.script == null && scripts.findStored(use.name) != null) {
                log.info(file.source().name() + ": its script " + use.name + " is back.");
            }
        }
        return new Entry(last.prefab, last.nested, usesOf(last.prefab), warnings);
    }

    private static Stream<String> prefabsIn(SceneFile file) {
        return file.data().actors().stream()
                .flatMap(actor -> Stream.ofNullable(actor.link()))
                .map(PrefabLink::prefabName)
                .distinct();
    }

    private List<Use> usesOf(Prefab prefab) {
        return prefab.file().data().actors().stream()
                .flatMap(actor -> actor.components().stream())
                .map(ComponentData::script)
                .distinct()
                .map(name -> {
                    Script script = scripts.findStored(name);
                    return new Use(name, script == null ? null : new WeakReference<>(script));
                })
                .toList();
    }
}
