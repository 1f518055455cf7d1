package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.Printable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --class-path} option, which lets scripts compile against a host's classes without running the host. */
final class ClassPathOption {
    @Option(
            names = "--class-path",
            paramLabel = "PATH",
            description = "For a host's scripts: the host's jars and folders, as for 'java -cp'.")
    List<String> paths = new ArrayList<>();

    /**
     * Returns the class path. A missing entry gets only a warning, as build tools often list folders that do not exist.
     */
    List<Path> entries(MoltCommand top) {
        List<Path> entries = new ArrayList<>();
        for (String name : String.join(File.pathSeparator, paths).split(File.pathSeparator, -1)) {
            if (!name.isBlank()) {
                List<Path> found = expand(top.folder, name.strip());
                if (found.isEmpty()) {
                    top.streams
                            .err()
                            .println(Printable.text(
                                    "warning: --class-path: there is nothing at " + name + ", so it is left out."));
                }
                entries.addAll(found);
            }
        }
        return entries;
    }

    /** Resolves one entry. As for {@code java -cp}, {@code libs/*} stands for all jars in that folder. */
    private static List<Path> expand(Path base, String name) {
        boolean allJars = new File(name).getName().equals("*");
        Path path = base.resolve(allJars ? name.substring(0, name.length() - 1) : name)
                .toAbsolutePath();
        if (!allJars) {
            return Files.exists(path) ? List.of(path) : List.of();
        }
        File[] jars = path.toFile().listFiles((folder, file) -> file.endsWith(".jar") || file.endsWith(".JAR"));
        return jars == null
                ? List.of()
                : Arrays.stream(jars).map(File::toPath).sorted().toList();
    }
}
