package dev.molt.internal.tools.test;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.session.OpenEngines;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.guard.Watchdog;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Applies the time limit of {@code molt run} to the engines that tests open. Each engine has a {@link Watchdog} while
 * it is running a script.
 */
final class TimeLimit implements AutoCloseable {
    /**
     * One {@link CallCursor}, which tracks the running script call, for each engine whose call has exceeded the time
     * limit. While this is empty, {@link #check} returns at once.
     */
    private static final Set<CallCursor> OVERRUN = ConcurrentHashMap.newKeySet();

    private final Duration limit;
    private final Map<LiveWorld, Watchdog> watchdogs = new HashMap<>();

    TimeLimit(Duration limit) {
        this.limit = limit;
    }

    /** Throws if the current thread is in a call of a script that has exceeded the time limit. */
    static void check() {
        if (!OVERRUN.isEmpty()) {
            for (CallCursor cursor : OVERRUN) {
                cursor.throwIfOverrun();
            }
        }
    }

    /**
     * Gives a watchdog to each engine that is running a script, and closes those of the other engines. Returns the
     * threads that have exceeded the limit and that neither {@link #check} nor an interrupt has stopped. Call it many
     * times a second.
     */
    Set<Thread> poll() {
        for (Session session : OpenEngines.list()) {
            if (session.world().cursor().depth() > 0) {
                watchdogs.computeIfAbsent(session.world(), this::watch);
            }
        }
        Set<Thread> stuck = new HashSet<>();
        Map.copyOf(watchdogs).forEach((world, watchdog) -> {
            CallCursor cursor = world.cursor();
            if (cursor.depth() == 0) {
                unwatch(world);
            } else if (cursor.overrun() != null) {
                OVERRUN.add(cursor);
                watchdog.stuck().ifPresent(where -> stuck.add(requireNonNull(cursor.thread())));
            }
        });
        return stuck;
    }

    @Override
    public void close() {
        List.copyOf(watchdogs.keySet()).forEach(this::unwatch);
    }

    /**
     * Creates a watchdog that enforces the time limit from molt.json. If the world's settings have another limit, as
     * those restored from a replay file may, the watchdog is told to use molt.json's instead.
     */
    private Watchdog watch(LiveWorld world) {
        boolean hasLimit = world.context().settings().timeLimit().equals(limit);
        return new Watchdog(world, Watchdog.newCheckpoint(), hasLimit ? null : limit);
    }

    private void unwatch(LiveWorld world) {
        requireNonNull(watchdogs.remove(world)).close();
        OVERRUN.remove(world.cursor());
    }
}
