package dev.molt.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A connected game as a plain program that javac has built. A small base class and a {@code main} stand in for the
 * engine.
 */
final class PlainGame implements AutoCloseable {
    private final ConnectedGame game;
    private final Workload workload = new Workload();
    private final String flag;
    private int version;
    private int additions;

    PlainGame(ConnectedGame game) throws IOException, InterruptedException {
        this.game = game;
        List<String> javac = new ArrayList<>(List.of(Processes.tool("javac"), "-g", "-d", "out"));
        List<String> components = new ArrayList<>(List.of(ConnectedGame.HUB));
        try (Workload scripts = game.write();
                Stream<Path> files = Files.walk(scripts.folder.resolve("scripts/game"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = scripts.folder.relativize(file).toString().replace('\\', '/');
                javac.add(write(name, Files.readString(file)));
                if (name.contains("district")) {
                    components.add(name.replaceAll("^scripts/|\\.java$", "").replace('/', '.'));
                }
            }
        }
        javac.add(write("scripts/game/base/Component.java", Workload.template("PlainComponent")));
        javac.add(write(
                "scripts/game/base/Main.java",
                Workload.template("PlainMain").replace("$CLASSES", String.join(" ", components))));
        Processes.output(new ProcessBuilder(javac).directory(workload.folder.toFile()));
        flag = Processes.output(Processes.molt(workload.folder, "agent", "scripts"))
                .strip();
    }

    Launch launchWithFlag(String... arguments) throws IOException {
        return new Launch(List.of(flag), arguments);
    }

    Launch launchAlone(String... arguments) throws IOException {
        return new Launch(List.of(), arguments);
    }

    @Override
    public void close() throws IOException {
        workload.close();
    }

    /** Writes a script without what it has of Molt's API. Its reload hook becomes a method that gives its version. */
    private String write(String name, String script) throws IOException {
        workload.write(
                name,
                script.replace("import dev.molt.*;", "import game.base.*;")
                        .replaceAll("@(Range|RunOrder)\\(.*\\)", "")
                        .replaceAll(
                                "@Override\\s+public void afterReload\\(\\) \\{\\s+.*\"live (\\d+) .*",
                                "public int version() { return $1;"));
        return name;
    }

    /** One run of the program. */
    final class Launch implements AutoCloseable {
        private final long began = System.nanoTime();
        private final Process process;
        private final BufferedReader output;

        private Launch(List<String> flags, String... arguments) throws IOException {
            List<String> command = new ArrayList<>(List.of(Processes.tool("java"), "-cp", "out"));
            command.addAll(flags);
            command.add("game.base.Main");
            command.addAll(List.of(arguments));
            process = new ProcessBuilder(command)
                    .directory(workload.folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            output = process.inputReader(StandardCharsets.UTF_8);
        }

        /** The milliseconds from the launch to the line that begins with that word. */
        double millisUntil(String word) throws IOException {
            wordsOf(word);
            return (System.nanoTime() - began) / 1e6;
        }

        /** The milliseconds that a frame took at the end of a run that was given its length. */
        double steadyFrame() throws IOException {
            return Double.parseDouble(wordsOf("frame ")[1]);
        }

        /** Adds a field and a method, and returns the milliseconds from the write to the new code's first call. */
        double edit() throws IOException {
            additions++;
            return editBody();
        }

        double editBody() throws IOException {
            version++;
            String source = game.editedSource(version, additions);
            Instant saved = Instant.now();
            write(game.editedFile(), source);
            return ChronoUnit.MICROS.between(saved, Instant.parse(wordsOf("live " + version + " ")[2])) / 1e3;
        }

        @Override
        public void close() throws InterruptedException {
            process.destroy();
            process.waitFor();
        }

        private String[] wordsOf(String start) throws IOException {
            String line = output.readLine();
            while (line != null && !line.startsWith(start) && !line.matches("molt: (error|.*as built).*")) {
                line = output.readLine();
            }
            if (line == null || !line.startsWith(start)) {
                process.destroy();
                throw new IllegalStateException("The program did not say '" + start + "', but: " + line);
            }
            return line.split(" ");
        }
    }
}
