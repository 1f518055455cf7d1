package dev.molt.internal.editor.window;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;

/** A drag that draws a selection rectangle, and selects the actors inside it. */
final class BoxDrag implements Drag {
    private static final Color FILL = new Color(Theme.ACCENT.getRGB() & 0x28FFFFFF, true);

    private final ActorMap map;
    private final ActorSelection selection;
    private final Point corner;
    private final boolean adding;
    private final Rectangle2D box = new Rectangle2D.Double();

    BoxDrag(ActorMap map, ActorSelection selection, MouseEvent press) {
        this.map = map;
        this.selection = selection;
        corner = press.getPoint();
        adding = press.isShiftDown();
    }

    @Override
    public void moveTo(MouseEvent event) {
        box.setFrameFromDiagonal(corner, event.getPoint());
    }

    @Override
    public void release(boolean moved) {
        if (!adding) {
            selection.set(map.within(box));
        } else if (moved) {
            selection.add(map.within(box));
        } else {
            map.at(corner, selection.ids()).ifPresent(hit -> selection.toggle(map.meantBy(hit, selection.ids())));
        }
    }

    @Override
    public void paint(Graphics2D pen) {
        if (!box.isEmpty()) {
            pen.setColor(FILL);
            pen.fill(box);
            pen.setColor(Theme.ACCENT);
            pen.setStroke(new BasicStroke(1));
            pen.draw(box);
        }
    }
}
