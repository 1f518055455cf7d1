package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.Painter;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.world.LiveWorld;

/** Records what a player sees of one world. It is for the game thread alone, and makes no call of SDL. */
public final class FrameRecorder {
    private final LiveWorld world;
    private final Painter painter;
    private final GpuBackend backend;
    private final Box target = new Box();

    public FrameRecorder(LiveWorld world) {
        this.world = world;
        painter = new Painter(world);
        backend = new GpuBackend(world);
    }

    /** Replaces the frame's content with the view, laid by {@code transform} on a target of that many pixels. */
    public void record(RecordedFrame frame, int width, int height, ViewTransform transform) {
        if (frame.submitNanos > 0) {
            world.context().drawTimes().addSubmission(frame.submitNanos, frame.drawCalls);
        }
        frame.clear();
        frame.width = width;
        frame.height = height;
        frame.smooth = !world.context().settings().pixelArt();
        target.set(0, 0, width, height);
        transform.pixelsOf(world.viewSize(), frame.view).intersect(target);
        backend.begin(frame);
        painter.draw(backend, transform, frame.view, null);
    }
}
