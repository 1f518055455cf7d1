package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.ViewTransform;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;

/** A rectangle of the game's view that the viewport centres on and zooms to, whatever size the viewport has. */
record Framing(double centreX, double centreY, double width, double height, double maxScale) {
    /** After zooming, the rectangle fills this fraction of the viewport's width or height. */
    private static final double FILL = 0.6;

    /** The highest zoom, in pixels per world unit. It keeps a tiny sprite from filling the viewport. */
    private static final double MAX_PIXELS_PER_UNIT = 6;

    /**
     * Returns the framing that encloses the given actors, or empty if none of them is in {@code map}. {@code drawnWith}
     * is the transform of the picture that the map describes.
     */
    static Optional<Framing> of(ActorMap map, List<Integer> actors, ViewTransform drawnWith) {
        return actors.stream()
                .flatMap(actor -> map.outline(actor).stream())
                .reduce(Rectangle2D::createUnion)
                .map(box -> new Framing(
                        (box.getCenterX() - drawnWith.x()) / drawnWith.scale(),
                        (box.getCenterY() - drawnWith.y()) / drawnWith.scale(),
                        box.getWidth() / drawnWith.scale(),
                        box.getHeight() / drawnWith.scale(),
                        drawnWith.scale() * MAX_PIXELS_PER_UNIT / map.pixelsPerUnit()))
                .filter(framing -> Double.isFinite(framing.width + framing.height + framing.maxScale));
    }

    ViewTransform in(int viewportWidth, int viewportHeight) {
        double fitting = FILL * Math.min(viewportWidth / width, viewportHeight / height);
        double scale = Math.max(1e-3, Math.min(maxScale, fitting));
        return new ViewTransform(viewportWidth / 2.0 - scale * centreX, viewportHeight / 2.0 - scale * centreY, scale);
    }
}
