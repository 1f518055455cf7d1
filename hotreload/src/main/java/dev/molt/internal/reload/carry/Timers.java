package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.OpenField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TimerTask;

/**
 * Looks into {@link Timer}s, which run their tasks on threads of their own, whether a script still holds them or not.
 */
final class Timers {
    /** The values of a task's private field "state" before it has run or been cancelled. */
    private static final Set<Integer> PENDING = Set.of(0, 1);

    private Timers() {}

    static boolean isPending(TimerTask task) {
        return PENDING.contains(OpenField.of(TimerTask.class, "state").get(task))
                && scheduled().stream().anyMatch(each -> each == task);
    }

    /** The tasks in the queues of all timers. */
    static List<TimerTask> scheduled() {
        List<TimerTask> tasks = new ArrayList<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getClass().getName().equals("java.util.TimerThread")) {
                Object queue =
                        requireNonNull(OpenField.of(thread.getClass(), "queue").get(thread));
                Arrays.stream((TimerTask[]) requireNonNull(
                                OpenField.of(queue.getClass(), "queue").get(queue)))
                        .filter(Objects::nonNull)
                        .forEach(tasks::add);
            }
        }
        return tasks;
    }
}
