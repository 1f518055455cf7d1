package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.input.FrameInput;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One play, from its first frame until it stops. It decides whether the next frame takes live input, follows the
 * recording, or jumps back to the start of a loop.
 */
final class RecordedPlay {
    final Recorder recorder;
    final TimeTravel travel;

    private final Session session;
    private final LiveWorld world;
    private final Breakpoints breakpoints;
    private final Runnable afterJump;

    private TimelineView.@Nullable FrameRange loop;

    /** Whether playing pauses at the end of the recording. */
    private boolean replaying;

    /**
     * Whether the game's held keys came from the recording. No window will report their release, so they must be reset
     * when the user takes over.
     */
    private boolean hasRecordedKeys;

    RecordedPlay(Session session, Recorder recorder, TimeTravel travel, Breakpoints breakpoints, Runnable afterJump) {
        this.session = session;
        this.recorder = recorder;
        this.travel = travel;
        this.breakpoints = breakpoints;
        this.afterJump = afterJump;
        world = session.world();
    }

    TimelineView.@Nullable FrameRange loop() {
        return loop;
    }

    void runFrame(float dt) {
        if (loop != null && world.frame() >= loop.to()) {
            beginNextPass(loop);
        } else if (!pauseIfReplayed()) {
            long failures = world.faults().failures();
            if (world.frame() < recorder.timeline.last()) {
                followFrame();
            } else {
                runLiveFrame(dt);
            }
            if (breakpoints.isHit(world.faults().failures() > failures)) {
                session.pause();
            }
            pauseIfReplayed();
        }
    }

    /**
     * Carries out a command that changes the world, and records it if it succeeds.
     *
     * @param onOtherFuture runs if the command changes how the recorded frames would play
     */
    <T> T command(Event.CommandRun command, Supplier<T> work, Runnable onOtherFuture) {
        Map<String, String> before = travel.tuning.presentValues();
        recorder.beginEvent();
        T result;
        try {
            result = recorder.navigator.runCommand(command.line(), work);
        } catch (MoltException refusal) {
            // A failed command may still have changed the world, as when an inspector button's code throws halfway.
            recorder.noteUnrecordedChange();
            throw refusal;
        }
        recorder.endEvent(command);
        if (travel.tuning.followEdits(before) || recorder.isInThePast()) {
            onOtherFuture.run();
        }
        breakpoints.rearm();
        return result;
    }

    /**
     * Lets live input take over: ends any loop or playback, and drops the recorded frames after the present one.
     * Returns whether the keys that are down came from the recording.
     */
    boolean takeOver() {
        loop = null;
        replaying = false;
        if (recorder.isInThePast()) {
            travel.dropFuture();
        }
        boolean had = hasRecordedKeys;
        hasRecordedKeys = false;
        return had;
    }

    void seek(long frame) {
        loop = null;
        replaying = false;
        session.pause();
        jump(() -> travel.seek(frame));
    }

    /**
     * For a rerun: copies the first play's commands into this timeline after the present frame, and runs them. Reloads
     * are left out, as this play already has the newest code.
     */
    void repeatCommands(List<Event> events) {
        if (!events.isEmpty()) {
            recorder.timeline.setEventsAfter(
                    world.frame(),
                    events.stream().filter(Event.CommandRun.class::isInstance).toList());
            followCommands();
        }
    }

    /** Runs a new frame with that input, and appends it to the recording. */
    void recordFrame(FrameInput input) {
        long failures = world.faults().failures();
        long began = System.nanoTime();
        recorder.recordingFileReads(() -> recorder.navigator.runFrame(input));
        recorder.timeline.input.add(input);
        if (world.faults().failures() > failures) {
            recorder.timeline.failures.add(world.frame());
        }
        recorder.afterFrame(System.nanoTime() - began);
    }

    void noteRecordedKeys() {
        hasRecordedKeys = true;
    }

    void replay() {
        if (world.frame() >= recorder.timeline.last()) {
            throw new MoltException(
                    "Nothing is recorded after frame " + world.frame() + ". Go back first, with 'rewind' or 'seek'.");
        }
        loop = null;
        replaying = true;
        session.resume();
    }

    void startLoop(TimelineView.FrameRange range) {
        jump(() -> travel.beginPass(range.from()));
        loop = range;
        replaying = false;
        session.resume();
    }

    void endLoop() {
        replaying |= loop != null;
        loop = null;
    }

    private void followFrame() {
        world.context().catchUp().setRepeating(true);
        try {
            travel.followFrame();
        } finally {
            world.context().catchUp().setRepeating(false);
        }
    }

    private void followCommands() {
        recorder.recordingFileReads(() -> recorder.navigator.followCommands(command -> false));
    }

    private void runLiveFrame(float dt) {
        travel.goOnFromHere();
        world.storage().updateFiles();
        followCommands();
        recordFrame(world.input().pending().toFrame(dt));
    }

    /**
     * Pauses the game if a playback has reached the end of the recording, and returns whether it did. A {@code step} is
     * not interrupted: its game is already paused, and it may go beyond the recording.
     */
    private boolean pauseIfReplayed() {
        if (!replaying || world.frame() < recorder.timeline.last()) {
            return false;
        }
        replaying = false;
        if (session.state() != PlayState.PLAYING) {
            return false;
        }
        session.pause();
        return true;
    }

    private void beginNextPass(TimelineView.FrameRange range) {
        try {
            jump(() -> travel.beginPass(range.from()));
        } catch (MoltException refusal) {
            // This runs inside a frame, so there is no command that could report the failure. The loop ends instead.
            loop = null;
            session.pause();
            world.log().error("The loop has ended. " + refusal.getMessage());
        }
    }

    private void jump(Runnable move) {
        move.run();
        hasRecordedKeys = true;
        afterJump.run();
    }
}
