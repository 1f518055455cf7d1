package dev.molt.internal.control.host;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.LiveProject;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What {@code control()} adds to a host's engine: the history, the open scene's edits, and the socket for commands. */
final class HostControl {
    /** How long {@code molt quit} waits for the host to close its engine. */
    private static final long QUIT_SECONDS = 6;

    private final ControlServer server;
    private final AtomicBoolean quitWanted = new AtomicBoolean();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final @Nullable Runnable onQuit;
    private @Nullable Document document;

    /** Takes the project's lock, or throws if another engine holds it. */
    HostControl(Project folder, @Nullable Runnable onQuit) {
        this.onQuit = onQuit;
        server = ControlServer.claim(folder);
    }

    /** Opens the first scene, starts serving commands on the socket, and starts watching for saved files. */
    void start(LiveProject project) {
        ProjectControl control = ProjectControl.inHost(project, onQuit == null ? null : this::askToQuit);
        control.document().disk().error().ifPresent(error -> {
            throw new MoltException(error);
        });
        document = control.document();
        server.serve(control.commands());
        control.watch();
    }

    /**
     * Calls the host's {@code onQuit} if a {@code quit} command has come. Call it on the game thread after a tick has
     * returned, so that the callback may close the engine.
     */
    void passOnQuit() {
        if (quitWanted.getAndSet(false)) {
            requireNonNull(onQuit).run();
        }
    }

    /** Puts unsaved edits into the autosave. Call it before the project closes. */
    void setEditsAside() {
        if (document != null) {
            document.close();
            document = null;
        }
    }

    /** Closes the socket and releases the project's lock, so that another engine can open the project. */
    void release() {
        server.close();
        closed.countDown();
    }

    /**
     * Asks the host to quit, and waits for it to close the engine. It runs on the thread that serves the client, after
     * the reply was sent.
     */
    private void askToQuit() {
        quitWanted.set(true);
        try {
            closed.await(QUIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
