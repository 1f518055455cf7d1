package dev.molt.internal.core.render;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.LiveWorld;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix3x2d;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Makes pictures of one world with the {@link SoftwareBackend}. For the game thread alone. A picture must be a
 * whole image of {@code TYPE_INT_RGB} or {@code TYPE_INT_ARGB}.
 */
public final class Renderer {
    /** The colour around the view in the editor, as RGB. A player sees black bars instead. */
    private static final int OUTSIDE = 0x1E1F22;

    private final LiveWorld world;
    private final Painter painter;
    private final SoftwareBackend backend;

    public Renderer(LiveWorld world) {
        this.world = world;
        painter = new Painter(world);
        backend = new SoftwareBackend(world);
    }

    /** The view at its own size, as a PNG. */
    public byte[] screenshot() {
        return Screenshot.take(
                (int) world.viewSize().x(),
                (int) world.viewSize().y(),
                picture -> drawView(picture, ViewTransform.ONE_TO_ONE));
    }

    /** Draws the picture as a player sees it, with black outside the game's view. */
    public void drawView(BufferedImage picture, ViewTransform transform) {
        draw(picture, begin(picture, transform, true), transform, null, null);
    }

    /**
     * Draws the picture for the editor, including the world outside the game's view. Returns each actor's bounds, from
     * back to front.
     */
    public List<DrawnBounds> drawAll(BufferedImage picture, ViewTransform transform) {
        Map<LiveActor, Box> extents = new HashMap<>();
        draw(picture, begin(picture, transform, false), transform, null, extents);
        return bounds(world.actors().list(), extents, transform);
    }

    /**
     * Draws all actors except {@code leftOut}, for an editor that is dragging those. Whatever is drawn in front of all
     * the dragged actors goes on {@code inFront}, which must be transparent, and the rest on {@code behind}. Each step
     * of the drag then only has to copy the two pictures, with a {@link #drawOnly} in between.
     */
    public List<DrawnBounds> drawAround(
            Set<LiveActor> leftOut, BufferedImage behind, BufferedImage inFront, ViewTransform transform) {
        List<Slot> slots = DrawOrder.listOf(world);
        int split = slots.size();
        while (split > 0 && !leftOut.contains(slots.get(split - 1).actor())) {
            split--;
        }
        List<Slot> lower = slots.subList(0, split).stream()
                .filter(slot -> !leftOut.contains(slot.actor()))
                .toList();
        Map<LiveActor, Box> extents = new HashMap<>();
        draw(behind, begin(behind, transform, false), transform, lower, extents);
        draw(inFront, inFront.createGraphics(), transform, slots.subList(split, slots.size()), extents);
        List<LiveActor> others = world.actors().list().stream()
                .filter(actor -> !leftOut.contains(actor))
                .toList();
        return bounds(others, extents, transform);
    }

    /** Draws these actors over what the picture holds. The cost does not depend on the rest of the world. */
    public List<DrawnBounds> drawOnly(Set<LiveActor> actors, BufferedImage picture, ViewTransform transform) {
        List<Slot> slots = backToFront(actors)
                .flatMap(actor -> actor.slots().stream()
                        .filter(slot -> slot.script() != null && slot.script().overrides(Hook.DRAW))
                        .sorted(Comparator.comparingInt(this::runOrder)))
                .toList();
        Map<LiveActor, Box> extents = new HashMap<>();
        draw(picture, picture.createGraphics(), transform, slots, extents);
        return bounds(actors, extents, transform);
    }

    /** The transform from the world to a picture, through the camera as it is now. */
    public AffineTransform worldSpace(ViewTransform transform) {
        return ActorSpace.affine(painter.worldSpace(transform, new Matrix3x2d()));
    }

    private List<DrawnBounds> bounds(
            Collection<LiveActor> actors, Map<LiveActor, Box> extents, ViewTransform transform) {
        AffineTransform worldSpace = worldSpace(transform);
        return backToFront(actors)
                .map(actor -> DrawnBounds.of(actor, extents.get(actor), worldSpace))
                .toList();
    }

    private static Stream<LiveActor> backToFront(Collection<LiveActor> actors) {
        return actors.stream()
                .map(actor -> Map.entry(DepthKey.of(actor), actor))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue);
    }

    private int runOrder(Slot slot) {
        return world.pools().list().indexOf(slot.pool());
    }

    /** Draws the slots, or the whole world for null, and then disposes of {@code graphics}. */
    private void draw(
            BufferedImage picture,
            Graphics2D graphics,
            ViewTransform transform,
            @Nullable List<Slot> slots,
            @Nullable Map<LiveActor, Box> extents) {
        Rectangle clip = new Rectangle(picture.getWidth(), picture.getHeight());
        if (graphics.getClipBounds() != null) {
            clip = clip.intersection(graphics.getClipBounds());
        }
        Box visible = Box.of(clip.x, clip.y, clip.width, clip.height);
        backend.begin(picture, graphics, clip, !world.context().settings().pixelArt());
        if (slots == null) {
            painter.draw(backend, transform, visible, extents);
        } else {
            painter.drawPart(backend, transform, visible, slots, extents);
        }
        backend.end();
        graphics.dispose();
    }

    /**
     * Paints the background, and returns a {@code Graphics2D} for the picture. If {@code clipped} is true, it is
     * clipped to the game's view.
     */
    private Graphics2D begin(BufferedImage picture, ViewTransform transform, boolean clipped) {
        Vector2fc size = world.viewSize();
        Box pixels = transform.pixelsOf(size, new Box());
        Rectangle view = new Rectangle();
        view.setFrameFromDiagonal(pixels.left, pixels.top, pixels.right, pixels.bottom);
        Graphics2D graphics = picture.createGraphics();
        if (!view.contains(0, 0, picture.getWidth(), picture.getHeight())) {
            graphics.setColor(clipped ? java.awt.Color.BLACK : new java.awt.Color(OUTSIDE));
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
