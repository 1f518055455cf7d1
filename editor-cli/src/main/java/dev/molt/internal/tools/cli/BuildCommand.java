package dev.molt.internal.tools.cli;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.tools.build.GameBuild;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code molt build}: its arguments. */
@Command(name = "build", description = "Writes build/NAME.jar: the game by itself, which needs only a JVM.")
final class BuildCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project.")
    @Nullable
    Path folder;

    BuildCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        Set<String> warnings = new LinkedHashSet<>();
        Path jar;
        Progress progress = Progress.start(top.streams, "Building");
        try (progress) {
            jar = GameBuild.run(top.project(folder), warnings::add);
        }
        warnings.forEach(text -> top.streams.err().println(Printable.text("warning: " + text)));
        top.streams
                .out()
                .println(Reply.of(TextNode.valueOf(jar.toString()), "Built " + jar + ". Play it with 'java -jar'.")
                        .render(top.json));
        return 0;
    }
}
