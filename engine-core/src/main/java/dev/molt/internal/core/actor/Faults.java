package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.ExitRequest;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Overrun;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.StackText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls into scripts, and suspends a component that throws. The same failure is reported once. */
@Rewound
public final class Faults {
    /**
     * When a script runs out of memory, all its instances are suspended, provided that there are at most this many.
     * Otherwise only the failing one is, because each suspension needs memory too.
     */
    private static final int MOST_SUSPENDED_IN_A_FULL_HEAP = 10_000;

    private final Log log;
    private final CallCursor cursor;
    private final Runnable endPlay;
    private final FaultReports reports = new FaultReports();
    private final Set<Slot> suspended = new LinkedHashSet<>();

    /**
     * Whether a frame is running. If the heap stays full after a script has run out of memory during a frame,
     * {@code HeapFull} is thrown to skip the rest of that frame.
     */
    private boolean inFrame;

    /**
     * Whether the {@link MemoryReserve} must be allocated again before the next script call. It is set when the world
     * is cleared. Allocating right then could fail, as the scripts' static fields may still fill the heap.
     */
    @NotRewound
    private boolean headroomDue;

    public Faults(Log log, CallCursor cursor, Runnable endPlay) {
        this.log = log;
        this.cursor = cursor;
        this.endPlay = endPlay;
    }

    public void setInFrame(boolean callingHooks) {
        inFrame = callingHooks;
    }

    public CallCursor cursor() {
        return cursor;
    }

    /** Returns how many times scripts have failed, including components that have been removed since. */
    public long failures() {
        return reports.count();
    }

    /**
     * Returns a message that says where a script last called {@code System.exit}, if one has. Such a call ends play,
     * and does not count as a failure.
     */
    public Optional<String> exitRequest() {
        return reports.exitRequest();
    }

    /** The status of the first {@code System.exit} in a script. */
    public OptionalInt exitStatus() {
        return reports.exitStatus();
    }

    /** Ends play for a script's {@code System.exit}. */
    public void noteExit(ExitRequest request) {
        reports.noteExitRequest(Failure.of(request).message("the game ended"), request.status());
        endPlay.run();
    }

    /**
     * Tells the listener of each failure. A throwable keeps its script's classes loaded, so a listener that lives
     * through reloads must not store it.
     */
    public void observe(Consumer<Throwable> listener) {
        reports.observe(listener);
    }

    /** Runs script code under the time limit. An exception from that code reaches the caller, and suspends nothing. */
    public <T extends @Nullable Object> T guarded(Supplier<T> code) {
        enter();
        try {
            T result = code.get();
            throwUnnoticedOverrun();
            return result;
        } finally {
            leave();
        }
    }

    private void enter() {
        retakeHeadroomIfDue();
        cursor.enter();
    }

    private void throwUnnoticedOverrun() {
        Overrun unnoticed = cursor.depth() == 1 ? cursor.overrun() : null;
        if (unnoticed != null) {
            throw unnoticed;
        }
    }

    private void leave() {
        cursor.leave();
        if (cursor.depth() == 0) {
            cursor.takeOverrun();
        }
    }

    /** As {@link #guarded}, for code without a result. */
    public void run(Runnable code) {
        guarded(() -> {
            code.run();
            return true;
        });
    }

    /**
     * Runs script code for a command, under the time limit. An exception from the script suspends nothing, and is
     * rethrown as a {@link MoltException} that names the script's line.
     */
    public <T extends @Nullable Object> T onRequest(String what, Supplier<T> code) {
        try {
            return guarded(code);
        } catch (BadValue refusal) {
            throw refusal;
        } catch (Throwable thrown) {
            MemoryReserve.releaseFor(thrown);
            Failure failure = Failure.of(thrown);
            if (thrown instanceof MoltException refusal && !failure.aroseInScriptCalledFromHere()) {
                throw refusal;
            }
            logStack(thrown);
            throw new MoltException(failure.message(what));
        }
    }

    /**
     * Logs the stack trace of a failure whose message the caller reports itself. The inspector may hit the same failure
     * many times a second, so each trace is logged only once.
     */
    public void logStack(Throwable thrown) {
        Failure failure = Failure.of(thrown);
        if (!failure.places().isEmpty() && reports.isNewStack(failure)) {
            log.withStack(
                    Log.Level.INFO,
                    failure.places().get(0) + ": the failure here has a stack trace.",
                    StackText.of(thrown));
        }
    }

    /** Calls one hook, and returns true if it returned normally. If it throws, the component is suspended. */
    public boolean call(Slot slot, String during, Consumer<Component> hook) {
        Component component = slot.component();
        if (component == null) {
            return false;
        }
        IndexRegistry indexes = slot.actor().world().pools().indexes();
        try {
            // This repeats the code of guarded(). Calling that would allocate a lambda for each component that is
            // drawn.
            enter();
            Slot outer = null;
            try {
                outer = indexes.switchCall(slot);
                hook.accept(component);
                throwUnnoticedOverrun();
            } finally {
                leave();
                indexes.switchCall(outer);
            }
            return true;
        } catch (Throwable thrown) {
            if (cursor.depth() > 0 && concernsCaller(thrown)) {
                throw Reflect.rethrow(thrown);
            }
            failed(slot, during, thrown);
            return false;
        }
    }

