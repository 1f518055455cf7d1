package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneJson;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A real project with its engine on a thread of its own, driven by commands. */
public final class Editor implements AutoCloseable {
    public static final String DOOR =
            "@Range(min = 0, max = 10) public float range = 2; public List<String> keys = new ArrayList<>(); int secret;";
    public static final String LEVER =
            "public Door door; public List<Actor> watchers = new ArrayList<>(); boolean linked; public void update(float dt) { linked = door != null; }";

    private final Path folder;
    private LiveProject project;
    private CommandRunner commands;
    private GameLoop loop;
    private Thread game;

    public Editor(Path folder) {
        this.folder = folder;
    }

    public Editor script(String name, String body) {
        return write(
                "scripts/" + name + ".java",
                "import dev.molt.*; import java.util.*; import com.fasterxml.jackson.databind.node.ObjectNode; public class "
                        + name + " extends Component {\n" + body + "\n}");
    }

    public Editor write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(folder.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every save is a swap. */
    public Editor start() {
        return start(Settings.DEFAULT, true);
    }

    public Editor start(Settings settings, boolean swapOnly) {
        project = LiveProject.open(
                Project.at(folder),
                settings,
                new LiveProject.Options(BuildType.DEBUG, false, Duration.ofSeconds(60), swapOnly, null),
                new Log());
        commands = new CommandRunner(project, History.attachTo(project), new Document(project.session()), () -> {});
        loop = new GameLoop(project.session());
        game = new Thread(loop::run);
        game.start();
        return this;
    }

    public CommandRunner commands() {
        return commands;
    }

    public Reply attempt(String line) {
        return commands.execute(() -> Words.ofLine(line));
    }

    /** Runs commands that must succeed, and returns the last one's text. */
    public String run(String... lines) {
        String text = "";
        for (String line : lines) {
            Reply reply = attempt(line);
            assertThat(reply.ok()).as("%s: %s", line, reply.text()).isTrue();
            text = reply.text();
        }
        return text;
    }

    public String refusal(String line) {
        Reply reply = attempt(line);
        assertThat(reply.ok()).as(line).isFalse();
        return reply.text();
    }

    public String get(String field) {
        return run("get " + field);
    }

    /** What a save would write now, without saving. */
    public List<ObjectNode> actors() {
        return project.session()
                .mailbox()
                .call(() -> project.session().world().scenes().capture().scene().actors().stream()
                        .map(actor -> SceneJson.of(actor).deepCopy())
                        .toList());
    }

    public Editor delete(String path) {
        assertThat(folder.resolve(path).toFile().delete()).as(path).isTrue();
        return this;
    }

    /** Replaces a script by one of another name that declares the former. */
    public Editor renameScript(String from, String to, String body) {
        delete("scripts/" + from + ".java").script(to, body);
        String path = "scripts/" + to + ".java";
        return write(
                path, read(path).replace("public class " + to, "@FormerName(\"" + from + "\") public class " + to));
    }

    public boolean dirty() {
        return attempt("status").result().get("dirty").asBoolean();
    }

    /** Saves, and returns the file. */
    public String saved() {
        run("save");
        return read("scenes/main.json");
    }

    /** Ends the engine without a word, as a crash would. */
    @Override
    public void close() {
        if (project != null) {
            loop.end();
            await().pollInterval(Duration.ofMillis(2)).until(() -> !game.isAlive());
            project.close();
            project = null;
        }
    }
}
