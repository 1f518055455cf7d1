package dev.molt.internal.reload;

import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reload in progress: the changes that are still to be committed, and the results of those that have been. */
final class ReloadAttempt {

    final Set<String> saved = new TreeSet<>();
    final Set<String> swapped = new TreeSet<>();
    final Set<String> patched = new TreeSet<>();
    final List<ReloadWarnings> reloadWarnings = new ArrayList<>();

    /** What the JVM said of the patches that it refused. */
    final List<String> refusals = new ArrayList<>();

    int instances;

    /** Whether a swap has replaced loaded classes. It stays false if only new files got loaders. */
    boolean replacesClasses;

    private final Deque<Change> queue = new ArrayDeque<>();
    private final Map<String, Outcome> failures = new LinkedHashMap<>();
    private final List<Change> forNextPlay = new ArrayList<>();
    private final Map<ReloadStep, Long> nanos = new EnumMap<>(ReloadStep.class);
    private long stepBegan = System.nanoTime();
    private List<Change> mergedParts = List.of();
    private @Nullable Build build;
    private @Nullable String swapCause;

    ReloadAttempt() {
        Arrays.stream(ReloadStep.values()).forEach(step -> nanos.put(step, 0L));
    }

    /** Records that a step of the reload has ended, by adding the time since the previous call to that step's total. */
    void finished(ReloadStep step) {
        long now = System.nanoTime();
        nanos.merge(step, now - stepBegan, Long::sum);
        stepBegan = now;
    }

    /** This attempt's build. Only the first call compiles. */
    Build buildOr(Supplier<Build> compile) {
        if (build == null) {
            build = compile.get();
        }
        return build;
    }

    /**
     * Queues the changes to be committed. A change whose {@link Change#identity} is a key of {@code known} has failed
     * before, so its old outcome is recorded instead. If more than {@code mostSeparate} changes are queued, they are
     * merged and first tried as one.
     */
    void queue(List<Change> changes, Map<String, Outcome> known, int mostSeparate) {
        for (Change change : changes) {
            Outcome outcome = known.get(change.identity());
            if (outcome == null) {
                queue.add(change);
            } else {
                noteFailure(change, outcome);
            }
        }
        if (queue.size() > mostSeparate) {
            mergedParts = List.copyOf(queue);
            queue.clear();
            queue.add(Change.merge(mergedParts));
        }
    }

    @Nullable
    Change next() {
        return queue.poll();
    }

    /**
     * Records how the commit of a change has ended. The change is queued again if the JVM refused its patch or its plan
     * was outdated. If it was merged from several changes and has failed, those are queued to be tried one by one.
     */
    void note(Change change, Route route, Outcome outcome) {
        if (outcome instanceof Outcome.Landed landed) {
            saved.addAll(route.saved());
            swapped.addAll(route.step().reloaded());
            patched.addAll(route.patch().files());
            reloadWarnings.add(landed.warnings());
            instances += landed.instances();
            swapCause = swapCause == null ? route.swapCause() : swapCause;
            replacesClasses |= route.replacesClasses();
            mergedParts = List.of();
        } else if (outcome instanceof Outcome.Rebuilt) {
            saved.addAll(route.saved());
            swapped.addAll(route.saved());
            swapCause = "the stopped scene was built anew";
            replacesClasses = true;
            mergedParts = List.of();
        } else if (outcome instanceof Outcome.Undone || outcome instanceof Outcome.Waits) {
            if (mergedParts.isEmpty()) {
                noteFailure(
                        change,
                        outcome instanceof Outcome.Waits waits && route.replacesClasses()
                                ? new Outcome.Waits(
                                        waits.error() + " It needs a swap because of " + route.swapCause() + ".",
                                        waits.needsRestart())
                                : outcome);
            }
            queue.addAll(mergedParts);
            mergedParts = List.of();
        } else {
            if (outcome instanceof Outcome.Refused refused) {
                refusals.add(refused.reason());
            }
            queue.push(change);
        }
    }

    /** The outcomes of the changes that wait or were undone, by {@link Change#identity}. */
    Map<String, Outcome> failures() {
        return failures;
    }

    /** The error message of each of the {@link #failures}, by {@link Change#identity}. */
    Map<String, String> errors() {
        Map<String, String> errors = new LinkedHashMap<>();
        failures.forEach((change, outcome) -> errors.put(
                change, outcome instanceof Outcome.Waits waits ? waits.error() : ((Outcome.Undone) outcome).error()));
        return errors;
    }

    /** The failed changes that the next stop, restart or rerun can apply, merged into one. */
    Change forNextPlay() {
        return Change.merge(forNextPlay);
    }

    private void noteFailure(Change change, Outcome outcome) {
        failures.put(change.identity(), outcome);
        if (!(outcome instanceof Outcome.Undone undone) || undone.canBeLoaded()) {
            forNextPlay.add(change);
        }
    }

    ReloadTimes times() {
        return new ReloadTimes(Collections.unmodifiableMap(nanos), swapCause);
    }
}
