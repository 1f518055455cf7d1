package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * A scratch program with its own {@code main}, built by javac. Its classes are named by their file in the package
 * {@code game}.
 */
final class PlainProgram {
    /** Prints what {@code Foe.show} gives for each line of input. Only a local variable holds the foes. */
    private static final String LAUNCHER = """
            public class Launcher {
                public static void main(String[] words) throws Exception {
                    var foes = new java.util.ArrayList<>(java.util.List.of(new Foe(), new Foe()));
                    var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
                    for (String line; (line = in.readLine()) != null; ) {
                        System.out.println(foes.get(0).show(line) + "");
                    }
                }
            }""";

    final Path classes;
    private final Game folder;
    private final Terminal terminal;
    private Running running;

    PlainProgram(Game folder, Terminal terminal) throws IOException {
        this.folder = folder;
        this.terminal = terminal;
        classes = folder.root.resolve("out");
    }

    PlainProgram withLauncher() throws IOException {
        return save("Launcher", LAUNCHER);
    }

    Path source(String name) {
        return folder.root.resolve("core/src/main/java/game/" + name + ".java");
    }

    PlainProgram save(String name, String source) throws IOException {
        Files.createDirectories(source(name).getParent());
        Files.writeString(source(name), "package game; " + source);
        return this;
    }

    /** Makes one save, in which each piece of text is replaced by the argument after it. */
    void edit(String name, String... fromAndTo) throws IOException {
        String source = Files.readString(source(name));
        for (int i = 0; i < fromAndTo.length; i += 2) {
            assertThat(source).contains(fromAndTo[i]);
            source = source.replace(fromAndTo[i], fromAndTo[i + 1]);
        }
        AtomicFile.write(source(name), source.getBytes(StandardCharsets.UTF_8));
    }

    /** Compiles every Java file in the folder. */
    PlainProgram build() throws IOException {
        try (Stream<Path> files = Files.walk(folder.root)) {
            Stream<String> sources = files.map(Path::toString).filter(file -> file.endsWith(".java"));
            tool(
                    "javac",
                    Stream.concat(Stream.of("-proc:none", "-parameters", "-d", classes.toString()), sources)
                            .toList());
        }
        return this;
    }

    static void tool(String name, List<String> arguments) {
        assertThat(ToolProvider.findFirst(name)
                        .orElseThrow()
                        .run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
    }

    String flag(String... sources) throws IOException {
        return folder.molt(Stream.concat(Stream.of("agent"), Stream.of(sources)).toArray(String[]::new))
                .succeeded()
                .out()
                .strip();
    }

    /** Starts the main class with the flag. */
    Running start(String mainClass) throws IOException {
        running = terminal.startJava(flag(), "-cp", classes, mainClass);
        return running;
    }

    Running start() throws IOException {
        return start("game.Launcher");
    }

    /** Sends a line, and returns the line that the program prints for it. */
    String ask(String line) throws IOException {
        int before = running.output().length();
        running.type(line);
        running.eventually(() -> assertThat(running.output().substring(before)).endsWith("\n"));
        return running.output().substring(before).strip();
    }

    /** Waits until the saves have been applied. */
    void reload() throws IOException {
        folder.molt("reload").succeeded();
    }

    /** The error of a save that is not applied. */
    String refusal() throws IOException {
        return folder.molt("reload").exitedWith(1).err();
    }
}
