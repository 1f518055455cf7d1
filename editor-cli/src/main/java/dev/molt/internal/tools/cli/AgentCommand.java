package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.agent.AgentOptions;
import dev.molt.internal.reload.agent.SourceRoots;
import dev.molt.internal.reload.classpath.ClassPath;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command {@code molt agent}, which prints the {@code -javaagent} flag that gives a plain Java program hot reload.
 */
@Command(name = "agent", description = "Prints the JVM flag that gives hot reload to a program with its own main.")
final class AgentCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(
            arity = "0..*",
            paramLabel = "SOURCE",
            description = "The source folders; the default is each module's src/main/java or src.")
    List<Path> sources = new ArrayList<>();

    @Option(
            names = "--compile-only",
            paramLabel = "JAR",
            description = "A jar that the sources need and the running program lacks, such as one with annotations.")
    List<Path> libraries = new ArrayList<>();

    AgentCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        Path project = top.project(null).root();
        List<Path> roots = existing(project, sources, Files::isDirectory, "source folder");
        if ((roots.isEmpty() ? SourceRoots.under(project) : roots).stream().noneMatch(SourceRoots::hasJava)) {
            throw new MoltException((roots.isEmpty()
                            ? project + " has no Java sources in a src/main/java or src"
                            : "There is no Java file under "
                                    + Wording.list(
                                            roots.stream().map(Path::toString).toList()))
                    + ". Name the folders that hold them: molt agent SOURCE...");
        }
        Path jar = ClassPath.locationOf(AgentCommand.class).resolveSibling("molt-agent.jar");
        if (!Files.isRegularFile(jar)) {
            throw new MoltException(jar + " is missing. Build or unpack Molt again.");
        }
        AgentOptions options = new AgentOptions(project, roots, existing(project, libraries, Files::exists, "jar"));
        String flag = "-javaagent:" + jar.toString().replace(File.separatorChar, '/') + "=" + options.text();
        top.streams.print(Reply.done(flag).render(top.json), true, top.json);
        return 0;
    }

    private static List<Path> existing(Path project, List<Path> named, Predicate<Path> exists, String kind) {
        List<Path> paths = named.stream()
                .map(path -> Project.realPath(project.resolve(path)))
                .toList();
        for (Path path : paths) {
            if (!exists.test(path)) {
                throw new MoltException("There is no " + kind + " at " + path + ". Check the path.");
            }
        }
        return paths;
    }
}
