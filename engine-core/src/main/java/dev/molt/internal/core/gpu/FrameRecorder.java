package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;
import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.LiveBrush;
import dev.molt.internal.core.render.Painter;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records what a player sees of one world. It is for the game thread alone, and never calls SDL. */
public final class FrameRecorder {
    private final LiveWorld world;
    private final Painter painter;
    private final GpuBackend backend;
    private final Box target = new Box();
    private @Nullable Renderer software;

    public FrameRecorder(LiveWorld world) {
        this.world = world;
        painter = new Painter(world);
        backend = new GpuBackend(world);
    }

    /**
     * Clears the frame, and records the game's view into it, for a target of {@code width} by {@code height} pixels.
     * {@code transform} says where the view lies on that target.
     */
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
        if (frame.needsPicture) {
            recordPicture(frame, transform);
        } else {
            painter.draw(backend, transform, frame.view, null);
        }
    }

    /** Draws the view with the software back end, and records that as one image. */
    private void recordPicture(RecordedFrame frame, ViewTransform transform) {
        if (software == null) {
            software = new Renderer(world);
        }
        BufferedImage picture = frame.picture;
        if (picture == null || picture.getWidth() != frame.width || picture.getHeight() != frame.height) {
            picture = new BufferedImage(frame.width, frame.height, BufferedImage.TYPE_INT_RGB);
            frame.picture = picture;
        }
        software.drawView(picture, transform);
        int[] pixels = Bitmap.pixelsOf(picture);
        Arrays.setAll(pixels, i -> pixels[i] | 0xFF00_0000);
        Bitmap image = Bitmap.of(pixels, frame.width, frame.height);
        // The image is drawn in this frame alone, so mark it as discarded at once. It is still drawn, and TextureCache
        // frees its texture afterwards.
        image.discard();
        backend.drawWhole(image, 0, 0, new LiveBrush().set(1, 1, 1, 1, false));
    }
}
