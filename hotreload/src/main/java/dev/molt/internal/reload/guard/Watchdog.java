package dev.molt.internal.reload.guard;

import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.Overrun;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.world.LiveWorld;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches the game thread from a thread of its own. Scripts are full of checks that the JIT compiles to nothing; when
 * one call lasts too long, the watchdog turns them into throws and interrupts the call.
 */
public final class Watchdog implements AutoCloseable {
    private static final long POLL_MILLIS = 50;

    /**
     * The shorter time between polls that is used just after the watchdog has aborted a call. The next instance of the
     * same script most likely hangs too, and is aborted without waiting for the full time limit.
     */
    private static final long REPEAT_POLL_MILLIS = 10;

    private static final long REPEAT_WINDOW_MILLIS = 500;
    private static final MethodHandle NOTHING = MethodHandles.empty(MethodType.methodType(void.class));

    private final LiveWorld world;
    private final CallCursor cursor;
    private final @Nullable Duration fixedLimit;
    private final StartUpAllowance startUp;
    private final MutableCallSite checkpoint;
    private final Thread thread = new Thread(this::run, "molt-watchdog");
    private volatile @Nullable String stuck;
    private long position;
    private long heldMillis;
    private int nestedCalls;
    private long calmMillis;
    private String lastCulprit = "";
    private long repeatMillisLeft;

    /** Starts the watchdog's thread. If {@code fixedLimit} is null, the limit is read from the world's settings. */
    public Watchdog(LiveWorld world, MutableCallSite checkpoint, @Nullable Duration fixedLimit) {
        this.world = world;
        this.checkpoint = checkpoint;
        this.fixedLimit = fixedLimit;
        cursor = world.cursor();
        startUp = new StartUpAllowance(world);
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Creates the call site that the time-limit checks inserted into scripts invoke. Its target does nothing until a
     * call lasts too long, when the watchdog replaces it with one that throws.
     */
    public static MutableCallSite newCheckpoint() {
        return new MutableCallSite(NOTHING);
    }

    /**
     * Returns a message that says where the game thread is stuck, if a script's call has passed the time limit and
     * could be ended neither by throwing an exception in it nor by an interrupt. Otherwise returns empty.
     */
    public Optional<String> stuck() {
        return Optional.ofNullable(stuck);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try {
            while (true) {
                // Add up the pauses instead of reading the clock, so that a pause of the whole JVM, as for a garbage
                // collection, does not count against a script.
                long pause = repeatMillisLeft > 0 ? REPEAT_POLL_MILLIS : POLL_MILLIS;
                Thread.sleep(pause);
                try {
                    poll(pause);
                } catch (OutOfMemoryError full) {
                    // The heap is full. Keep the watchdog's thread alive, so that it checks the time limit again
                    // shortly. Freeing memory is the game thread's job.
                }
            }
        } catch (InterruptedException closed) {
            arm(NOTHING);
        }
    }

    private void poll(long elapsed) {
        long limitMillis = Objects.requireNonNullElse(
                        fixedLimit, world.context().settings().timeLimit())
                .toMillis();
        Overrun overrun = cursor.overrun();
        Thread game = cursor.thread();
        boolean sameCall = limitMillis > 0 && cursor.depth() > 0 && cursor.position() == position;
        if (!sameCall) {
            startUp.renew();
        } else if (overrun == null && game != null && startUp.covers(game, elapsed, limitMillis)) {
            return;
        }
        heldMillis = sameCall ? heldMillis + elapsed : 0;
        calmMillis = sameCall && cursor.nestedCalls() == nestedCalls ? calmMillis + elapsed : 0;
        position = cursor.position();
        nestedCalls = cursor.nestedCalls();
        if (overrun != null && overrun.position() == position && game != null) {
            interrupt(game, overrun);
            if (heldMillis >= limitMillis + REPEAT_WINDOW_MILLIS) {
                stuck = describeStuck(game.getStackTrace());
            }
            return;
        }
        stuck = null;
        repeatMillisLeft -= elapsed;
        if (repeatMillisLeft <= 0) {
            arm(NOTHING);
        }
        if (sameCall
                && game != null
                && (heldMillis >= limitMillis || repeatMillisLeft > 0 && heldMillis > REPEAT_POLL_MILLIS)) {
            judge(game, limitMillis);
        }
    }

    private void judge(Thread game, long limitMillis) {
        StackTraceElement[] stack = game.getStackTrace();
        String culprit = Arrays.stream(stack)
                .filter(frame -> ScriptOrigin.NAME.equals(frame.getClassLoaderName()))
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .findFirst()
                .orElse("");
        if (culprit.isEmpty()
                || heldMillis < limitMillis && !culprit.equals(lastCulprit)
                // Never abort a call if a debugger can attach, as a pause at a breakpoint looks like an endless loop.
                || Debugger.isAttachable()
                || cursor.position() != position) {
            return;
        }
        Overrun overrun = new Overrun(
                "it held the frame for more than " + seconds(startUp.heldAtLeast(limitMillis))
                        + ". Look for an endless loop or a long wait"
                        + (fixedLimit == null ? ", or raise \"timeLimit\" in molt.json" : ""),
                stack,
                position,
                calmMillis >= heldMillis / 2);
        lastCulprit = culprit;
        repeatMillisLeft = REPEAT_WINDOW_MILLIS;
        cursor.flag(overrun);
        if (checkpoint.getTarget() == NOTHING) {
            arm(throwingCheck());
        }
        interrupt(game, overrun);
    }

    private void interrupt(Thread game, Overrun overrun) {
        synchronized (cursor) {
            if (cursor.overrun() == overrun && cursor.position() == overrun.position()) {
                game.interrupt();
            }
        }
    }

    private void arm(MethodHandle check) {
        if (checkpoint.getTarget() != check) {
            checkpoint.setTarget(check);
            MutableCallSite.syncAll(new MutableCallSite[] {checkpoint});
        }
    }

    private MethodHandle throwingCheck() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(Runnable.class, "run", NOTHING.type())
                    .bindTo((Runnable) cursor::throwIfOverrun);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
    }

    private static String describeStuck(StackTraceElement[] stack) {
        String inside = stack.length == 0 ? "the JDK" : stack[0].getClassName() + "." + stack[0].getMethodName();
        return new Failure(
                        "",
                        "it is inside " + inside + ", where Molt cannot end it. Wait for it, or quit",
                        Failure.placesIn(stack))
                .message("the game is stuck");
    }
}
