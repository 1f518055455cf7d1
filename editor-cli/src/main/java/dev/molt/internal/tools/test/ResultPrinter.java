package dev.molt.internal.tools.test;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.tools.verdict.Result;
import dev.molt.internal.tools.verdict.Result.Status;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Prints a line for each test's result, and collects the results for the summary and the XML report. */
final class ResultPrinter {
    /** What a test is called in the report, and on the screen. */
    record TestName(String className, String inReport, String shown) {}

    private final PrintStream out;
    private final List<Result> all = new ArrayList<>();

    ResultPrinter(PrintStream out) {
        this.out = out;
    }

    synchronized List<Result> all() {
        return List.copyOf(all);
    }

    void passed(TestName name, Duration time) {
        add(name, time, Status.PASSED, "", "");
        print("ok      " + name.shown());
    }

    void skipped(TestName name, String reason) {
        add(name, Duration.ZERO, Status.SKIPPED, reason, "");
        print("skipped " + name.shown() + ": " + reason);
    }

    void failed(TestName name, Duration time, Throwable thrown) {
        String message = Failure.of(thrown).message(name.shown());
        add(name, time, Status.FAILED, message, traceOf(thrown));
        print("FAILED  " + message);
    }

    void failed(TestName name, String reason) {
        add(name, Duration.ZERO, Status.FAILED, reason, "");
        print("FAILED  " + name.shown() + ": " + reason);
    }

    private synchronized void add(TestName name, Duration time, Status status, String message, String details) {
        all.add(new Result(name.className(), name.inReport(), time, status, message, details));
    }

    private void print(String line) {
        out.println(Printable.text(line));
    }

    private static String traceOf(Throwable thrown) {
        StringWriter trace = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(trace));
        } catch (RuntimeException | StackOverflowError brokenMessage) {
            // The exception's class overrides getMessage(), and that threw. Return the trace so far, so that the test's
            // failure is still reported.
        }
        return trace.toString();
    }
}
