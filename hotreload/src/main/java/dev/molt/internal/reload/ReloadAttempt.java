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
    /** Each commit walks the world, so more unrelated changes than this are first tried as one. */
    private static final int MANY_CHANGES = 16;

    final Set<String> saved = new TreeSet<>();
    final Set<String> swapped = new TreeSet<>();
    final Set<String> patched = new TreeSet<>();
    final List<ReloadWarnings> reloadWarnings = new ArrayList<>();

    /** What the JVM said of the patches that it refused. */
    final List<String> refusals = new ArrayList<>();

    int instances;

    private final Deque<Change> queue = new ArrayDeque<>();
    private final Map<String, String> failures = new LinkedHashMap<>();
    private final Map<ReloadStep, Long> nanos = new EnumMap<>(ReloadStep.class);
    private long stepBegan = System.nanoTime();
    private List<Change> mergedParts = List.of();
    private @Nullable Build build;
    private @Nullable String swapCause;

    ReloadAttempt() {
        Arrays.stream(ReloadStep.values()).forEach(step -> nanos.put(step, 0L));
    }

    /** Counts the time since the last call towards that step. */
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

    /** {@code undone} has the errors of the changes that are known to fail, by their identity. */
    void queue(List<Change> changes, Map<String, String> undone) {
        for (Change change : changes) {
            String error = undone.get(change.identity());
            if (error == null) {
                queue.add(change);
            } else {
                failures.put(change.identity(), error);
            }
        }
        if (queue.size() > MANY_CHANGES) {
            mergedParts = List.copyOf(queue);
            queue.clear();
            queue.add(Change.merge(mergedParts));
        }
    }

    @Nullable
    Change next() {
        return queue.poll();
    }

    /** Records the outcome. A refused or outdated change is queued again, and a merged one that failed is queued as its parts. */
    void note(Change change, Route route, Outcome outcome) {
        if (outcome instanceof Outcome.Landed landed) {
            saved.addAll(route.saved());
            swapped.addAll(route.step().reloaded());
            patched.addAll(route.patch().files());
            reloadWarnings.add(landed.warnings());
            instances += landed.instances();
            swapCause = swapCause == null ? route.swapCause() : swapCause;
        } else if (outcome instanceof Outcome.Undone failed) {
            if (mergedParts.isEmpty()) {
                failures.put(change.identity(), failed.error());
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

    /** The errors of the changes that were undone, by their identity. */
    Map<String, String> failures() {
        return failures;
    }

    ReloadTimes times() {
        return new ReloadTimes(Collections.unmodifiableMap(nanos), swapCause);
    }
}
