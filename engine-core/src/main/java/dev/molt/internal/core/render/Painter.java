package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.host.LoadedImage;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.world.DrawTimes;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.core.world.PreviewClock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.joml.Matrix3x2d;
import org.jspecify.annotations.Nullable;

/**
 * Draws a world on any back end: it calls each component's {@code draw} with a {@link LiveCanvas} in that actor's
 * space. Neither this class nor {@code LiveCanvas} may load AWT, which on macOS cannot share a process with LWJGL. Use
 * it on the game thread, between frames. A picture allocates nothing while the back end stays the same.
 */
public final class Painter {
    private final LiveWorld world;
    private final DrawTimes times;
    private final Set<LoadedImage> warnedOf = Collections.newSetFromMap(new WeakHashMap<>());
    private final DrawOrder order = new DrawOrder();
    private final Matrix3x2d worldSpace = new Matrix3x2d();
    private final Box wholeView = new Box();
    private @Nullable Pass<?> pass;

    public Painter(LiveWorld world) {
        this(world, world.context().drawTimes());
    }

    private Painter(LiveWorld world, DrawTimes times) {
        this.world = world;
        this.times = times;
    }

    /** A painter whose pictures do not count in {@code stats}. */
    static Painter untimed(LiveWorld world) {
        return new Painter(world, new DrawTimes());
    }

    /** Draws the view at its own size. */
    public void draw(RenderBackend<?> backend) {
        wholeView.set(0, 0, world.viewSize().x(), world.viewSize().y());
        draw(backend, ViewTransform.ONE_TO_ONE, wholeView, null);
    }

    /**
     * Draws every component.
     *
     * @param visible the part of the picture that can be seen, in its pixels
     * @param extents if given, it receives the bounds of what each actor draws in its own space, in the picture's
     *     pixels
     */
    public void draw(RenderBackend<?> backend, ViewTransform view, Box visible, @Nullable Map<LiveActor, Box> extents) {
        times.beginPicture();
        try {
            drawPart(backend, view, visible, order.gather(world), extents);
        } finally {
            order.release();
            times.endPicture();
        }
    }

    /** As {@link #draw(RenderBackend, ViewTransform, Box, Map)}, but draws only the components in {@code slots}. */
    void drawPart(
            RenderBackend<?> backend,
            ViewTransform view,
            Box visible,
            List<Slot> slots,
            @Nullable Map<LiveActor, Box> extents) {
        if (pass == null || pass.backend != backend) {
            pass = new Pass<>(backend);
        }
        worldSpace(view, worldSpace);
        world.faults().retakeHeadroomIfDue();
        pass.draw(view, visible, slots, extents);
    }

    /** Sets the matrix to the transform from the world to a picture, through the camera as it is now. */
    Matrix3x2d worldSpace(ViewTransform view, Matrix3x2d into) {
        return view.matrix(into)
                .translate(world.viewSize().x() / 2, world.viewSize().y() / 2)
                .scale(camera().zoom())
                .translate(-camera().position().x, -camera().position().y);
    }

    Camera camera() {
        return world.camera();
    }

    /** The transform from the world to the picture that is being drawn. */
    Matrix3x2d presentWorldSpace() {
        return worldSpace;
    }

    PreviewClock previewClock() {
        return world.context().previewClock();
    }

    void warnOfColorKey(String asset, LoadedImage image) {
        if (!image.isPlaceholder() && warnedOf.add(image)) {
            world.log()
                    .warn("assets/" + asset + " is drawn with its transparent colour showing. Implement"
                            + " RenderBackend.image(asset, transparent), or give the image an alpha channel.");
        }
    }

    /**
     * Logs a warning about a bad call of {@code canvas.image}. It warns only once for each version of the image file,
     * as the call's numbers may differ in every frame.
     */
    void warnOfMisuse(String asset, LoadedImage image, String problem, float x, float y, float width, float height) {
        if (!image.isPlaceholder() && warnedOf.add(image)) {
            String size = (int) image.size().x() + " by " + (int) image.size().y();
            world.log()
                    .warn("assets/" + asset + " (" + size + " pixels) " + problem + ": x " + x + ", y " + y + ", width "
                            + width + ", height " + height + ". Check the call of canvas.image.");
        }
    }

    /**
     * Calls each component's {@code draw} for one back end. It keeps its canvas and lambdas from one picture to the
     * next, so that drawing need not allocate.
     */
    private final class Pass<I extends LoadedImage> {
        final RenderBackend<I> backend;
        private final CanvasState state;
        private final Consumer<Component> hook;
        private final Runnable loop = this::drawEach;
        private List<Slot> slots = List.of();
        private @Nullable Map<LiveActor, Box> extents;

        Pass(RenderBackend<I> backend) {
            this.backend = backend;
            state = new CanvasState(backend);
            LiveCanvas<I> canvas = new LiveCanvas<>(Painter.this, backend, state);
            hook = component -> component.draw(canvas);
        }

        void draw(ViewTransform view, Box visible, List<Slot> chosen, @Nullable Map<LiveActor, Box> into) {
            slots = chosen;
            extents = into;
            state.beginPicture(view, visible);
            world.pools().indexes().beginPass(null);
            try {
                world.lifecycle().deferringRemovals(loop);
            } finally {
                world.pools().indexes().endPass();
                // Drop the references to the slots, which would keep old script classes loaded after a reload.
                slots = List.of();
                extents = null;
                state.reset();
            }
        }

        private void drawEach() {
            Faults faults = world.faults();
            boolean byScript = times.measuresScripts();
            Pool timed = null;
            boolean hasMemory = !MemoryReserve.isSpent();
            for (int i = 0; i < slots.size() && hasMemory; i++) {
                Slot slot = slots.get(i);
                if (slot.runnable()) {
                    if (byScript && slot.pool() != timed) {
                        timed = slot.pool();
                        times.beginScript(slot.scriptName());
                    }
                    state.reset();
                    state.actorSpace.enter(worldSpace, slot.actor());
                    if (extents != null || state.actorSpace.extent != null) {
                        state.actorSpace.extent =
                                extents == null ? null : extents.computeIfAbsent(slot.actor(), unused -> new Box());
                    }
                    hasMemory = faults.call(slot, "draw", hook) || !MemoryReserve.isSpent();
                }
            }
        }
    }
}
