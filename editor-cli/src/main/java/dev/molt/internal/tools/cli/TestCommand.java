package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.tools.build.TestRun;
import dev.molt.internal.tools.verdict.ExitGuard;
import dev.molt.internal.tools.verdict.Result;
import dev.molt.internal.tools.verdict.XmlReport;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command {@code molt test}, which compiles and runs the project's tests, and writes their report. */
@Command(name = "test", description = "Runs the JUnit 5 tests in tests/, and writes a report to build/test-results/.")
final class TestCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project.")
    @Nullable
    Path folder;

    TestCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        PrintStream out = top.json ? top.streams.err() : top.streams.out();
        // A test that closes System.out or System.err must not silence the results.
        System.setOut(unclosable(out));
        System.setErr(unclosable(top.streams.err()));
        Project project = top.project(folder);
        XmlReport report = XmlReport.begin(project, "junit-jupiter");
        List<Result> results;
        try (TestRun tests = compile(project)) {
            results = tests.run(out);
        }
        report.write(results);
        out.println(
                results.isEmpty()
                        ? "There are no tests. Put JUnit 5 tests in tests/."
                        : "The report is in " + report.file() + ".\n" + Result.summary(results));
        boolean passed = Result.Status.FAILED.countIn(results) == 0;
        if (top.json) {
            Reply reply =
                    passed ? Reply.done("No test failed.") : Reply.failure("A test failed; see build/test-results/.");
            top.streams.out().println(reply.render(true));
        }
        return ExitGuard.limitShutdown(passed ? 0 : Main.FAILED);
    }

    private static PrintStream unclosable(PrintStream stream) {
        return new PrintStream(CloseShieldOutputStream.wrap(stream), true, StandardCharsets.UTF_8);
    }

    private TestRun compile(Project project) {
        Set<String> warnings = new LinkedHashSet<>();
        Progress progress = Progress.start(top.streams, "Compiling");
        try (progress) {
            return TestRun.compile(project, warnings::add);
        } finally {
            warnings.forEach(text -> top.streams.err().println(Printable.text("warning: " + text)));
        }
    }
}
