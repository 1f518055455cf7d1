package dev.molt.internal.tools.test;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.session.OpenEngines;
import dev.molt.internal.tools.verdict.ExitGuard;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Turns the events of one JUnit execution, called a round, into results. If a test gets stuck, its round is abandoned,
 * and a new round runs the remaining tests.
 */
final class Round implements TestExecutionListener {
    private final ResultPrinter results;

    /**
     * The tests and JUnit containers, such as test classes, that already have a result. The set is shared with the
     * earlier JUnit executions that were abandoned because a test got stuck.
     */
    private final Set<UniqueId> settled;

    private final Map<UniqueId, Long> startNanos = new HashMap<>();
    private final Set<TestIdentifier> madeWhileRunning = new HashSet<>();

    /** The tests and containers that have begun and not ended, in the order of their start, each with its thread. */
    private final Map<TestIdentifier, Thread> running = new LinkedHashMap<>();

    private @Nullable TestPlan plan;
    private boolean abandoned;

    Round(ResultPrinter results, Set<UniqueId> settled) {
        this.results = results;
        this.settled = settled;
    }

    /** Returns this round's test plan, or empty if JUnit failed before it had discovered the tests. */
    synchronized Optional<TestPlan> plan() {
        return Optional.ofNullable(plan);
    }

    @Override
    public synchronized void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public synchronized void dynamicTestRegistered(TestIdentifier test) {
        madeWhileRunning.add(test);
    }

    @Override
    public synchronized void executionStarted(TestIdentifier test) {
        holdIfAbandoned();
        startNanos.put(test.getUniqueIdObject(), System.nanoTime());
        running.put(test, Thread.currentThread());
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier test, @Nullable String reason) {
        holdIfAbandoned();
        settle(test, each -> results.skipped(nameOf(each), reason == null ? "no reason given" : reason));
    }

    @Override
    public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
        holdIfAbandoned();
        Timeouts.release();
        running.remove(test);
        // Tests that run in parallel share static fields, so those are reset only when no test is running.
        if (running.keySet().stream().noneMatch(TestIdentifier::isTest)) {
            OpenEngines.betweenTests();
        }
        Optional<Throwable> exit = ExitGuard.takeRefusal();
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            fail(test, result.getThrowable().orElseGet(AssertionError::new));
        } else if (exit.isPresent()) {
            fail(test, exit.get());
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(
                    test, result.getThrowable().map(Throwable::getMessage).orElse("aborted"));
        } else {
            if (test.isTest()) {
                results.passed(nameOf(test), timeOf(test));
            }
            settled.add(test.getUniqueIdObject());
        }
    }

    /**
     * If a test is stuck, fails that test and abandons this round. Returns whether the round is abandoned.
     *
     * @param stuckGames the threads that are stuck in a script, as {@link TimeLimit#poll} returns them
     */
    synchronized boolean abandonIfStuck(Set<Thread> stuckGames) {
        // Ignore a stuck test that began in an earlier, abandoned JUnit execution, or that already has a result. Both
        // can happen when tests run in parallel.
        Timeouts.abandonStuck()
                .filter(stuck -> startNanos.containsKey(stuck.test()) && !settled.contains(stuck.test()))
                .or(() -> innermostOn(stuckGames))
                .ifPresent(this::abandon);
        return abandoned;
    }

    private Optional<Timeouts.Stuck> innermostOn(Set<Thread> stuckGames) {
        return running.entrySet().stream()
                .filter(each -> stuckGames.contains(each.getValue()))
                .reduce((outer, inner) -> inner)
                .map(each -> Timeouts.Stuck.on(each.getValue(), each.getKey().getUniqueIdObject()));
    }

    private void abandon(Timeouts.Stuck stuck) {
        abandoned = true;
        OpenEngines.betweenTests();
        TestIdentifier test = requireNonNull(plan).getTestIdentifier(stuck.test());
        fail(test, stuck.failure());
        // Mark the whole parameterized test as done, or the next round would restart it at its first invocation.
        lineage(test)
                .filter(each -> !madeWhileRunning.contains(each))
                .findFirst()
                .ifPresent(each -> settled.add(each.getUniqueIdObject()));
    }

    /** Fails each test that JUnit discovered but never reported a result for. */
    synchronized void failUnsettled() {
        plan().stream()
                .flatMap(found -> found.getRoots().stream())
                .flatMap(root -> unsettledBelow(root).stream())
                .forEach(test -> results.failed(nameOf(test), "did not run to its end, as JUnit stopped early"));
    }

    private void fail(TestIdentifier test, Throwable thrown) {
        settle(test, each -> results.failed(nameOf(each), timeOf(each), thrown));
    }

    /**
     * Reports the outcome of a test or container. A container's outcome goes to each of its tests that has no result
     * yet. If there is none, as after a failure in {@code @AfterAll}, it is reported for the container itself.
     */
    private void settle(TestIdentifier test, Consumer<TestIdentifier> outcome) {
        List<TestIdentifier> kept = unsettledBelow(test);
        for (TestIdentifier each : kept.isEmpty() ? List.of(test) : kept) {
            outcome.accept(each);
            settled.add(each.getUniqueIdObject());
        }
        settled.add(test.getUniqueIdObject());
    }

    private List<TestIdentifier> unsettledBelow(TestIdentifier container) {
        TestPlan found = requireNonNull(plan);
        return found.getDescendants(container).stream()
                .filter(each -> found.getChildren(each).isEmpty() && !settled.contains(each.getUniqueIdObject()))
                .toList();
    }

    /**
     * Blocks for ever if this round was abandoned. A stuck thread may resume later, and must not run the tests that the
     * next round has taken over.
     */
    private void holdIfAbandoned() {
        while (abandoned) {
            try {
                wait();
            } catch (InterruptedException late) {
                // Ignore the interrupt. The thread of an abandoned test must stay blocked until the process ends.
            }
        }
    }

    private Duration timeOf(TestIdentifier test) {
        Long began = startNanos.get(test.getUniqueIdObject());
        return began == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - began);
    }

    private ResultPrinter.TestName nameOf(TestIdentifier test) {
        String className = lineage(test)
                .flatMap(each -> each.getSource().stream())
                .flatMap(source -> source instanceof ClassSource type ? Stream.of(type.getClassName()) : Stream.empty())
                .findFirst()
                .orElse(test.getDisplayName());
        String shown = lineage(test)
                .filter(each -> each.getParentId().isPresent())
                .map(TestIdentifier::getDisplayName)
                .reduce((inner, outer) -> outer + " > " + inner)
                .orElse(test.getDisplayName());
        return new ResultPrinter.TestName(className, test.getLegacyReportingName(), shown);
    }

    /** The test, and then its containers from the inside out. */
    private Stream<TestIdentifier> lineage(TestIdentifier test) {
        return Stream.concat(
                Stream.of(test), requireNonNull(plan).getParent(test).stream().flatMap(this::lineage));
    }
}
