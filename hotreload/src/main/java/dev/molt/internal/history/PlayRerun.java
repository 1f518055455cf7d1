package dev.molt.internal.history;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.CodeTrial;
import dev.molt.internal.reload.ReloadPipeline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a play from its scene up to the present frame, on fresh classes of the newest code. The new play replaces the
 * first only once it has reached that frame. Until then, the first play's recording is only read, and a snapshot can
 * restore it. Use it only on the game thread.
 */
public final class PlayRerun {
    /** Takes the new play's snapshots. The first play has its own {@code GameState}, which the rerun does not touch. */
    final GameState state;

    private final Session session;
    private final LiveWorld world;
    private final RecordedPlay first;
    private final Function<GameState, RecordedPlay> newPlay;
    private final Consumer<RecordedPlay> onEnd;
    private final FirstPlay kept;
    private final CodeTrial trial;
    private final RerunFailures failures;
    private final boolean wasPlaying;
    private final long frames;
    private final FrameInput nextInput;
    private final List<Event> lastEvents;

    /** What the new play has logged. These messages are shown only if the rerun succeeds. */
    private final Set<Log.Entry> messages = new LinkedHashSet<>();

    private @Nullable RecordedPlay again;
    private @Nullable String failure;
    private long pauses;
    private boolean hasBegun;
    private boolean isAtWork;
    private boolean isOver;

    /**
     * Prepares the rerun without changing the world. It throws if the first play is too large for a snapshot to return
     * to. {@code onEnd} gets the play that continues: the new one after a success, and otherwise the first.
     */
    PlayRerun(
            Session session,
            ReloadPipeline pipeline,
            RecordedPlay first,
            Function<GameState, RecordedPlay> newPlay,
            Consumer<RecordedPlay> onEnd) {
        this.session = session;
        this.first = first;
        this.newPlay = newPlay;
        this.onEnd = onEnd;
        world = session.world();
        state = new GameState(world, pipeline);
        kept = new FirstPlay(session, first.recorder, state);
        failures = new RerunFailures(world, first.recorder.navigator);
        wasPlaying = session.state() == PlayState.PLAYING;
        frames = world.frame();
        nextInput = world.input().pending().toFrame(session.dt());
        lastEvents = first.recorder.eventsSoFar();
        trial = pipeline.beginTrial();
    }

    /** Returns the frame that the rerun must reach, which is where the first play stood. */
    public long frames() {
        return frames;
    }

    public boolean isOver() {
        return isOver;
    }

    /** After a rerun that failed and restored the original play, the message for the user. Otherwise null. */
    public @Nullable String failure() {
        return failure;
    }

    /**
     * Continues the rerun for about that many nanoseconds. If the user has typed {@code pause} since the last call, it
     * cancels the rerun instead.
     */
    public void runFor(long nanos) {
        if (isOver) {
            return;
        } else if (again != null && (session.pauses() != pauses || session.state() != PlayState.PAUSED)) {
            stop();
            return;
        }
        isAtWork = true;
        try {
            long end = System.nanoTime() + nanos;
            boolean[] arrived = {false};
            world.log().diverting(messages::add, () -> arrived[0] = MutedOutput.catchingUp(world, () -> runUntil(end)));
            if (arrived[0]) {
                succeed();
            }
        } catch (RuntimeException | Error thrown) {
            if (isOver) {
                throw thrown;
            }
            MemoryReserve.releaseFor(thrown);
            String cause = thrown instanceof MoltException
                    ? String.valueOf(thrown.getMessage())
                    : Failure.of(thrown).cause();
            goBack("The rerun failed at frame " + world.frame() + ": " + Wording.sentence(cause));
        } finally {
            isAtWork = false;
        }
    }

    /**
     * Cancels the rerun, and restores the first play. It does nothing if the rerun is over, or if the call comes from
     * within {@link #runFor}.
     */
    public void stop() {
        if (!isOver && !isAtWork) {
            boolean isPaused = again != null && session.pauses() != pauses;
            goBack("The rerun was stopped at frame " + world.frame() + " of " + frames + ".");
            if (isPaused) {
                session.pause();
            }
        }
    }

    /**
     * Runs frames until {@code System.nanoTime()} reaches {@code end}. Returns true once the last frame, and the
     * commands after it, have run.
     */
    private boolean runUntil(long end) {
        if (again == null) {
            begin();
        }
        RecordedPlay play = requireNonNull(again);
        Timeline recorded = first.recorder.timeline;
        do {
            long frame = world.frame();
            play.repeatCommands(frame == frames ? lastEvents : recorded.eventsAfter(frame));
            failures.requireCommandsDone(play.recorder.navigator);
            if (frame < frames) {
                play.recordFrame(recorded.input.at(frame));
            }
            failures.requireSoundWorld();
            if (frame == frames) {
                return true;
            }
        } while (System.nanoTime() - end < 0);
        return false;
    }

    private void begin() {
        hasBegun = true;
        kept.makeWay();
        session.open(session.sceneAtPlay());
        SavedFiles.applyPrefabs(session);
        failures.requireSoundWorld();
        session.resume();
        session.pause();
        pauses = session.pauses();
        again = newPlay.apply(state);
    }

    private void succeed() {
        RecordedPlay play = requireNonNull(again);
        kept.end(play.recorder);
        trial.accept();
        isOver = true;
        play.travel.tuning.addAll(first.travel.tuning);
        play.noteRecordedKeys();
        world.input().pending().replaceBy(nextInput);
        messages.forEach(world.log()::add);
        onEnd.accept(play);
        if (wasPlaying) {
            session.play();
        }
    }

    private void goBack(String why) {
        isOver = true;
        try {
            if (hasBegun) {
                // Clear the abandoned play's world, so that its onStopped and onDestroyed hooks end its threads and
                // close its files.
                world.log()
                        .muting(() -> MutedOutput.catchingUp(world, () -> {
                            world.clear();
                            return true;
                        }));
            }
        } finally {
            trial.reject();
            failure = why + " " + kept.bringBack();
            onEnd.accept(first);
        }
    }
}
