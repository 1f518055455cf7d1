package dev.molt.internal.tools.cli;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.tools.build.GameBuild;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code molt build}, which checks its arguments and has {@code GameBuild} package the game. */
@Command(name = "build", description = "Writes build/NAME.jar: the game by itself, which needs only a JVM.")
final class BuildCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project.")
    @Nullable
    Path folder;

    @Option(names = "--library", description = "Write build/NAME-library.jar, for a host's Engine.openBuilt.")
    boolean library;

    @Option(names = "--app", description = "Write build/app/NAME: the game with its own Java, for this system.")
    boolean app;

    @Mixin
    ClassPathOption classPath = new ClassPathOption();

    @Spec
    @Nullable
    CommandSpec spec;

    BuildCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        if (library && app) {
            throw new ParameterException(
                    Objects.requireNonNull(spec).commandLine(), "Give either --app or --library, not both.");
        } else if (!library && !classPath.paths.isEmpty()) {
            throw new ParameterException(
                    Objects.requireNonNull(spec).commandLine(),
                    "--class-path needs --library. A game by itself takes its libraries from libs/ and pom.xml.");
        }
        List<Path> hostClassPath = classPath.entries(top);
        Set<String> warnings = new LinkedHashSet<>();
        Path jar;
        Progress progress = Progress.start(top.streams, "Building");
        try (progress) {
            jar = library
                    ? GameBuild.library(top.project(folder), hostClassPath, warnings::add)
                    : app
                            ? GameBuild.app(top.project(folder), warnings::add)
                            : GameBuild.game(top.project(folder), warnings::add);
        }
        warnings.forEach(text -> top.streams.err().println(Printable.text("warning: " + text)));
        String use = library
                ? "Put it on the host's class path."
                : app ? "Hand out the whole folder." : "Play it with 'java -jar'.";
        top.streams
                .out()
                .println(Reply.of(TextNode.valueOf(jar.toString()), "Built " + jar + ". " + use)
                        .render(top.json));
        return 0;
    }
}
