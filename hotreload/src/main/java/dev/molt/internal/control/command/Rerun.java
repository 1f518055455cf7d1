package dev.molt.internal.control.command;

import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One {@code rerun} of the whole play. It takes the game thread in slices, so that {@code status} and {@code pause} get through. */
final class Rerun {
    private static final long SLICE_NANOS = 20_000_000;
    private static final long PROGRESS_NANOS = 2_000_000_000;

    private final Session session;
    private final History history;
    private @Nullable BooleanSupplier nextFrame;
    private boolean wasPlaying;
    private boolean isComplete;
    private long frames;
    private long pauses;
    private long lastReport = System.nanoTime();

    Rerun(Session session, History history) {
        this.session = session;
        this.history = history;
    }

    /** Runs some of the frames, and says whether more are due. */
    boolean runSlice() {
        if (nextFrame == null) {
            wasPlaying = session.state() == PlayState.PLAYING;
            frames = session.world().frame();
            nextFrame = history.rerun();
            pauses = session.pauses();
        }
        long end = System.nanoTime() + SLICE_NANOS;
        while (isDue() && System.nanoTime() - end < 0) {
            isComplete = !nextFrame.getAsBoolean();
        }
        if (isDue() && System.nanoTime() - lastReport > PROGRESS_NANOS) {
            lastReport = System.nanoTime();
            session.world()
                    .log()
                    .info("Rerunning: frame " + session.world().frame() + " of " + frames + ". 'pause' stops there.");
        }
        return isDue();
    }

    Reply finish() {
        if (isComplete && wasPlaying) {
            session.play();
        }
        long frame = session.world().frame();
        return Reply.of(
                Json.object().put("state", session.state().toString()).put("frame", frame),
                "played " + Wording.count(frame, "frame") + " again on the newest code"
                        + (frame == frames ? "" : ", of " + frames));
    }

    private boolean isDue() {
        return !isComplete && session.state() == PlayState.PAUSED && session.pauses() == pauses;
    }
}