    /**
     * Logs an exception from a component's code, and suspends the component. {@code slot} may be null if the component
     * has removed itself.
     */
    public void failed(@Nullable Slot slot, String during, Throwable thrown) {
        boolean ranOut = MemoryReserve.releaseFor(thrown);
        try {
            suspend(slot, during, thrown, ranOut);
        } catch (OutOfMemoryError full) {
            // Reporting the failure ran out of memory: the script filled the heap, and then failed in another way, such
            // as by the time limit. Free some of the memory that MemoryReserve holds back, and try again.
            MemoryReserve.release();
            ranOut = true;
            suspend(slot, during, thrown, true);
        }
        if (ranOut) {
            MemoryReserve.retakeIfRoomy();
            if (inFrame) {
                MemoryReserve.require();
            }
        }
    }

    private void suspend(@Nullable Slot slot, String during, Throwable thrown, boolean ranOut) {
        cursor.takeOverrun();
        Failure failure = Failure.of(thrown);
        if (thrown instanceof ExitRequest request) {
            log.add(new Log.Entry(
                    Log.Level.WARNING,
                    failure.message("play stops", "To end a game, call world().quit()."),
                    Log.Topic.EXIT_REQUESTED,
                    ""));
            noteExit(request);
            return;
        }
        reports.record(thrown);
        boolean stays = slot != null && !slot.removed;
        if (slot != null && stays) {
            Suspension why = new Suspension(during, failure);
            Pool pool = slot.pool;
            // At the actor limit, suspend every instance of the script. Otherwise each would fail in the same way,
            // perhaps millions of times.
            boolean full = thrown instanceof SpawnLimit
                    && slot.actor().world().actors().count() >= ActorRegistry.LIMIT;
            boolean all = full || ranOut && pool != null && pool.count() <= MOST_SUSPENDED_IN_A_FULL_HEAP;
            for (Slot each : all && pool != null ? pool.slots() : List.of(slot)) {
                each.setSuspension(why);
                suspended.add(each);
                each.actor().world().lifecycle().refresh(each);
            }
        }
        if (reports.isNew(slot == null ? "" : slot.scriptName(), failure)) {
            String who = slot == null ? "a removed component" : slot.toString();
            String summary = stays
                    ? failure.message(
                            who + " is suspended, as " + during + " failed",
                            ranOut ? MemoryReserve.REMEDY + "." : "Save a fix to resume it.")
                    : failure.message(who + " failed in " + during);
            log.withStack(Log.Level.ERROR, summary, StackText.under(summary, thrown));
        }
    }

    /** One line for each distinct failure that keeps components suspended. */
    public List<String> describeSuspended() {
        Map<String, List<Slot>> groups = new LinkedHashMap<>();
        for (Slot slot : suspended) {
            String key = slot.scriptName() + " "
                    + requireNonNull(slot.suspension()).failure().identity();
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(slot);
        }
        return groups.values().stream()
                .map(slots -> {
                    Suspension why = requireNonNull(slots.get(0).suspension());
                    return why.failure()
                            .message(Wording.list(
                                            slots.stream().map(Slot::toString).toList()) + " failed in "
                                    + why.during());
                })
                .toList();
    }

    public List<Slot> suspended() {
        return List.copyOf(suspended);
    }

    /** Lets a suspended component run again. If the component fails again, the failure is logged again. */
    public void resume(Slot slot) {
        Suspension why = slot.suspension();
        if (why != null) {
            reports.forget(slot.scriptName(), why.failure());
            suspended.remove(slot);
            slot.setSuspension(null);
            slot.actor().world().lifecycle().refresh(slot);
        }
    }

    /**
     * Forgets which failures of the script have been logged, so that a failure that survives a reload is logged again.
     */
    public void forgetReports(String scriptName) {
        reports.forget(scriptName);
    }

    public void worldCleared() {
        reports.forgetAll();
        headroomDue = true;
    }

    /** Allocates the {@link MemoryReserve} again, if the world has been cleared since the last call. */
    public void retakeHeadroomIfDue() {
        if (headroomDue) {
            headroomDue = false;
            MemoryReserve.retake();
        }
    }

    void forget(Slot slot) {
        suspended.remove(slot);
    }

    private static boolean concernsCaller(Throwable thrown) {
        return thrown instanceof SpawnLimit
                || thrown instanceof ExitRequest
                || MemoryReserve.ranOut(thrown)
                || thrown instanceof Overrun overrun && !overrun.blamesInnermost();
    }
}
