package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.control.protocol.ControlAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** A scratch project. Scripts are named by their path under {@code scripts/}, without the extension. */
final class Game {
    final Path root;

    private final Terminal terminal;

    Game(Path root, Terminal terminal) throws IOException {
        this.root = Files.createDirectories(root);
        this.terminal = terminal;
    }

    Path script(String name) {
        return root.resolve("scripts/" + name + ".java");
    }

    Game save(String name, String source) throws IOException {
        return write("scripts/" + name + ".java", source);
    }

    /** Saves a script with a piece of it replaced. */
    void edit(String name, String from, String to) throws IOException {
        String source = Files.readString(script(name));
        assertThat(source).contains(from);
        save(name, source.replace(from, to));
    }

    Game write(String path, String text) throws IOException {
        return write(path, text.getBytes(UTF_8));
    }

    Game write(String path, byte[] content) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        return this;
    }

    /** Writes a scene of one actor. */
    Game scene(String name, String actor, String... scripts) throws IOException {
        ObjectNode scene = Running.JSON.createObjectNode();
        ArrayNode components =
                scene.putArray("actors").addObject().put("name", actor).putArray("components");
        Arrays.stream(scripts).forEach(script -> components.addObject().put("script", script));
        return write("scenes/" + name + ".json", scene.toPrettyString());
    }

    /** Starts an engine under {@code --json}, and returns once it answers. */
    Running start(String... flags) throws IOException {
        Running engine = terminal.start(joined(flags, "run", root, "--headless", "--json"));
        engine.ask("status");
        return engine;
    }

    /** An engine in which nothing happens but what a command asks for. */
    Running startStill() throws IOException {
        return start("--stopped", "--no-watch");
    }

    /** Plays that many frames and exits, as a build server would. */
    Finished frames(int count, String... flags) throws IOException {
        return terminal.molt(joined(flags, "run", root, "--headless", "--frames", count));
    }

    /** Runs {@code molt -C} on this project, as from another terminal. */
    Finished molt(String... arguments) throws IOException {
        return terminal.molt(joined(arguments, "-C", root));
    }

    Path socket() {
        return ControlAddress.of(root).socket();
    }

    void removeControlFiles() throws IOException {
        Files.deleteIfExists(socket());
        Files.deleteIfExists(ControlAddress.of(root).lock());
    }

    private static Object[] joined(String[] tail, Object... head) {
        return Stream.concat(Arrays.stream(head), Arrays.stream(tail)).toArray();
    }
}
