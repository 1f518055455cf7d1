package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.tools.scaffold.Scaffold;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * The base class of the commands that write files into a project, such as {@code molt new}. It prints the files that a
 * command wrote, or its error.
 */
abstract class ScaffoldCommands implements Callable<Integer> {
    final MoltCommand top;

    private ScaffoldCommands(MoltCommand top) {
        this.top = top;
    }

    /** Returns the files written. */
    abstract List<String> write();

    @Override
    public Integer call() {
        Reply reply;
        try {
            List<String> files = write();
            reply = Reply.of(Json.object().set("written", Json.strings(files)), "Wrote " + String.join(", ", files));
        } catch (MoltException refusal) {
            reply = Reply.failure(refusal.getMessage());
        }
        top.streams.print(reply.render(top.json), reply.ok(), top.json);
        return reply.exitCode();
    }

    void warn(String text) {
        top.streams.err().println(Printable.text("warning: " + text));
    }

    @Command(name = "new", description = "Makes a project with a script, a scene, a test and the files for an IDE.")
    static final class New extends ScaffoldCommands {
        @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
        Path folder = Path.of("");

        New(MoltCommand top) {
            super(top);
        }

        @Override
        List<String> write() {
            return Scaffold.newProject(top.folder.resolve(folder), this::warn);
        }
    }

    @Command(name = "new-script", description = "Adds a script to the project.")
    static final class NewScript extends ScaffoldCommands {
        @Parameters(paramLabel = "NAME", description = "The class, such as Door or game.Door.")
        String name = "";

        NewScript(MoltCommand top) {
            super(top);
        }

        @Override
        List<String> write() {
            return Scaffold.newScript(top.project(null), name);
        }
    }

    @Command(name = "ide", description = "Writes what IntelliJ, VS Code, Eclipse and Maven need to open the project.")
    static final class Ide extends ScaffoldCommands {
        @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project.")
        @Nullable
        Path folder;

        Ide(MoltCommand top) {
            super(top);
        }

        @Override
        List<String> write() {
            return Scaffold.ide(top.project(folder), this::warn);
        }
    }
}
