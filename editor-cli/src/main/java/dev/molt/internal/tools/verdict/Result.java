package dev.molt.internal.tools.verdict;

import java.time.Duration;
import java.util.List;

/**
 * How one test or replay fared. {@code message} says why it did not pass, and {@code details} may add a stack trace.
 */
public record Result(String className, String name, Duration time, Status status, String message, String details) {
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED;

        public long countIn(List<Result> results) {
            return results.stream().filter(result -> result.status() == this).count();
        }
    }

    /** Returns the line that ends a test run's output, such as "12 passed, 1 failed". */
    public static String summary(List<Result> results) {
        long skipped = Status.SKIPPED.countIn(results);
        return Status.PASSED.countIn(results) + " passed, " + Status.FAILED.countIn(results) + " failed"
                + (skipped == 0 ? "" : ", " + skipped + " skipped");
    }
}
