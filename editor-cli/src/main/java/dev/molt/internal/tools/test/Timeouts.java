package dev.molt.internal.tools.test;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.PreInterruptCallback;
import org.junit.jupiter.api.extension.PreInterruptContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.platform.engine.UniqueId;

/**
 * Lets JUnit's timeouts end an endless loop. JUnit only interrupts a method that has timed out, and a loop may ignore
 * that. So {@link #check} throws on that thread until the method has ended. The test needs no separate thread, and runs
 * on the same one as its {@code @BeforeEach} and {@code @AfterEach} methods.
 */
public final class Timeouts
        implements PreInterruptCallback, TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler {
    /**
     * How long a test method may keep running after its timeout. After that, its thread is abandoned, and the remaining
     * tests run on a new one.
     */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final Map<Thread, Late> LATE = new ConcurrentHashMap<>();

    private record Late(UniqueId test, long sinceNanos, StackTraceElement[] stack, boolean abandoned) {}

    /**
     * A test that has timed out, and that neither {@link #check} nor an interrupt can stop, such as one in a library's
     * endless loop.
     */
    record Stuck(UniqueId test, Throwable failure) {
        static Stuck on(Thread thread, UniqueId test) {
            Error failure = new TimeIsUp("timed out where Molt cannot end it, so its clean-up and any further"
                    + " invocations are left out. Look for a wait or an endless loop in a library");
            failure.setStackTrace(thread.getStackTrace());
            return new Stuck(test, failure);
        }
    }

    /**
     * Throws if the current thread's test has timed out, or if its script has exceeded the time limit.
     * {@link LoopChecks} inserts calls of this method into scripts and tests.
     */
    public static void check() {
        if (!LATE.isEmpty() && LATE.containsKey(Thread.currentThread())) {
            throw new TimeIsUp("the test's time is up");
        }
        TimeLimit.check();
    }

    /**
     * Interrupts the thread of each timed-out test again, because it may have begun another wait. If a test is still
     * running {@link #GRACE} after its timeout, marks it as abandoned and returns it, so that the caller can fail it
     * and go on without its thread.
     */
    static synchronized Optional<Stuck> abandonStuck() {
        for (Map.Entry<Thread, Late> each : LATE.entrySet()) {
            Late late = each.getValue();
            if (late.abandoned()) {
                continue;
            }
            each.getKey().interrupt();
            if (System.nanoTime() - late.sinceNanos() > GRACE.toNanos()) {
                each.setValue(new Late(late.test(), late.sinceNanos(), late.stack(), true));
                return Optional.of(Stuck.on(each.getKey(), late.test()));
            }
        }
        return Optional.empty();
    }

    /**
     * Clears the current thread's timeout, so that {@link #check} stops throwing, and returns its stack trace from the
     * moment of the timeout. The result is empty if the thread has not timed out, or was abandoned.
     */
    static synchronized Optional<StackTraceElement[]> release() {
        Late late = LATE.get(Thread.currentThread());
        if (late == null || late.abandoned()) {
            return Optional.empty();
        }
        LATE.remove(Thread.currentThread());
        Thread.interrupted();
        return Optional.of(late.stack());
    }

    @Override
    public void beforeThreadInterrupt(PreInterruptContext interrupt, ExtensionContext context) {
        Thread thread = interrupt.getThreadToInterrupt();
        LATE.putIfAbsent(
                thread,
                new Late(UniqueId.parse(context.getUniqueId()), System.nanoTime(), thread.getStackTrace(), false));
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        throw afterMethod(thrown);
    }

    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        throw afterMethod(thrown);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        throw afterMethod(thrown);
    }

    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        throw afterMethod(thrown);
    }

    @Override
    public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        throw afterMethod(thrown);
    }

    /**
     * Clears the thread's timeout, and returns {@code thrown}. JUnit's {@code TimeoutException} shows no line of the
     * project, so it is given the stack trace from the moment of the timeout.
     */
    private static Throwable afterMethod(Throwable thrown) {
        release().filter(stack -> thrown instanceof TimeoutException).ifPresent(thrown::setStackTrace);
        return thrown;
    }

    private static final class TimeIsUp extends Error {
        private static final long serialVersionUID = 1;

        TimeIsUp(String message) {
            super(message);
        }
    }
}
