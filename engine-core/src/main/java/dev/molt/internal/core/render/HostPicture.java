package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Canvas;
import dev.molt.host.TransformingCanvas;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.world.LiveWorld;
import org.joml.Matrix3x2f;

/** One picture on a host's canvas. Nothing on this path may load AWT, which on macOS cannot share a process with LWJGL. */
public final class HostPicture {
    final LiveWorld world;

    private final TransformingCanvas canvas;

    /** The canvas's transform. It is set only when it changes, as a host may have to flush a batch for that. */
    private final Matrix3x2f inForce = new Matrix3x2f();

    private HostPicture(LiveWorld world, Canvas canvas) {
        this.world = world;
        this.canvas = canvas instanceof TransformingCanvas own ? own : new ViewSpaceAdapter(canvas, world::warn);
    }

    /** Call it on the game thread, between frames. */
    public static void draw(LiveWorld world, Canvas canvas) {
        new HostPicture(world, canvas).draw();
    }

    /** The host's canvas, set to draw in that space. */
    Canvas in(Matrix3x2f space) {
        if (!inForce.equals(space)) {
            canvas.setTransform(Polygons.copy(space, inForce));
        }
        return canvas;
    }

    private void draw() {
        Camera camera = world.camera();
        Matrix3x2f worldSpace = new Matrix3x2f()
                .translate(world.viewSize().x() / 2, world.viewSize().y() / 2)
                .scale(camera.zoom())
                .translate(-camera.position().x, -camera.position().y);
        Matrix3x2f actorSpace = new Matrix3x2f();
        HostPainter painter = new HostPainter(this, actorSpace, new HostPainter(this, new Matrix3x2f(), null));
        canvas.setTransform(inForce);
        try {
            DrawOrder.draw(world, DrawOrder.of(world), painter, actor -> {
                actorSpace.set(1, 0, 0, 1, 0, 0);
                for (LiveActor each = actor; each != null; each = each.parent()) {
                    ActorData.Placement at = each.placement();
                    actorSpace
                            .scaleLocal(at.scaleX(), at.scaleY())
                            .rotateLocal(at.rotation())
                            .translateLocal(at.x(), at.y());
                }
                worldSpace.mul(actorSpace, actorSpace);
            });
        } finally {
            in(new Matrix3x2f());
        }
    }
}
