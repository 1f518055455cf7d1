package dev.molt.engine;

import dev.molt.Component;
import dev.molt.host.Engine;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.script.PlainLoop;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.SessionEngine;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A session over scripts that are nested classes of a test. */
final class TestGame implements ScriptList {
    final Log log = new Log();
    final Session session;
    final Engine engine;
    final LiveWorld world;

    private final Path folder;
    private final Map<String, Script> scripts = new LinkedHashMap<>();

    TestGame(Path folder, Class<?> test) {
        this.folder = folder;
        for (Class<?> type : test.getDeclaredClasses()) {
            if (Component.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                Script script = Script.of(type.asSubclass(Component.class), PlainLoop::new);
                scripts.put(script.name(), script);
            }
        }
        world = new LiveWorld(Project.at(folder), Settings.DEFAULT, this, log);
        session = new Session(world);
        engine = new SessionEngine(session);
    }

    void writeScene(String name, String text) {
        try {
            Files.createDirectories(folder.resolve("scenes"));
            Files.writeString(folder.resolve("scenes/" + name + ".json"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void open(String sceneText) {
        open(sceneText.getBytes(StandardCharsets.UTF_8));
    }

    void open(byte[] scene) {
        session.open(world.scenes().prefabs().accept(SceneFile.parse("main.json", scene)));
    }

    List<String> logged(Log.Level level) {
        return log.latest().stream()
                .filter(entry -> entry.level() == level)
                .map(Log.Entry::text)
                .toList();
    }

    @Override
    public Collection<String> names() {
        return scripts.keySet();
    }

    @Override
    public Script find(String fullName) {
        return scripts.get(fullName);
    }
}
