package dev.molt.internal.core.session;

import dev.molt.Component;
import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.PlainLoop;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.world.LiveWorld;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the engine for a project's own tests, under {@code molt test}, Maven or an IDE alike. */
public final class TestEngine {
    /** The system property that gives the project's folder. Without it, the working directory is used. */
    public static final String PROJECT_PROPERTY = "molt.project";

    private TestEngine() {}

    /** Returns a session that is playing that scene, or an empty world if {@code scene} is null. */
    public static Session open(@Nullable String scene) {
        Project project = project();
        Session session = stopped(
                project, project.readSettings(text -> System.err.println("warning: " + text)), scriptsOnClassPath());
        if (scene != null) {
            session.open(session.world().scenes().read(scene));
        }
        session.play();
        return session;
    }

    /** The project whose tests are running. */
    public static Project project() {
        return Project.at(Path.of(System.getProperty(PROJECT_PROPERTY, "")).toAbsolutePath());
    }

    /** Creates a stopped session with an empty world, which rethrows the scripts' exceptions to the test. */
    public static Session stopped(Project project, Settings settings, ScriptList scripts) {
        Log log = new Log();
        log.listen(System.err::println);
        Session session = new Session(new LiveWorld(project, settings, scripts, log));
        session.passFailuresOn();
        OpenEngines.add(session);
        return session;
    }

    /**
     * Finds the scripts in the class path's folders. Jars are skipped, as they hold libraries and not the project's
     * classes.
     */
    public static FixedScripts scriptsOnClassPath() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        FixedScripts scripts = new FixedScripts();
        try {
            List<Path> folders = new ArrayList<>();
            for (URL root : Collections.list(loader.getResources(""))) {
                if (root.getProtocol().equals("file")) {
                    folders.add(Path.of(root.toURI()));
                }
            }
            ServiceLoader.load(TestPreparation.class, loader).forEach(service -> service.prepare(folders, loader));
            for (Path folder : folders) {
                classNamesIn(folder).stream()
                        .filter(name -> isScript(name, loader))
                        .forEach(name -> scripts.add(name, loader, PlainLoop::new));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("The class path cannot be searched for scripts", e);
        }
        return scripts;
    }

    private static List<String> classNamesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .toList();
        }
    }

    private static boolean isScript(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            ScriptChance.hashByName(type);
            return Component.class.isAssignableFrom(type)
                    && !Modifier.isAbstract(type.getModifiers())
                    && type.getCanonicalName() != null
                    && Reflect.canConstruct(type);
        } catch (ClassNotFoundException | LinkageError notLoadable) {
            return false;
        }
    }
}
