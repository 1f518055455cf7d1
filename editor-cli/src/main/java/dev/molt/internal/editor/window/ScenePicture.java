package dev.molt.internal.editor.window;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.render.DrawnBounds;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws the viewport's pictures, on the game thread. During a drag in a large world, the actors that do not move are
 * drawn once into two cached images, one behind and one in front. Each picture then draws only the dragged actors
 * between them.
 */
final class ScenePicture {
    /**
     * A world with at most this many actors is redrawn whole during a drag, without cached images. So drawing that
     * depends on the dragged actor, such as a rope that another actor draws to it, stays up to date.
     */
    private static final int SMALL_WORLD = 500;

    /**
     * What the cached images of the actors that stay still during a drag depend on. The images are drawn again when any
     * of these values changes.
     */
    private record Conditions(List<Integer> dragged, AffineTransform worldSpace, int width, int height, long frame) {}

    private record Staying(Conditions conditions, BufferedImage behind, BufferedImage inFront) {}

    private final Session session;
    private @Nullable Staying staying;
    private volatile ActorMap whole = ActorMap.EMPTY;
    private volatile ActorMap latest = ActorMap.EMPTY;

    ScenePicture(Session session) {
        this.session = session;
    }

    /**
     * Returns where each actor lies in the viewport, according to the latest picture that drew all actors. Any thread
     * may call this.
     */
    ActorMap whole() {
        return whole;
    }

    /**
     * Returns where the actors of the latest picture lie in the viewport. During a drag, the result may hold only the
     * dragged actors. Any thread may call this.
     */
    ActorMap latest() {
        return latest;
    }

    void draw(Renderer with, BufferedImage picture, ViewTransform transform, double density, List<Integer> dragged) {
        boolean marked = session.state() == PlayState.STOPPED;
        boolean drawsAll = dragged.isEmpty() || session.world().actors().count() <= SMALL_WORLD;
        List<DrawnBounds> bounds =
                drawsAll ? with.drawAll(picture, transform) : drawDragged(with, picture, transform, density, dragged);
        if (marked) {
            Markers.draw(picture, bounds, density);
        }
        latest = new ActorMap(bounds, with.worldSpace(transform), density, marked);
        if (drawsAll) {
            whole = latest;
            staying = null;
        }
    }

    private List<DrawnBounds> drawDragged(
            Renderer with, BufferedImage picture, ViewTransform transform, double density, List<Integer> dragged) {
        Set<LiveActor> moving = dragged.stream()
                .flatMap(id -> Stream.ofNullable(session.world().actors().withId(id)))
                .flatMap(actor -> actor.subtree().stream())
                .collect(Collectors.toSet());
        int width = picture.getWidth();
        int height = picture.getHeight();
        Conditions now = new Conditions(
                dragged,
                with.worldSpace(transform),
                width,
                height,
                session.world().frame());
        Staying kept = staying;
        if (kept == null || !kept.conditions.equals(now)) {
            kept = new Staying(
                    now,
                    new BufferedImage(width, height, picture.getType()),
                    new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB));
            List<DrawnBounds> others = with.drawAround(moving, kept.behind, kept.inFront, transform);
            if (session.state() == PlayState.STOPPED) {
                Markers.draw(kept.inFront, others, density);
            }
            staying = kept;
        }
        Graphics2D pen = picture.createGraphics();
        pen.drawImage(kept.behind, 0, 0, null);
        List<DrawnBounds> bounds = with.drawOnly(moving, picture, transform);
        pen.drawImage(kept.inFront, 0, 0, null);
        pen.dispose();
        return bounds;
    }
}
