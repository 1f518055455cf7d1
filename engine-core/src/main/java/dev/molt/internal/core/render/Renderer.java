package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Makes pictures of one world by calling its components' {@code draw}. For the game thread alone. */
public final class Renderer {
    private static final java.awt.Color OUTSIDE = new java.awt.Color(0x1E1F22);
    private static final Comparator<Slot> BACK_TO_FRONT = Comparator.comparingInt(
                    (Slot slot) -> slot.actor().layer())
            .thenComparingLong(slot -> slot.actor().order());

    private final LiveWorld world;
    private final Images images;
    private boolean toldOfFonts;

    public Renderer(LiveWorld world) {
        this.world = world;
        images = new Images(world.project(), world.log());
    }

    /** The view at its own size, as a PNG. */
    public byte[] screenshot() {
        MemoryReserve.require();
        BufferedImage picture =
                new BufferedImage(world.settings().width(), world.settings().height(), BufferedImage.TYPE_INT_RGB);
        drawView(picture, ViewTransform.ONE_TO_ONE);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(picture, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** What a player sees: nothing outside the view. */
    public void drawView(BufferedImage picture, ViewTransform transform) {
        draw(picture, transform, null);
    }

    /** What an editor sees: the world around the view too. Returns where each actor lies, the topmost last. */
    public List<DrawnBounds> drawAll(BufferedImage picture, ViewTransform transform) {
        Map<LiveActor, Rectangle2D> extents = new HashMap<>();
        AffineTransform worldSpace = draw(picture, transform, extents);
        return world.actors().list().stream()
                .sorted(Comparator.comparingInt(LiveActor::layer))
                .map(actor -> {
                    AffineTransform parentSpace = new AffineTransform();
                    place(parentSpace, worldSpace, actor.parent());
                    return new DrawnBounds(
                            actor.id(),
                            extents.getOrDefault(actor, new Rectangle2D.Float()),
                            parentSpace,
                            actor.position().x,
                            actor.position().y);
                })
                .toList();
    }

    /** The transform from the world to a picture, through the camera as it is now. */
    public AffineTransform worldSpace(ViewTransform transform) {
        Camera camera = world.camera();
        AffineTransform space = transform.transform();
        space.translate(world.viewSize().x() / 2, world.viewSize().y() / 2);
        space.scale(camera.zoom(), camera.zoom());
        space.translate(-camera.position().x, -camera.position().y);
        return space;
    }

    /** Returns the transform from the world to the picture. */
    private AffineTransform draw(
            BufferedImage picture, ViewTransform transform, @Nullable Map<LiveActor, Rectangle2D> extents) {
        Vector2fc view = world.viewSize();
        Graphics2D graphics = begin(
                picture,
                transform
                        .transform()
                        .createTransformedShape(new Rectangle2D.Float(0, 0, view.x(), view.y()))
                        .getBounds(),
                extents == null);
        Surface surface = new Surface(graphics, images, world.camera(), this::warnOfFonts);
        Painter screen = new Painter(surface, null);
        screen.space.setTransform(transform.transform());
        AffineTransform worldSpace = worldSpace(transform);
        Painter painter = new Painter(surface, screen);
        Consumer<Component> hook = component -> component.draw(painter);
        images.beginPicture();
        world.faults().retakeHeadroomIfDue();
        world.lifecycle().deferringRemovals(() -> {
            for (Slot slot : drawers()) {
                if (slot.runnable() && !MemoryReserve.isSpent()) {
                    place(painter.space, worldSpace, slot.actor());
                    painter.extent = extents == null
                            ? null
                            : extents.computeIfAbsent(slot.actor(), unused -> new Rectangle2D.Float());
                    world.faults().call(slot, "draw", hook);
                }
            }
        });
        graphics.dispose();
        return worldSpace;
    }

    private static Graphics2D begin(BufferedImage picture, java.awt.Rectangle view, boolean clipped) {
        Graphics2D graphics = picture.createGraphics();
        if (!view.contains(0, 0, picture.getWidth(), picture.getHeight())) {
            graphics.setColor(OUTSIDE);
            graphics.fillRect(0, 0, picture.getWidth(), picture.getHeight());
        }
        graphics.setColor(java.awt.Color.BLACK);
        graphics.fill(view);
        if (clipped) {
            graphics.setClip(view);
        }
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        return graphics;
    }

    /** The sort is stable, so the components of one actor draw in run order. */
    private List<Slot> drawers() {
        List<Slot> slots = new ArrayList<>();
        world.pools().list().stream()
                .filter(pool -> pool.script().overrides(Hook.DRAW))
                .forEach(pool -> slots.addAll(pool.slots()));
        slots.sort(BACK_TO_FRONT);
        return slots;
    }

    /** Makes {@code space} lead from the actor's space to the picture; from the world's, for no actor. */
    private static void place(AffineTransform space, AffineTransform worldSpace, @Nullable LiveActor actor) {
        space.setTransform(worldSpace);
        if (actor != null && actor.parent() == null) {
            enter(space, actor);
            return;
        }
        Deque<LiveActor> outermostFirst = new ArrayDeque<>();
        for (LiveActor each = actor; each != null; each = each.parent()) {
            outermostFirst.push(each);
        }
        outermostFirst.forEach(each -> enter(space, each));
    }

    private static void enter(AffineTransform space, LiveActor actor) {
        ActorData.Placement at = actor.placement();
        space.translate(at.x(), at.y());
        if (at.rotation() != 0 || at.scaleX() != 1 || at.scaleY() != 1) {
            space.rotate(at.rotation());
            space.scale(at.scaleX(), at.scaleY());
        }
    }

    private void warnOfFonts(Throwable cause) {
        if (!toldOfFonts) {
            toldOfFonts = true;
            world.log()
                    .warn("Text cannot be drawn (" + cause + "). Install fontconfig and a font, such as DejaVu Sans.");
        }
    }
}
