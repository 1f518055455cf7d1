package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molt.Component;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.Agent;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A real project folder with a live engine, driven on the test's thread. */
final class LiveGame implements AutoCloseable {
    private static final String IMPORTS = "import dev.molt.*; import java.util.*; import java.util.function.*; "
            + "import java.util.concurrent.*; import java.util.concurrent.atomic.*; import org.joml.Vector2f; "
            + "import com.fasterxml.jackson.databind.node.ObjectNode; ";

    final Log log = new Log();

    private final Path folder;
    private Duration timeLimit = Duration.ofSeconds(60);
    private LiveProject project;
    private int methodsAdded;
    private boolean swapOnly;
    private ClassLoader host;

    LiveGame(Path folder) {
        this.folder = folder;
    }

    /** A component whose body begins on line 2. */
    LiveGame script(String name, String body) {
        return source(name, "public class " + name + " extends Component {\n" + body + "\n}");
    }

    /** Any source, with the usual imports on its first line. A name with slashes gives it a package. */
    LiveGame source(String name, String text) {
        String header = name.contains("/")
                ? "package " + name.substring(0, name.lastIndexOf('/')).replace('/', '.') + "; "
                : "";
        return write("scripts/" + name + ".java", header + IMPORTS + text);
    }

    LiveGame write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LiveGame edit(String name, String from, String to) {
        try {
            String text = Files.readString(folder.resolve("scripts/" + name + ".java"));
            assertThat(text).contains(from);
            return write("scripts/" + name + ".java", text.replace(from, to));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LiveGame delete(String name) {
        assertThat(folder.resolve("scripts/" + name + ".java").toFile().delete())
                .isTrue();
        return this;
    }

    /** The module's tests run twice: in a JVM with the agent, and in one without, where every edit is a swap. */
    boolean patches() {
        return Agent.instrumentation() != null;
    }

    LiveGame swapOnly() {
        swapOnly = true;
        return this;
    }

    /** Puts the test's own class path under the scripts, as a host's. */
    LiveGame hosted() {
        host = LiveGame.class.getClassLoader();
        return this;
    }

    LiveGame timeLimit(Duration limit) {
        timeLimit = limit;
        return this;
    }

    LiveGame open() {
        project = LiveProject.open(
                Project.at(folder),
                Settings.DEFAULT,
                new LiveProject.Options(BuildType.DEBUG, false, timeLimit, swapOnly, host),
                log);
        return this;
    }

    /** Opens the project, gives each script an actor of its own name, and runs one frame. */
    LiveGame play(String... scripts) {
        assertThat(open().project.pipeline().errors()).isEmpty();
        for (String script : scripts) {
            spawn(script, script);
        }
        return step(1);
    }

    LiveGame spawn(String actor, String script) {
        world().scenes().builder().attachNew(List.of(project.scripts().lookUp(script)), () -> world().spawn(actor));
        return this;
    }

    LiveGame step(int frames) {
        project.session().step(frames);
        project.session().pause();
        return this;
    }

    /** Reloads from another thread, as the watcher does, while this one serves as the game thread. */
    Report tryReload() {
        CompletableFuture<Report> report =
                CompletableFuture.supplyAsync(project.pipeline()::reloadAll, work -> new Thread(work).start());
        while (!report.isDone()) {
            project.session().tick(0);
            LockSupport.parkNanos(200_000);
        }
        return report.join();
    }

    /** A reload that must land. */
    Report reload() {
        Report report = tryReload();
        assertThat(report.errors()).isEmpty();
        return report;
    }

    /** An edit that must land without a warning. */
    LiveGame change(String name, String from, String to) {
        assertThat(edit(name, from, to).reload().warnings()).isEmpty();
        return this;
    }

    /** Swaps the file, with the same code but for one more method. */
    LiveGame touch(String name) {
        return forceSwap(name).change(name, IMPORTS, IMPORTS);
    }

    /** A method that does nothing, under a name that Java serialization looks for in the loaded class. Each number gives another. */
    static String memberThatNeedsASwap(int number) {
        return " private static void readObjectNoData(int" + "[]".repeat(number) + " unused) {}";
    }

    /** Makes the file's next reload a swap. */
    LiveGame forceSwap(String name) {
        Path file = folder.resolve("scripts/" + name + ".java");
        try {
            String text = Files.readString(file).stripTrailing();
            return write(
                    "scripts/" + name + ".java",
                    text.substring(0, text.length() - 1) + memberThatNeedsASwap(++methodsAdded) + " }");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Component component(String actor) {
        return world().find(actor).get(Component.class);
    }

    /** The value of {@code actor.field}, in the actor's first component. */
    Object get(String path) {
        Object value = component(path.substring(0, path.indexOf('.')));
        for (String name : path.substring(path.indexOf('.') + 1).split("\\.")) {
            value = Reflect.get(Layout.of(value.getClass()).namedFields().get(name), value);
        }
        return value;
    }

    LiveGame set(String actor, String field, Object value) {
        Reflect.set(Layout.of(component(actor).getClass()).namedFields().get(field), component(actor), value);
        return this;
    }

    /** On a busy machine, the JIT may hold a class for longer than one call of leaks waits. */
    void assertOldCodeUnloads() {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(project.pipeline().leaks(Set.of())).isEmpty());
    }

    String suspended() {
        return String.join("\n", world().faults().describeSuspended());
    }

    LiveWorld world() {
        return project.session().world();
    }

    LiveProject project() {
        return project;
    }

    @Override
    public void close() {
        if (project != null) {
            project.close();
        }
    }

    /** Puts the jar that holds the class into the project's libs. */
    LiveGame library(Class<?> type) throws IOException {
        Path jar = ClassPath.locationOf(type);
        Files.copy(jar, Files.createDirectories(folder.resolve("libs")).resolve(jar.getFileName()));
        return this;
    }
}
