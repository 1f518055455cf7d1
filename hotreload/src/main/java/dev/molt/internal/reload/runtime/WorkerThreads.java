package dev.molt.internal.reload.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a thread that the game has started did any work since the last frame. Such a thread may write to
 * any of the game's objects, with or without a lock, so no single access can be watched. Threads are kept by id, as a
 * {@code Thread} object would keep a script's classes loaded. For the game thread.
 */
final class WorkerThreads {
    /**
     * The names of threads that belong to Molt, the JDK or the prompt. One may start at the same time as a thread of
     * the game, and must not be mistaken for it.
     */
    private static final Pattern NOT_THE_GAMES =
            Pattern.compile("molt-|AWT-|Java2D|Java Sound|TimerQueue|SwingWorker|JLine|process reaper|C\\d Compiler");

    /**
     * The names of the JDK's shared pool threads. They count as the game's even if they were running before its first
     * task, as they may run any later one.
     */
    private static final Pattern SHARED = Pattern.compile("ForkJoinPool|CompletableFutureDelay");

    /** A thread's name, and two numbers of which at least one grows when it wakes up, works, and waits again. */
    private record Progress(String name, long waits, long cpuNanos) {}

    private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
    private final Map<Long, Progress> ofTheGame = new HashMap<>();

    /**
     * The ids of the threads that were alive when {@link #adoptNewThreads} last listed them. {@link #startedCount} is
     * how many threads the JVM had started by then.
     */
    private Set<Long> known = Set.of();

    private long startedCount;
    private boolean hasHandedOff;

    /** Create it just before the game first starts a thread or a task. */
    WorkerThreads() {
        adoptNewThreads(name -> SHARED.matcher(name).lookingAt());
    }

    /** Notes that the game is about to do something that may start a thread. */
    void noteHandOff() {
        hasHandedOff = true;
    }

    /** Returns the name of a thread of the game that has worked or ended since the last call, or null if none has. */
    @Nullable
    String takeWorker() {
        String worker = findWorker();
        if (jvm.getTotalStartedThreadCount() != startedCount) {
            // A new thread counts as the game's if the game thread, or a thread that already counts as the game's,
            // could have started it since the last call.
            boolean mayBeTheGames = hasHandedOff || worker != null;
            adoptNewThreads(
                    name -> mayBeTheGames && !NOT_THE_GAMES.matcher(name).lookingAt());
            String newWorker = findWorker();
            worker = worker == null ? newWorker : worker;
        }
        hasHandedOff = false;
        return worker;
    }

    private @Nullable String findWorker() {
        String worker = null;
        for (long id : List.copyOf(ofTheGame.keySet())) {
            ThreadInfo info = jvm.getThreadInfo(id);
            if (info == null) {
                String name = requireNonNull(ofTheGame.remove(id)).name;
                worker = worker == null ? name : worker;
                continue;
            }
            // Count the thread's waits as well as its CPU time, which Windows measures in steps of 16 ms and so may
            // miss a short task. A thread in native code does not count as running, as one that only waits for a socket
            // is RUNNABLE too.
            Progress now = new Progress(
                    info.getThreadName(), info.getWaitedCount() + info.getBlockedCount(), jvm.getThreadCpuTime(id));
            boolean isRunning = info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
            if (!now.equals(ofTheGame.put(id, now)) || isRunning) {
                worker = info.getThreadName();
            }
        }
        return worker;
    }

    private void adoptNewThreads(Predicate<String> isOfTheGame) {
        startedCount = jvm.getTotalStartedThreadCount();
        Set<Long> alive = new HashSet<>();
        for (long id : jvm.getAllThreadIds()) {
            alive.add(id);
            ThreadInfo info = known.contains(id) ? null : jvm.getThreadInfo(id);
            if (info != null && isOfTheGame.test(info.getThreadName())) {
                ofTheGame.put(id, new Progress(info.getThreadName(), -1, -1));
            }
        }
        known = alive;
    }
}
