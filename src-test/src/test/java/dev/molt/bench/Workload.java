package dev.molt.bench;

import dev.molt.Component;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** A temporary project that a benchmark fills. */
final class Workload implements AutoCloseable {
    final Path folder = Files.createTempDirectory("molt-bench");

    Workload() throws IOException {}

    /** That many 80-line scripts, Guard0 and onwards, each on one actor of the scene. */
    static Workload ofGuards(int count) throws IOException {
        Workload workload = new Workload();
        for (int i = 0; i < count; i++) {
            workload.write("scripts/Guard" + i + ".java", guard(i, 0));
        }
        workload.writeScene(count, i -> "{name: 'guard%d', components: [{script: 'Guard%<d'}]}".formatted(i));
        return workload;
    }

    /** That many actors, each of which moves, turns and bounces off the view's edges. */
    static Workload ofBouncers(int count) throws IOException {
        Workload workload = new Workload();
        workload.write("scripts/Bouncer.java", template("Bouncer"));
        workload.writeScene(count, i -> "{name: 'm%d', components: [{script: 'Bouncer'}]}".formatted(i));
        return workload;
    }

    /** Each version differs in a method's body. */
    static String guard(int number, int version) {
        return template("Guard").replace("$N", String.valueOf(number)).replace("$V", String.valueOf(version));
    }

    static String template(String name) {
        try (InputStream in = Workload.class.getResourceAsStream(name + ".template")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    void writeScene(int actors, IntFunction<String> actor) throws IOException {
        write(
                "scenes/main.json",
                IntStream.range(0, actors).mapToObj(actor).collect(Collectors.joining(",\n", "{actors: [", "]}")));
    }

    /** Opens it in this JVM as {@code molt run --no-watch --swap} would, with reloading and the guards on. */
    LiveProject open() {
        Log log = new Log();
        LiveProject project = LiveProject.open(
                Project.at(folder),
                Settings.DEFAULT,
                new LiveProject.Options(BuildType.DEBUG, false, null, true, null),
                log);
        if (!project.pipeline().errors().isEmpty()) {
            throw new IllegalStateException(project.pipeline().errors().toString());
        }
        project.session().openFirstScene();
        return project;
    }

    /** Adds an actor with a component of that script, as a game would. */
    static Component spawn(LiveProject project, String script) {
        Component component = project.scripts().find(script).create();
        project.session().world().spawn(script).add(component);
        return component;
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder);
    }
}
