package dev.molt.internal.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.editor.console.Streams;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.tools.check.CheckFormat;
import dev.molt.internal.tools.check.WorkflowCommandFilter;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} flag of the commands that list problems. */
final class FormatOption {
    @Option(
            names = "--format",
            paramLabel = "text|json|github",
            description = "How to print problems; the default is text.")
    CheckFormat format = CheckFormat.TEXT;

    private @Nullable WorkflowCommandFilter filter;

    /**
     * With the GitHub format, escapes all further output so that only {@link #print} can emit workflow commands such as
     * {@code ::error}. Call it before anything is printed.
     */
    void guardOutput(MoltCommand top) {
        if (chosen(top) == CheckFormat.GITHUB) {
            filter = new WorkflowCommandFilter(top.streams.out());
            top.streams = new Streams(
                    new PrintStream(filter, true, UTF_8),
                    new PrintStream(new WorkflowCommandFilter(top.streams.err()), true, UTF_8));
            System.setOut(top.streams.out());
            System.setErr(top.streams.err());
        }
    }

    /** Prints the findings in the chosen format. Their paths are relative to {@code base}. */
    void print(MoltCommand top, List<Diagnostic> findings, boolean ok, Path base) {
        Consumer<String> out = filter == null ? top.streams.out()::println : filter::command;
        chosen(top).render(findings, ok, base).stream().map(Printable::text).forEach(out);
    }

    /** Returns the format to use. {@code --json} overrides {@code --format}. */
    CheckFormat chosen(MoltCommand top) {
        return top.json ? CheckFormat.JSON : format;
    }
}
