package dev.molt.internal.editor.window;

import java.awt.BasicStroke;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import javax.swing.Icon;

/** The inspector's icons, drawn as lines so that they need no font and scale with the screen. */
enum InspectorIcon implements Icon {
    FOLDED(line(4, 2, 8, 6, 4, 10)),
    UNFOLDED(line(2, 4, 6, 8, 10, 4)),

    UP(line(2.5, 5, 6, 1.5, 9.5, 5), line(6, 1.5, 6, 10.5)),
    DOWN(line(2.5, 7, 6, 10.5, 9.5, 7), line(6, 1.5, 6, 10.5)),
    ADD(line(6, 1.5, 6, 10.5), line(1.5, 6, 10.5, 6)),
    REMOVE(line(2.5, 2.5, 9.5, 9.5), line(9.5, 2.5, 2.5, 9.5)),
    CLEAR(new Ellipse2D.Double(1.5, 1.5, 9, 9), line(3, 9, 9, 3)),
    REVERT(new Arc2D.Double(2, 2, 8.5, 8.5, 150, -290, Arc2D.OPEN), line(1.5, 1, 2, 4.8, 5.6, 4.4)),
    PLAY(line(3, 2, 10, 6, 3, 10, 3, 2)),
    STOP(line(2.5, 2.5, 9.5, 2.5, 9.5, 9.5, 2.5, 9.5, 2.5, 2.5)),
    APPLY(line(1.5, 6.5, 4.5, 9.5, 10.5, 2.5));

    static final int SIDE = 12;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the path once it is made.
    private final Path2D path = new Path2D.Double();

    InspectorIcon(Shape... strokes) {
        for (Shape stroke : strokes) {
            path.append(stroke, false);
        }
    }

    private static Shape line(double... points) {
        Path2D line = new Path2D.Double();
        line.moveTo(points[0], points[1]);
        for (int i = 2; i < points.length; i += 2) {
            line.lineTo(points[i], points[i + 1]);
        }
        return line;
    }

    @Override
    public void paintIcon(Component owner, Graphics graphics, int x, int y) {
        Graphics2D pen = (Graphics2D) graphics.create(x, y, SIDE, SIDE);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.setStroke(new BasicStroke(1.4f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        pen.setColor(owner.isEnabled() ? owner.getForeground() : Theme.DIM.darker());
        pen.draw(path);
        pen.dispose();
    }

    @Override
    public int getIconWidth() {
        return SIDE;
    }

    @Override
    public int getIconHeight() {
        return SIDE;
    }
}
