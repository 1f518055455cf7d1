package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.host.LoadedImage;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.world.LiveWorld;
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
 * space. Neither of them may load AWT, which on macOS cannot share a process with LWJGL.
 */
public final class Painter {
    private final LiveWorld world;
    private final Set<LoadedImage> warnedOf = Collections.newSetFromMap(new WeakHashMap<>());

    public Painter(LiveWorld world) {
        this.world = world;
    }

    /** Draws the view at its own size. Call it on the game thread, between frames. */
    public void draw(RenderBackend<?> backend) {
        Box view = Box.of(0, 0, world.viewSize().x(), world.viewSize().y());
        draw(backend, ViewTransform.ONE_TO_ONE, view, DrawOrder.of(world), null);
    }

    /**
     * @param clip the part of the picture that can be seen, in its pixels
     * @param extents if given, it receives the bounds of what each actor draws in its own space, in the picture's
     *     pixels
     */
    <I extends LoadedImage> void draw(
            RenderBackend<I> backend,
            ViewTransform view,
            Box clip,
            List<Slot> slots,
            @Nullable Map<LiveActor, Box> extents) {
        Matrix3x2d worldSpace = worldSpace(view);
        Space actorSpace = new Space(new Matrix3x2d(), clip);
        LiveCanvas<I> canvas = new LiveCanvas<>(this, backend, actorSpace, new Space(view.matrix(), clip));
        Consumer<Component> hook = component -> component.draw(canvas);
        world.faults().retakeHeadroomIfDue();
        world.lifecycle().deferringRemovals(() -> {
            for (Slot slot : slots) {
                if (slot.runnable() && !MemoryReserve.isSpent()) {
                    actorSpace.enter(worldSpace, slot.actor());
                    actorSpace.extent =
                            extents == null ? null : extents.computeIfAbsent(slot.actor(), unused -> new Box());
                    world.faults().call(slot, "draw", hook);
                }
            }
        });
    }

    /** The transform from the world to a picture, through the camera as it is now. */
    Matrix3x2d worldSpace(ViewTransform view) {
        return view.matrix()
                .translate(world.viewSize().x() / 2, world.viewSize().y() / 2)
                .scale(camera().zoom())
                .translate(-camera().position().x, -camera().position().y);
    }

    Camera camera() {
        return world.camera();
    }

    void warnOfColorKey(String asset, LoadedImage image) {
        if (!image.isPlaceholder() && warnedOf.add(image)) {
            world.log()
                    .warn("assets/" + asset + " is drawn with its transparent colour showing. Implement"
                            + " RenderBackend.image(asset, transparent), or give the image an alpha channel.");
        }
    }

    /** Warns once for each version of the file, as the numbers may differ in every frame. */
    void warnOfMisuse(String asset, LoadedImage image, String problem, float x, float y, float width, float height) {
        if (!image.isPlaceholder() && warnedOf.add(image)) {
            String size = (int) image.size().x() + " by " + (int) image.size().y();
            world.log()
                    .warn("assets/" + asset + " (" + size + " pixels) " + problem + ": x " + x + ", y " + y + ", width "
                            + width + ", height " + height + ". Check the call of canvas.image.");
        }
    }
}
