package dev.molt.internal.core.sdl;

import dev.molt.internal.core.gpu.FrameRecorder;
import dev.molt.internal.core.gpu.RecordedFrame;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands pictures from the game thread to the window's. The game thread never waits: while the window has not taken the
 * last picture, it records none. So neither the screen's rate nor a hidden window changes the game's pace.
 */
final class FrameExchange {
    private final Session session;
    private final FrameRecorder recorder;
    private final BiConsumer<SdlScreen.Size, ViewTransform> afterRecording;
    private final Runnable wakeWindow;
    private final AtomicBoolean asked = new AtomicBoolean();

    /** The window's size, at which the game thread records pictures. It is null while the window cannot be seen. */
    private volatile SdlScreen.@Nullable Size size;

    /**
     * Whether {@link #back} holds a picture that the window has not taken yet. The game thread may write to
     * {@code back} only while this is false.
     */
    private volatile boolean ready;

    /**
     * Whether the game thread skipped a picture because the window had not taken the previous one. The window then asks
     * for a new picture when it takes the old one.
     */
    private volatile boolean missed;

    private volatile ViewTransform transform = ViewTransform.ONE_TO_ONE;
    private RecordedFrame back = new RecordedFrame();
    private RecordedFrame front = new RecordedFrame();

    /** {@code afterRecording} and {@code wakeWindow} are called on the game thread after each picture is recorded. */
    FrameExchange(Session session, BiConsumer<SdlScreen.Size, ViewTransform> afterRecording, Runnable wakeWindow) {
        this.session = session;
        this.afterRecording = afterRecording;
        this.wakeWindow = wakeWindow;
        recorder = new FrameRecorder(session.world());
    }

    void setSize(SdlScreen.@Nullable Size wanted) {
        size = wanted;
    }

    /** Returns how the game's view is scaled and placed within the window, in pixels, as of the latest picture. */
    ViewTransform transform() {
        return transform;
    }

    /**
     * Asks the game thread to record a new picture. It does nothing while the game is playing, as the next frame brings
     * a picture anyway.
     */
    void refresh() {
        if (session.state() != PlayState.PLAYING && asked.compareAndSet(false, true)) {
            session.mailbox().post(() -> {
                asked.set(false);
                recordIfFree();
                return true;
            });
        }
    }

    /** Makes the newest picture the {@link #front} one, and returns whether there was one. */
    boolean take() {
        if (!ready) {
            return false;
        }
        RecordedFrame taken = back;
        back = front;
        front = taken;
        ready = false;
        if (missed) {
            refresh();
        }
        return true;
    }

    /** Returns the picture that the window should show. Its width is zero until the first has been taken. */
    RecordedFrame front() {
        return front;
    }

    /**
     * Records a picture and wakes the window, unless the window is hidden or has not taken the last picture yet. Call
     * it on the game thread.
     */
    void recordIfFree() {
        SdlScreen.Size wanted = size;
        missed = ready;
        if (wanted == null || missed) {
            return;
        }
        LiveWorld world = session.world();
        ViewTransform now =
                ViewTransform.inWindow(world.window().scaling(), world.viewSize(), wanted.width(), wanted.height());
        recorder.record(back, wanted.width(), wanted.height(), now);
        transform = now;
        afterRecording.accept(wanted, now);
        ready = true;
        wakeWindow.run();
    }
}
