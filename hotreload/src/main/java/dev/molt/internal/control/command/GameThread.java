package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.session.Mailbox;
import dev.molt.internal.reload.guard.Watchdog;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Runs work on the game thread for a command, and gives up waiting if a script is stuck there. */
record GameThread(Mailbox mailbox, Watchdog watchdog) {
    private static final long POLL_MILLIS = 100;

    static final class GameStuck extends MoltException {
        private static final long serialVersionUID = 1;

        GameStuck(String where) {
            super(where);
        }
    }

    <T> T call(Supplier<T> work) {
        return outcomeOf(mailbox.post(work));
    }

    /**
     * Runs a long job on the game thread, and waits for its result. {@code slice} does a short piece of the job, and is
     * called until it returns false. Then {@code work} gives the result. See
     * {@link Mailbox#post(BooleanSupplier, Supplier)}.
     */
    <T> T call(BooleanSupplier slice, Supplier<T> work) {
        return outcomeOf(mailbox.post(slice, work));
    }

    private <T> T outcomeOf(CompletableFuture<T> result) {
        while (true) {
            try {
                return await(result);
            } catch (OutOfMemoryError full) {
                if (result.isCompletedExceptionally()) {
                    throw full;
                }
                // The waiting thread ran out of memory, and not the work on the game thread. That work goes on, so free
                // some memory and wait again.
                MemoryReserve.makeRoom();
            }
        }
    }

    private <T> T await(CompletableFuture<T> result) {
        while (true) {
            try {
                return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWaiting) {
                Optional<String> stuck = watchdog.stuck();
                if (stuck.isPresent() && result.cancel(false)) {
                    throw new GameStuck(stuck.get());
                }
            } catch (ExecutionException e) {
                throw Reflect.rethrow(requireNonNull(e.getCause()));
            } catch (InterruptedException e) {
                result.cancel(false);
                throw new MoltException("The command was interrupted.", e);
            }
        }
    }
}
