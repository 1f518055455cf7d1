package dev.molt.internal.tools.build;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.script.Failure;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** One line for each test, and for a failure the file and line where it happened. */
final class TestPrinter implements TestExecutionListener {
    private final PrintStream out;
    private @Nullable TestPlan plan;
    private int passed;
    private int failed;
    private int skipped;

    TestPrinter(PrintStream out) {
        this.out = out;
    }

    boolean nothingFailed() {
        return failed == 0;
    }

    String summary() {
        return passed + " passed, " + failed + " failed" + (skipped == 0 ? "" : ", " + skipped + " skipped");
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        skipped++;
        print("skipped " + nameOf(test) + ": " + reason);
    }

    /** A class counts only if it fails itself, as when its {@code @BeforeAll} throws. */
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            failed++;
            print("FAILED  "
                    + result.getThrowable()
                            .map(thrown -> Failure.of(thrown).message(nameOf(test)))
                            .orElse(nameOf(test)));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(
                    test, result.getThrowable().map(Throwable::getMessage).orElse("aborted"));
        } else if (test.isTest()) {
            passed++;
            print("ok      " + nameOf(test));
        }
    }

    private String nameOf(TestIdentifier test) {
        return requireNonNull(plan)
                        .getParent(test)
                        .filter(parent -> parent.getParentId().isPresent())
                        .map(parent -> nameOf(parent) + " > ")
                        .orElse("")
                + test.getDisplayName();
    }

    private void print(String line) {
        out.println(Printable.text(line));
    }
}
