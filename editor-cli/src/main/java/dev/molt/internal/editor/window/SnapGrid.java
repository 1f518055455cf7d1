package dev.molt.internal.editor.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.geom.Point2D;

/** The grid in the world that actors snap to. For Swing's thread. */
final class SnapGrid {
    private static final Color LINE = new Color(0x30909AA8, true);
    private static final Color AXIS = new Color(0x80909AA8, true);

    /**
     * The smallest distance between grid lines, in pixels. When the view is zoomed out further, some lines are skipped.
     */
    private static final int LEAST_SPACING = 8;

    private boolean on;
    private double size = 32;

    boolean isOn() {
        return on;
    }

    void setOn(boolean wanted) {
        on = wanted;
    }

    double size() {
        return size;
    }

    void setSize(double units) {
        size = units;
    }

    /**
     * Whether a drag snaps to the grid at this event. Holding Ctrl, or Command on macOS, inverts the grid's on/off
     * setting.
     */
    boolean snaps(InputEvent event) {
        return on != ((event.getModifiersEx() & Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx()) != 0);
    }

    static double nearest(double value, double step) {
        return Math.round(value / step) * step;
    }

    /**
     * Returns the step that a drag rounds to when snapping is off. It is one world unit, or 0.1, 0.01 and so on when
     * the view is zoomed in.
     */
    static double freeStep(ActorMap map) {
        return Math.min(1, Math.pow(10, Math.ceil(-Math.log10(map.pixelsPerUnit()))));
    }

    void paint(Graphics2D pen, ActorMap map, int width, int height) {
        double spacing = size * map.pixelsPerUnit();
        if (!on || !(spacing > 0 && Double.isFinite(spacing))) {
            return;
        }
        while (spacing < LEAST_SPACING) {
            spacing *= 2;
        }
        Point2D zero = map.fromWorld(new Point2D.Double());
        pen.setColor(LINE);
        for (double x = zero.getX() % spacing; x < width; x += spacing) {
            pen.fillRect((int) Math.floor(x), 0, 1, height);
        }
        for (double y = zero.getY() % spacing; y < height; y += spacing) {
            pen.fillRect(0, (int) Math.floor(y), width, 1);
        }
        pen.setColor(AXIS);
        pen.fillRect((int) Math.floor(zero.getX()), 0, 1, height);
        pen.fillRect(0, (int) Math.floor(zero.getY()), width, 1);
    }
}
