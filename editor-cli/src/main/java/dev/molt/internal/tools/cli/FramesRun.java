package dev.molt.internal.tools.cli;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.script.StackText;
import dev.molt.internal.core.session.FrameChecks;
import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.tools.verdict.ExitGuard;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** {@code molt run --frames}: plays that many frames, and says whether the game works. */
final class FramesRun {
    private static final long POLL_MILLIS = 100;

    private final LiveProject live;
    private final Log log;
    private volatile boolean threadFailed;

    /**
     * Begins to watch for calls of {@code System.exit}, uncaught exceptions on other threads, and a stuck game thread.
     * Call this before the scene is opened, as a script can hang or exit while the scene loads.
     *
     * @param giveUp ends the process without waiting for the game thread
     */
    FramesRun(LiveProject live, Runnable giveUp) {
        this.live = live;
        log = live.session().world().log();
        // Calls of System.exit in scripts are already intercepted, but those in libraries are not.
        ExitGuard.install();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            threadFailed = true;
            String summary = Failure.of(thrown).message("the thread '" + thread.getName() + "' failed");
            log.withStack(Log.Level.ERROR, summary, StackText.under(summary, thrown));
        });
        Thread watcher = new Thread(() -> awaitStuck(giveUp), "molt-frames");
        watcher.setDaemon(true);
        watcher.start();
    }

    /**
     * Plays the frames, closes the session so that the scripts' last hooks run too, and returns whether nothing failed.
     */
    boolean passes(GameLoop loop, long frames) {
        LiveWorld world = live.session().world();
        FrameChecks checks = new FrameChecks(world);
        loop.runFrames(frames, checks);
        live.session().close();
        Optional<String> exit = world.faults()
                .exitRequest()
                .or(() -> ExitGuard.takeRefusal().map(call -> Failure.of(call).message("the game ended")));
        exit.ifPresent(log::error);
        return exit.isEmpty()
                && !threadFailed
                && checks.passed()
                && live.pipeline().errors().isEmpty();
    }

    private void awaitStuck(Runnable giveUp) {
        Optional<String> stuck = Optional.empty();
        while (stuck.isEmpty()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            stuck = live.watchdog().stuck();
        }
        log.error(stuck.get());
        giveUp.run();
    }
}
