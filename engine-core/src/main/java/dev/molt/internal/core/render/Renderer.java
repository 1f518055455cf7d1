package dev.molt.internal.core.render;

import dev.molt.Camera;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Makes pictures of one world by calling its components' {@code draw}. For the game thread alone. A picture must be a
 * whole image of {@code TYPE_INT_RGB} or {@code TYPE_INT_ARGB}.
 */
public final class Renderer {
    private static final java.awt.Color OUTSIDE = new java.awt.Color(0x1E1F22);

    private final LiveWorld world;
    private final Images images;
    private final Fonts fonts;
    private final Blender blender = new Blender();

    public Renderer(LiveWorld world) {
        this.world = world;
        images = new Images(world.project(), world.log());
        fonts = new Fonts(world.project(), world.log());
    }

    /** The view at its own size, as a PNG. */
    public byte[] screenshot() {
        return Screenshot.take(
                world.settings().width(),
                world.settings().height(),
                picture -> drawView(picture, ViewTransform.ONE_TO_ONE));
    }

    /** What a player sees: nothing outside the view. */
    public void drawView(BufferedImage picture, ViewTransform transform) {
        draw(picture, begin(picture, transform, true), transform, DrawOrder.of(world), null);
    }

    /** What an editor sees: the world around the view too. Returns where each actor lies, the topmost last. */
    public List<DrawnBounds> drawAll(BufferedImage picture, ViewTransform transform) {
        Map<LiveActor, Rectangle2D> extents = new HashMap<>();
        draw(picture, begin(picture, transform, false), transform, DrawOrder.of(world), extents);
        return bounds(world.actors().list(), extents, transform);
    }

    /**
     * As {@link #drawAll}, but without the actors that are left out, and on two pictures. What covers all of those actors
     * goes on {@code inFront}, which must be transparent, so that {@link #drawOnly} can draw them in between.
     */
    public List<DrawnBounds> drawAround(
            Set<LiveActor> leftOut, BufferedImage behind, BufferedImage inFront, ViewTransform transform) {
        List<Slot> slots = DrawOrder.of(world);
        int split = slots.size();
        while (split > 0 && !leftOut.contains(slots.get(split - 1).actor())) {
            split--;
        }
        List<Slot> lower = slots.subList(0, split).stream()
                .filter(slot -> !leftOut.contains(slot.actor()))
                .toList();
        Map<LiveActor, Rectangle2D> extents = new HashMap<>();
        draw(behind, begin(behind, transform, false), transform, lower, extents);
        draw(inFront, inFront.createGraphics(), transform, slots.subList(split, slots.size()), extents);
        List<LiveActor> others = world.actors().list().stream()
                .filter(actor -> !leftOut.contains(actor))
                .toList();
        return bounds(others, extents, transform);
    }

    /** Draws these actors over what the picture holds. The cost does not depend on the rest of the world. */
    public List<DrawnBounds> drawOnly(Set<LiveActor> actors, BufferedImage picture, ViewTransform transform) {
        List<Slot> slots = actors.stream()
                .flatMap(actor -> actor.slots().stream())
                .filter(slot -> slot.script() != null && slot.script().overrides(Hook.DRAW))
                .sorted(DrawOrder.BACK_TO_FRONT.thenComparingInt(this::runOrder))
                .toList();
        Map<LiveActor, Rectangle2D> extents = new HashMap<>();
        draw(picture, picture.createGraphics(), transform, slots, extents);
        return bounds(actors, extents, transform);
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

    private List<DrawnBounds> bounds(
            Collection<LiveActor> actors, Map<LiveActor, Rectangle2D> extents, ViewTransform transform) {
        AffineTransform worldSpace = worldSpace(transform);
        return actors.stream()
                .sorted(Comparator.comparingInt(LiveActor::layer))
                .map(actor -> DrawnBounds.of(actor, extents.getOrDefault(actor, new Rectangle2D.Float()), worldSpace))
                .toList();
    }

    private int runOrder(Slot slot) {
        return world.pools().list().indexOf(slot.pool());
    }

    /** Disposes of the graphics. */
    private void draw(
            BufferedImage picture,
            Graphics2D graphics,
            ViewTransform transform,
            List<Slot> slots,
            @Nullable Map<LiveActor, Rectangle2D> extents) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Surface surface = new Surface(graphics, blitter(picture, graphics), images, fonts, world.camera());
        Space screenSpace = new Space();
        screenSpace.transform.setTransform(transform.transform());
        AffineTransform worldSpace = worldSpace(transform);
        Space actorSpace = new Space();
        Painter painter = new Painter(surface, actorSpace, new Painter(surface, screenSpace, null));
        images.beginPicture();
        fonts.beginPicture();
        DrawOrder.draw(world, slots, painter, actor -> {
            actorSpace.transform.setTransform(worldSpace);
            ActorSpace.enter(actorSpace.transform, actor);
            actorSpace.extent =
                    extents == null ? null : extents.computeIfAbsent(actor, unused -> new Rectangle2D.Float());
        });
        graphics.dispose();
    }

    private Blitter blitter(BufferedImage picture, Graphics2D graphics) {
        Rectangle whole = new Rectangle(picture.getWidth(), picture.getHeight());
        Rectangle clip = graphics.getClipBounds();
        return new Blitter(
                picture,
                clip == null ? whole : whole.intersection(clip),
                !world.settings().pixelArt(),
                blender);
    }

    /** Paints the background. */
    private Graphics2D begin(BufferedImage picture, ViewTransform transform, boolean clipped) {
        Vector2fc size = world.viewSize();
        Rectangle view = transform
                .transform()
                .createTransformedShape(new Rectangle2D.Float(0, 0, size.x(), size.y()))
                .getBounds();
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
        return graphics;
    }
}
