package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.DrawnBounds;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.ToDoubleFunction;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The editor's view of the world: click to pick, drag to move, drag empty space to pan, and the wheel to zoom. */
final class Viewport extends BannerView {
    private static final long serialVersionUID = 1;
    private static final int MARGIN = 16;
    private static final int HANDLE = 12;
    private static final int DRAG_THRESHOLD = 3;

    private final Session session;
    private final AsyncCommands asyncCommands;
    private final Selection selection;
    private volatile List<DrawnBounds> drawnBounds = List.of();

    /** Null until somebody pans or zooms. */
    private @Nullable ViewTransform chosen;

    Viewport(Session session, AsyncCommands asyncCommands, TimeControl time, Selection selection) {
        super(session, asyncCommands, time);
        this.session = session;
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        setName("viewport");
        Mouse mouse = new Mouse();
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        addMouseWheelListener(mouse);
    }

    @Override
    public ViewTransform transform() {
        return chosen != null
                ? chosen
                : ViewTransform.fitting(session.world().viewSize(), getWidth() - 2 * MARGIN, getHeight() - 2 * MARGIN)
                        .moved(MARGIN, MARGIN);
    }

    void fit() {
        look(null);
    }

    /** F5 to F8 work the toolbar, and a step or a pause must leave the recording as it is. */
    @Override
    protected boolean takesOver(KeyEvent press) {
        return super.takesOver(press) && (press.getKeyCode() < KeyEvent.VK_F5 || press.getKeyCode() > KeyEvent.VK_F8);
    }

    @Override
    void drawWorld(Renderer with, BufferedImage picture, ViewTransform transform) {
        drawnBounds = with.drawAll(picture, transform);
    }

    @Override
    void paintMarks(Graphics2D pen) {
        drawnBounds.stream()
                .filter(each -> each.actor() == selection.id())
                .findFirst()
                .ifPresent(selected -> {
                    Rectangle2D box = reach(selected);
                    pen.setColor(Theme.ACCENT);
                    pen.setStroke(new BasicStroke(1.5f));
                    pen.draw(new Rectangle2D.Double(
                            box.getX() - 3, box.getY() - 3, box.getWidth() + 6, box.getHeight() + 6));
                });
    }

    private void look(@Nullable ViewTransform transform) {
        chosen = transform;
        refresh();
    }

    /** In Swing's units. An actor that draws nothing has a small square at its origin. */
    private Rectangle2D reach(DrawnBounds bounds) {
        AffineTransform toSwing = AffineTransform.getScaleInstance(1 / density(), 1 / density());
        if (!bounds.drawn().isEmpty()) {
            return toSwing.createTransformedShape(bounds.drawn()).getBounds2D();
        }
        Point2D origin = toSwing.transform(
                bounds.parentSpace().transform(new Point2D.Float(bounds.x(), bounds.y()), null), null);
        return new Rectangle2D.Double(origin.getX() - HANDLE / 2.0, origin.getY() - HANDLE / 2.0, HANDLE, HANDLE);
    }

    /** The smallest actor is picked, or a backdrop would take every click. The topmost breaks a tie. */
    private @Nullable DrawnBounds pick(Point2D point) {
        ToDoubleFunction<DrawnBounds> area =
                each -> Math.rint(reach(each).getWidth() * reach(each).getHeight());
        return drawnBounds.stream()
                .filter(each -> (!each.drawn().isEmpty() || each.actor() == selection.id())
                        && reach(each).contains(point))
                .reduce((below, above) -> area.applyAsDouble(above) <= area.applyAsDouble(below) ? above : below)
                .orElse(null);
    }

    private final class Mouse extends MouseAdapter {
        private @Nullable Point2D pressedAt;
        private ViewTransform lensAtPress = ViewTransform.ONE_TO_ONE;
        private @Nullable DrawnBounds held;
        private boolean dragging;

        /** While the game plays, mouse events go to the game. */
        @Override
        public void mousePressed(MouseEvent event) {
            if (session.state() != PlayState.PLAYING && pressedAt == null) {
                pressedAt = event.getPoint();
                lensAtPress = transform();
                held = SwingUtilities.isLeftMouseButton(event) ? pick(event.getPoint()) : null;
                if (held != null) {
                    selection.set(held.actor());
                }
                asyncCommands.beginGesture();
            }
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            dragging |= pressedAt != null && pressedAt.distance(event.getPoint()) >= DRAG_THRESHOLD;
            if (pressedAt != null && dragging) {
                double dx = event.getX() - pressedAt.getX();
                double dy = event.getY() - pressedAt.getY();
                if (held == null) {
                    look(lensAtPress.moved(dx, dy));
                } else {
                    move(held, dx * density(), dy * density());
                }
            }
        }

        @Override
        public void mouseReleased(MouseEvent event) {
            if (pressedAt != null) {
                if (held == null && !dragging && SwingUtilities.isLeftMouseButton(event)) {
                    selection.set(Selection.NONE);
                }
                asyncCommands.endGesture();
            }
            pressedAt = null;
            dragging = false;
        }

        @Override
        public void mouseWheelMoved(MouseWheelEvent event) {
            ViewTransform zoomed =
                    transform().zoomed(Math.pow(1.15, -event.getPreciseWheelRotation()), event.getX(), event.getY());
            if (zoomed.scale() > 0.02 && zoomed.scale() < 50) {
                look(zoomed);
            }
        }

        /** An actor moves by whole units, so that a drag leaves no long decimals in the scene. */
        private void move(DrawnBounds from, double dx, double dy) {
            try {
                Point2D shift = from.parentSpace().createInverse().deltaTransform(new Point2D.Double(dx, dy), null);
                asyncCommands.ask(
                        reply -> refresh(),
                        "set",
                        "#" + from.actor() + ".position",
                        "[" + (from.x() + Math.round(shift.getX())) + ", " + (from.y() + Math.round(shift.getY()))
                                + "]");
            } catch (NoninvertibleTransformException parentHasNoSize) {
                // The parent's transform has no inverse, so the drag cannot become a local position.
            }
        }
    }
}
