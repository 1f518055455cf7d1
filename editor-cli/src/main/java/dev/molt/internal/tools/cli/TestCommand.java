package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.tools.build.TestRun;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code molt test}: its arguments. */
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
        System.setOut(out);
        System.setErr(top.streams.err());
        try (TestRun tests = compile()) {
            boolean passed = tests.run(out);
            if (top.json) {
                top.streams
                        .out()
                        .println((passed
                                        ? Reply.done("No test failed.")
                                        : Reply.failure("A test failed; see build/test-results/."))
                                .render(true));
            }
            return passed ? 0 : Main.FAILED;
        }
    }

    private TestRun compile() {
        Set<String> warnings = new LinkedHashSet<>();
        Progress progress = Progress.start(top.streams, "Compiling");
        try (progress) {
            return TestRun.compile(top.project(folder), warnings::add);
        } finally {
            warnings.forEach(text -> top.streams.err().println(Printable.text("warning: " + text)));
        }
    }
}
