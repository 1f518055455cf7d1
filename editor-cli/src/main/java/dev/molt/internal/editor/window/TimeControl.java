package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import dev.molt.internal.history.TimelineView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * A window's copy of the timeline, and the commands that move along it. For the window's thread, unless a method says
 * otherwise.
 */
final class TimeControl {
    /**
     * How many seconds of the history are looped, or shown in an actor's trail (its path over time), if the user has
     * not chosen a range of frames.
     */
    static final int RECENT_SECONDS = 2;

    private final Session session;
    private final History history;
    private final AsyncCommands asyncCommands;
    private final List<Runnable> listeners = new ArrayList<>();

    /**
     * The seek that has not been sent to the engine yet, or null. The function gets the game's frame number at the time
     * of sending, and returns the frame to seek to.
     */
    private final AtomicReference<@Nullable LongUnaryOperator> waitingSeek = new AtomicReference<>();

    private volatile TimelineView view = new TimelineView(-1, 0, 0, 0, List.of(), List.of(), List.of(), null);

    TimeControl(Session session, History history, AsyncCommands asyncCommands) {
        this.session = session;
        this.history = history;
        this.asyncCommands = asyncCommands;
    }

    /**
     * Copies the history's timeline. The game thread calls it with each picture, so that the timeline and the picture
     * show the same frame.
     */
    void update() {
        view = history.view();
        asyncCommands.onWindow(() -> listeners.forEach(Runnable::run));
    }

    void listen(Runnable listener) {
        listeners.add(listener);
    }

    TimelineView view() {
        return view;
    }

    /**
     * Returns the path over time of the actor that was passed to {@link #showTrail}, as a list of positions. One is
     * empty if the actor did not exist at that time. Any thread may call this.
     */
    List<Optional<Vector2fc>> trail() {
        return history.trail();
    }

    boolean hasHistory() {
        return view.first() >= 0;
    }

    boolean isInThePast() {
        TimelineView now = view;
        return now.frame() < now.last();
    }

    boolean isLooping() {
        return view.loop() != null;
    }

    double seconds(long frames) {
        return frames * (double) session.dt();
    }

    long frames(double seconds) {
        return Math.round(seconds / session.dt());
    }

    /**
     * Seeks to the frame that the function computes from the present one, clamped to the history. It replaces a seek
     * that has not been sent yet, so dragging never builds up a queue.
     */
    void seek(LongUnaryOperator fromPresent) {
        if (waitingSeek.getAndSet(fromPresent) == null) {
            asyncCommands.later(() -> {
                LongUnaryOperator latest = waitingSeek.getAndSet(null);
                if (latest != null) {
                    TimelineView timeline = pausedTimeline();
                    long frame = latest.applyAsLong(timeline.frame());
                    asyncCommands.runNow(new Command.Seek(inside(timeline, frame)));
                }
            });
        }
    }

    void cancelSeek() {
        waitingSeek.set(null);
    }

    void loop(TimelineView.FrameRange range) {
        asyncCommands.later(() -> {
            TimelineView timeline = pausedTimeline();
            asyncCommands.runNow(new Command.StartLoop(inside(timeline, range.from()), inside(timeline, range.to())));
        });
    }

    void endLoop() {
        asyncCommands.run(Command.Simple.END_LOOP);
    }

    void toggleLoop() {
        if (isLooping()) {
            endLoop();
        } else {
            loop(recent());
        }
    }

    /**
     * Resumes the game. If a range of frames is set to loop, the loop restarts. Otherwise the recorded input is played
     * back from the present frame or, if that is the newest frame, live play resumes.
     */
    void goOn() {
        TimelineView.FrameRange loop = view.loop();
        if (loop != null) {
            loop(loop);
        } else {
            asyncCommands.run(isInThePast() ? Command.Simple.PLAYBACK : Command.Simple.PLAY);
        }
    }

    /** Shows the actor's path over the frames that are being looped, or over the last seconds if none are. */
    void showTrail(String actor) {
        TimelineView.FrameRange range = Optional.ofNullable(view.loop()).orElseGet(this::recent);
        asyncCommands.later(
                () -> asyncCommands.runNow(new Command.ShowTrail(actor, inside(view, range.from()), range.to())));
    }

    void hideTrail() {
        asyncCommands.run(Command.Simple.HIDE_TRAIL);
    }

    /**
     * Returns the frames of the {@link #RECENT_SECONDS} seconds before the present frame. If the history does not reach
     * back that far, the range begins at its first frame, and may end after the present one.
     */
    private TimelineView.FrameRange recent() {
        TimelineView now = view;
        long from = Math.max(now.first(), now.frame() - frames(RECENT_SECONDS));
        return new TimelineView.FrameRange(from, Math.min(now.last(), from + frames(RECENT_SECONDS)));
    }

    /**
     * Pauses the game, and returns its timeline. Pausing keeps the timeline valid, as a playing game keeps dropping its
     * oldest frames. A game that has no history is not paused.
     */
    private TimelineView pausedTimeline() {
        if (hasHistory()) {
            asyncCommands.now(Command.Simple.PAUSE);
        }
        return asyncCommands.read(world -> history.view()).orElse(view);
    }

    /** Returns the frame nearest to {@code frame} that lies in the history, and to which a jump is possible. */
    private long inside(TimelineView timeline, long frame) {
        long clamped = Math.max(timeline.first(), Math.min(timeline.last(), frame));
        return asyncCommands.read(world -> history.nearestReachable(clamped)).orElse(clamped);
    }
}
