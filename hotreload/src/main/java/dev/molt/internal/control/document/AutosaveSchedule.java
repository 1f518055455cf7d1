package dev.molt.internal.control.document;

import dev.molt.internal.core.session.Session;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Decides when unsaved edits are autosaved. */
final class AutosaveSchedule {
    /** Up to this size, each edit is autosaved before it is answered. A larger world waits, so an edit's cost stays flat. */
    private static final int SMALL_WORLD = 100;

    private static final Executor SOON = CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS, Runnable::run);

    private final Session session;
    private final Runnable write;
    private boolean due;

    AutosaveSchedule(Session session, Runnable write) {
        this.session = session;
        this.write = write;
    }

    /** The many edits of a drag wait too. */
    void afterEdit(boolean inGesture) {
        if (!inGesture
                && Math.max(
                                session.world().actors().count(),
                                session.sceneAtPlay().actors().size())
                        <= SMALL_WORLD) {
            write.run();
        } else if (!due) {
            due = true;
            SOON.execute(() -> session.mailbox().post(() -> {
                due = false;
                write.run();
                return true;
            }));
        }
    }
}
