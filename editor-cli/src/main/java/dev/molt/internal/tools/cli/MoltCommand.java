package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Verb;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.editor.console.Streams;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top-level picocli command, {@code molt}. It holds the options and streams that all subcommands share. */
@Command(
        name = "molt",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        description = "A hot-reloading component engine for Java games.")
final class MoltCommand {
    /** The output streams. A subcommand may replace them with filters; see {@link FormatOption#guardOutput}. */
    Streams streams;

    final List<String> arguments;

    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The project; the default is the current folder.")
    Path folder = Path.of("");

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            description = "One line of JSON for each command; all else goes to standard error.")
    boolean json;

    private MoltCommand(Streams streams, List<String> arguments) {
        this.streams = streams;
        this.arguments = arguments;
    }

    static int execute(String[] arguments, Streams streams) {
        return commandLine(arguments, streams).execute(arguments);
    }

    static CommandLine commandLine(String[] arguments, Streams streams) {
        MoltCommand top = new MoltCommand(streams, List.of(arguments));
        CommandLine line = new CommandLine(top);
        top.subcommands().forEach(line::addSubcommand);
        line.setOut(new PrintWriter(streams.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(streams.err(), true, StandardCharsets.UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((problem, unused) -> top.misused(problem))
                .setExecutionExceptionHandler((problem, unused, parsed) -> {
                    if (!(problem instanceof MoltException refusal)) {
                        throw problem;
                    }
                    top.streams
                            .err()
                            .println(Reply.failure(refusal.getMessage()).render(false));
                    return Main.FAILED;
                });
        line.getCommandSpec().version("molt " + MoltCommand.class.getPackage().getImplementationVersion());
        line.getCommandSpec()
                .usageMessage()
                .footerHeading("Commands for a running engine:%n")
                .footer(Arrays.stream(Verb.values())
                        .filter(verb -> verb != Verb.HELP)
                        .map(verb -> "  " + verb.helpLine())
                        .toArray(String[]::new))
                .width(100);
        return line;
    }

    /**
     * Returns the subcommands to register. If the arguments name one, only that one is returned, as picocli is slow to
     * register each.
     */
    private List<Object> subcommands() {
        List<Object> own = List.of(
                new ScaffoldCommands.New(this),
                new ScaffoldCommands.NewScript(this),
                new ScaffoldCommands.Ide(this),
                new RunCommand(this),
                new EditCommand(this),
                new AgentCommand(this),
                new CheckCommand(this),
                new TestCommand(this),
                new ReplayCommand(this),
                new BuildCommand(this));
        int first = arguments.indexOf("-C") == 0 ? 2 : 0;
        for (Object each : own) {
            if (arguments.indexOf(each.getClass().getAnnotation(Command.class).name()) == first) {
                return List.of(each);
            }
        }
        return Stream.concat(own.stream(), Stream.of(new CommandLine.HelpCommand()))
                .toList();
    }

    /**
     * Returns the project in the folder {@code named}, which is relative to the {@code -C} folder. For null, it is the
     * {@code -C} folder itself.
     */
    Project project(@Nullable Path named) {
        return Project.at(named == null ? folder.toAbsolutePath() : folder.resolve(named));
    }

    private int misused(CommandLine.ParameterException problem) {
        CommandLine line = problem.getCommandLine();
        if (arguments.isEmpty()) {
            line.usage(streams.err());
        } else if (line.getParent() == null
                && problem instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()) {
            String word = unmatched.getUnmatched().get(0);
            List<String> known = Stream.concat(line.getSubcommands().keySet().stream(), Verb.words().stream())
                    .toList();
            streams.print(
                    Reply.misuse("There is no command '" + word + "'."
                                    + Wording.nearest(word, known)
                                            .map(near -> " Did you mean '" + near + "'?")
                                            .orElse(" See 'molt --help'."))
                            .render(json),
                    false,
                    json);
        } else {
            String cause = Wording.sentence(String.valueOf(problem.getMessage()));
            streams.err()
                    .println(Printable.text(
                            "error: " + cause + " See '" + line.getCommandSpec().qualifiedName() + " --help'."));
        }
        return Main.WRONG_USAGE;
    }
}
