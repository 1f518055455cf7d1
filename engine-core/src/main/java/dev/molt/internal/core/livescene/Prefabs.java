package dev.molt.internal.core.livescene;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneCheck;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scenes that scripts instantiate or load. Each is checked again when its file or one of its scripts has changed. */
final class Prefabs {
    /** What a stored name meant at a check, or null if nothing. The reference is weak so that old classes can unload. */
    private record Use(String name, @Nullable WeakReference<Script> script) {
        boolean stillMeans(@Nullable Script now) {
            return script == null ? now == null : now != null && script.refersTo(now);
        }
    }

    private record Checked(SceneFile file, List<Use> uses, List<String> warnings) {}

    private final SceneBuilder builder;
    private final SceneCache sceneCache;
    private final ScriptList scripts;
    private final Project project;
    private final Log log;
    private final Map<String, Checked> checked = new HashMap<>();

    Prefabs(SceneBuilder builder, SceneCache sceneCache, ScriptList scripts, Project project, Log log) {
        this.builder = builder;
        this.sceneCache = sceneCache;
        this.scripts = scripts;
        this.project = project;
        this.log = log;
    }

    SceneData get(String name) {
        SceneFile file = sceneCache.cached(name);
        Checked last = checked.get(name);
        if (last == null || last.file != file) {
            checked.put(name, new Checked(file, usesOf(file), builder.accept(file)));
        } else if (!isCurrent(last)) {
            checked.put(name, checkAgain(name, last));
        }
        return file.data();
    }

    private boolean isCurrent(Checked last) {
        for (Use use : last.uses) {
            if (!use.stillMeans(builder.scriptFor(use.name))) {
                return false;
            }
        }
        return true;
    }

    /** Errors are only warnings here, as a refusal would suspend the caller for an edit of another script. */
    private Checked checkAgain(String name, Checked last) {
        SceneCheck check = SceneCheck.of(last.file, scripts);
        List<String> warnings = Stream.concat(check.errors().stream(), SceneBuilder.warningsOf(check).stream())
                .toList();
        warnings.stream().filter(text -> !last.warnings.contains(text)).forEach(log::warn);
        for (Use use : last.uses) {
            if (use.script == null && builder.scriptFor(use.name) != null) {
                String fileName = project.nameOf(project.scene(name));
                log.info(fileName + ": its script " + use.name + " is back.");
            }
        }
        return new Checked(last.file, usesOf(last.file), warnings);
    }

    private List<Use> usesOf(SceneFile file) {
        return file.data().actors().stream()
                .flatMap(actor -> actor.components().stream())
                .map(ComponentData::script)
                .distinct()
                .map(name -> {
                    Script script = builder.scriptFor(name);
                    return new Use(name, script == null ? null : new WeakReference<>(script));
                })
                .toList();
    }
}
