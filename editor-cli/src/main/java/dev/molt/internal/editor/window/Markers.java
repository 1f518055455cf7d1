package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.image.BufferedImage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Draws a diamond and a name for each actor that draws nothing itself, such as a trigger or a spawn point. */
final class Markers {
    static final int RADIUS = 7;

    private static final Color FILL = new Color(0x90101216, true);
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

    /** With more markers than this in view, no names are drawn, as they would only cover each other. */
    private static final int MOST_NAMES = 100;

    private Markers() {}

    /**
     * Whether the actor needs a marker, which is so if it draws nothing. The exception is the root of a prefab instance
     * that has children, because the user can see and click those.
     */
    static boolean isNeededBy(DrawnBounds actor) {
        return actor.drawn().isEmpty() && !(actor.hasChildren() && actor.instance() == actor.actor());
    }

    static void draw(BufferedImage picture, List<DrawnBounds> actors, double density) {
        Rectangle area = new Rectangle(picture.getWidth(), picture.getHeight());
        List<DrawnBounds> shown = actors.stream()
                .filter(actor -> isNeededBy(actor) && area.contains(actor.origin()))
                .toList();
        Graphics2D pen = picture.createGraphics();
        pen.scale(density, density);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setStroke(new BasicStroke(1.5f));
        pen.setFont(FONT);
        Set<Point> named = new HashSet<>();
        for (DrawnBounds actor : shown) {
            int x = (int) Math.round(actor.origin().getX() / density);
            int y = (int) Math.round(actor.origin().getY() / density);
            Shape diamond = new java.awt.Polygon(
                    new int[] {x - RADIUS, x, x + RADIUS, x}, new int[] {y, y - RADIUS, y, y + RADIUS}, 4);
            pen.setColor(FILL);
            pen.fill(diamond);
            pen.setColor(Theme.WARNING);
            pen.draw(diamond);
            if (shown.size() <= MOST_NAMES) {
                // Actors often share an origin, so their names go one below the other.
                int line = y + FONT.getSize() / 2 - 1;
                while (!named.add(new Point(x, line))) {
                    line += FONT.getSize() + 2;
                }
                pen.drawString(Theme.oneLine(actor.name()), x + RADIUS + 6, line);
            }
        }
        pen.dispose();
    }
}
