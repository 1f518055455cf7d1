package dev.molt.internal.editor.window;

import dev.molt.internal.history.TimelineView;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.ToolTipManager;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;

/**
 * The timeline's bar, which shows the recorded frames from left to right. Dragging in its upper strip selects a range
 * of frames to loop, and dragging in its lower strip seeks.
 */
final class TimelineTrack extends JComponent {
    private static final long serialVersionUID = 1;
    private static final int LOOP_LANE = 15;
    private static final int BOTH_LANES = 40;
    private static final int MARGIN = 6;

    /**
     * A tolerance in pixels. A drag must be longer than this to set a loop, and the mouse must be this near to a mark
     * to show its tooltip.
     */
    private static final int REACH = 3;

    private static final Color RELOAD = new Color(0x5FB865);
    private static final Color LOOPED = new Color(Theme.ACCENT.getRGB() & 0x38FFFFFF, true);

    /**
     * A mouse drag in progress. {@code scale} is the timeline as it was when the drag began. Pixels are converted to
     * frames with that copy, as the history may grow during the drag.
     */
    private record TrackDrag(TimelineView scale, boolean setsLoop, int fromX, int toX) {}

    private final TimeControl time;
    private @Nullable TrackDrag drag;

    TimelineTrack(TimeControl time) {
        this.time = time;
        setName("timeline");
        setFont(UIManager.getFont("Label.font").deriveFont(11f));
        setPreferredSize(new Dimension(100, BOTH_LANES));
        ToolTipManager.sharedInstance().registerComponent(this);
        Mouse mouse = new Mouse();
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        time.listen(this::repaint);
    }

    @Override
    public @Nullable String getToolTipText(MouseEvent event) {
        TimelineView view = time.view();
        if (view.first() < 0) {
            return null;
        } else if (event.getY() < LOOP_LANE) {
            return "Drag to loop a range, and click to end the loop";
        }
        return "Frame " + frameAt(view, event.getX())
                + (isNear(view, view.failures(), event.getX()) ? ", a script failed" : "")
                + (isNear(view, view.reloads(), event.getX()) ? ", a reload" : "")
                + (isNear(view, view.keys(), event.getX()) ? ", a key" : "");
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(Theme.LINE);
        pen.fillRect(0, 0, getWidth(), LOOP_LANE - 1);
        pen.fillRect(0, LOOP_LANE, getWidth(), getHeight() - LOOP_LANE);
        TimelineView view = time.view();
        if (view.first() < 0) {
            pen.setColor(Theme.DIM);
            pen.drawString("No history. Play records one, unless molt.json turns it off.", MARGIN, getHeight() - 8);
        } else {
            TimelineView scale = drag == null ? view : drag.scale;
            paintLoop(pen, scale, drag != null && drag.setsLoop ? rangeOf(drag) : view.loop());
            paintMarks(pen, scale, view.keys(), Theme.DIM, 1, getHeight() - 8);
            paintMarks(pen, scale, view.reloads(), RELOAD, 2, LOOP_LANE);
            paintMarks(pen, scale, view.failures(), Theme.ERROR, 2, LOOP_LANE);
            // While the user drags to seek, draw the playhead at the pointer, even if the game has not reached that
            // frame yet.
            paintHandle(pen, xOf(scale, drag != null && !drag.setsLoop ? frameAt(scale, drag.toX) : view.frame()));
        }
        pen.dispose();
    }

    private void paintLoop(Graphics2D pen, TimelineView scale, TimelineView.@Nullable FrameRange loop) {
        if (loop == null) {
            pen.setColor(Theme.DIM);
            pen.drawString("Drag here to loop", MARGIN, LOOP_LANE - 4);
            return;
        }
        int left = xOf(scale, loop.from());
        int width = Math.max(1, xOf(scale, loop.to()) - left);
        pen.setColor(LOOPED);
        pen.fillRect(left, LOOP_LANE, width, getHeight() - LOOP_LANE);
        pen.setColor(Theme.ACCENT);
        pen.fillRoundRect(left, 3, width, LOOP_LANE - 7, 4, 4);
    }

    private void paintMarks(Graphics2D pen, TimelineView scale, List<Long> frames, Color color, int width, int top) {
        pen.setColor(color);
        frames.stream()
                .filter(frame -> frame >= scale.first() && frame <= scale.last())
                .forEach(frame -> pen.fillRect(xOf(scale, frame) - width / 2, top, width, getHeight() - top));
    }

    private void paintHandle(Graphics2D pen, int x) {
        pen.setColor(Color.WHITE);
        pen.fillRect(x - 1, LOOP_LANE, 2, getHeight() - LOOP_LANE);
        pen.fillPolygon(new int[] {x - 6, x + 6, x}, new int[] {LOOP_LANE, LOOP_LANE, LOOP_LANE + 8}, 3);
    }

    private boolean isNear(TimelineView scale, List<Long> frames, int x) {
        return frames.stream().anyMatch(frame -> Math.abs(xOf(scale, frame) - x) <= REACH);
    }

    private TimelineView.FrameRange rangeOf(TrackDrag dragged) {
        return new TimelineView.FrameRange(
                frameAt(dragged.scale, Math.min(dragged.fromX, dragged.toX)),
                frameAt(dragged.scale, Math.max(dragged.fromX, dragged.toX)));
    }

    private int xOf(TimelineView scale, long frame) {
        return MARGIN + (int) Math.round((frame - scale.first()) * pixelsPerFrame(scale));
    }

    private long frameAt(TimelineView scale, int x) {
        long frame = scale.first() + Math.round((x - MARGIN) / pixelsPerFrame(scale));
        return Math.max(scale.first(), Math.min(scale.last(), frame));
    }

    private double pixelsPerFrame(TimelineView scale) {
        return Math.max(1.0, getWidth() - 2 * MARGIN) / Math.max(1, scale.last() - scale.first());
    }

    private final class Mouse extends MouseAdapter {
        @Override
        public void mousePressed(MouseEvent event) {
            if (SwingUtilities.isLeftMouseButton(event) && time.hasHistory()) {
                drag = new TrackDrag(time.view(), event.getY() < LOOP_LANE, event.getX(), event.getX());
                mouseDragged(event);
            }
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            if (drag != null) {
                drag = new TrackDrag(drag.scale, drag.setsLoop, drag.fromX, event.getX());
                if (!drag.setsLoop) {
                    long frame = frameAt(drag.scale, event.getX());
                    time.seek(present -> frame);
                }
                repaint();
            }
        }

        @Override
        public void mouseReleased(MouseEvent event) {
            if (drag == null || !SwingUtilities.isLeftMouseButton(event)) {
                return;
            }
            if (drag.setsLoop) {
                TimelineView.FrameRange range = rangeOf(drag);
                if (Math.abs(drag.toX - drag.fromX) > REACH && range.from() < range.to()) {
                    time.loop(range);
                } else {
                    time.endLoop();
                }
            }
            drag = null;
            repaint();
        }
    }
}
