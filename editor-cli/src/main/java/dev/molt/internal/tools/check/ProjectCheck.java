package dev.molt.internal.tools.check;

import dev.molt.MoltException;
import dev.molt.internal.core.prefab.PrefabCache;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneCheck;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.sheet.SheetFrame;
import dev.molt.internal.core.sheet.SheetReader;
import dev.molt.internal.core.sheet.SpriteSheet;
import dev.molt.internal.core.tiled.MapCheck;
import dev.molt.internal.reload.ProjectCompiler;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks one project's settings, scripts, scenes and the sprite sheets and tile maps that those show. */
public final class ProjectCheck {
    private static final Pattern LOCATED = Pattern.compile("(?s)(.+?):(\\d+): (.*)");

    private final List<Diagnostic> findings = new ArrayList<>();

    private final List<Path> hostClassPath;

    private ProjectCheck(List<Path> hostClassPath) {
        this.hostClassPath = hostClassPath;
    }

    /** Checks the project, and returns its errors and warnings, with paths relative to the project. */
    public static List<Diagnostic> run(Project project, BuildType type, List<Path> hostClassPath) {
        ProjectCheck check = new ProjectCheck(hostClassPath);
        check.checkProject(project, type);
        return check.findings;
    }

    /**
     * Checks the project in that folder, and returns its errors and warnings. Their paths begin with {@code folder} as
     * it was given, so that an editor or CI can find the files. {@code hostClassPath} is empty unless the scripts use a host's classes.
     */
    public static List<Diagnostic> run(Path folder, List<Path> hostClassPath) {
        ProjectCheck check = new ProjectCheck(hostClassPath);
        check.attempt("", () -> check.checkProject(Project.at(folder.toAbsolutePath()), BuildType.DEBUG));
        return check.findings.stream()
                .map(found -> new Diagnostic(
                        found.isError(),
                        shown(folder, found.path()),
                        found.line(),
                        found.column(),
                        found.message(),
                        found.sourceLine()))
                .toList();
    }

    /**
     * Returns the path to print: {@code path} with the project's folder in front. An empty {@code path} stands for the
     * project as a whole, and gives just the folder.
     */
    private static String shown(Path folder, String path) {
        String prefix = folder.normalize().toString().replace(File.separatorChar, '/');
        if (path.isEmpty()) {
            return prefix.isEmpty() ? "." : prefix;
        }
        return prefix.isEmpty() ? path : prefix + "/" + path;
    }

    private void checkProject(Project project, BuildType type) {
        project.requireContent();
        attempt("molt.json", () -> {
            Settings settings = project.readSettings(text -> note(false, "molt.json", text));
            if (!settings.scene().equals(Settings.DEFAULT.scene())) {
                new SceneCache(project).requireExisting(settings.scene());
            }
        });
        try (ProjectCompiler projectCompiler = ProjectCompiler.openWith(
                hostClassPath, project, type, text -> note(true, "pom.xml", text), text -> note(true, "libs", text))) {
            ProjectCompiler.Planned planned = projectCompiler.planFirst(text -> note(true, "renames.json", text));
            findings.addAll(planned.build().diagnostics());
            projectCompiler.store(planned);
            // A script that did not compile is reported once, not again as missing from each scene.
            boolean scriptsComplete = planned.build().diagnostics().stream().noneMatch(Diagnostic::isError);
            ScriptList scripts = new LiveScripts(projectCompiler.load(planned.plan()));
            SceneCache files = new SceneCache(project);
            // Discard the prefabs' warnings here, as they are reported when each prefab's own file is checked.
            PrefabCache prefabs = new PrefabCache(files, new FileReads(), scripts, new Log());
            Set<String> maps = new TreeSet<>();
            Set<String> sheets = new TreeSet<>();
            for (String name : project.sceneNames()) {
                String path = "scenes/" + name + ".json";
                attempt(path, () -> {
                    PrefabCache.Checked checked = prefabs.check(files.read(name).file());
                    maps.addAll(assetsIn(checked.scene(), scripts, TileMap.class, "map"));
                    for (String sheet : assetsIn(checked.scene(), scripts, Sprite.class, "sheet")) {
                        project.whyUnreadable(sheet)
                                .ifPresentOrElse(
                                        text -> note(true, path, "A Sprite lacks its sheet. " + text),
                                        () -> sheets.add(sheet));
                    }
                    MarkedAssets.missing(checked.scene(), scripts, project).forEach(text -> note(true, path, text));
                    SceneCheck scene = checked.check();
                    scene.errors().forEach(text -> note(true, path, text));
                    scene.missing().stream().filter(text -> scriptsComplete).forEach(text -> note(true, path, text));
                    scene.warnings().forEach(text -> note(false, path, text));
                });
            }
            sheets.stream().filter(SpriteSheet::isExport).forEach(sheet -> checkExport(project, sheet));
            for (String map : maps) {
                List<String> errors = MapCheck.errors(project, map);
                MapCheck.problems(project, map).forEach(text -> note(errors.contains(text), "assets/" + map, text));
            }
        }
    }

    private void checkExport(Project project, String asset) {
        String path = "assets/" + asset;
        attempt(path, () -> {
            SpriteSheet sheet = SheetReader.read(asset, project.readAsset(asset));
            sheet.warnings().forEach(text -> note(false, path, text));
            sheet.frames().stream()
                    .map(SheetFrame::image)
                    .distinct()
                    .flatMap(image -> project.whyUnreadable(image).stream())
                    .forEach(text -> note(true, path, "The sheet lacks its image. " + text));
        });
    }

    /**
     * Returns the asset names that the scene gives to one property of the built-in component {@code stock}, such as
     * {@code TileMap.map}. Only these files are checked, and not all of assets/: a map that Molt cannot load may be
     * meant for a third-party library.
     */
    private static List<String> assetsIn(SceneData scene, ScriptList scripts, Class<?> stock, String property) {
        return scene.actors().stream()
                .flatMap(actor -> actor.components().stream())
                .filter(component -> {
                    Script script = scripts.findStored(component.script());
                    return script != null && script.type() == stock;
                })
                .map(component -> component.values().path(property).asText(""))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private void attempt(String path, Runnable check) {
        try {
            check.run();
        } catch (MoltException refusal) {
            note(true, path, refusal.getMessage());
        }
    }

    private void note(boolean isError, String path, String text) {
        Matcher located = LOCATED.matcher(text);
        findings.add(
                located.matches() && located.group(1).equals(path)
                        ? new Diagnostic(isError, path, Integer.parseInt(located.group(2)), 1, located.group(3), "")
                        : new Diagnostic(isError, path, 1, 1, text, ""));
    }
}
