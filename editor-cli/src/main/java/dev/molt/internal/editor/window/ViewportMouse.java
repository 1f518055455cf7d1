package dev.molt.internal.editor.window;

import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import java.awt.Cursor;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which kind of {@link Drag} a mouse press in the viewport begins, and passes it the events until the release.
 */
final class ViewportMouse extends MouseAdapter {
    private static final int DRAG_THRESHOLD = 3;

    private final Viewport viewport;
    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private final ViewportBar bar;
    private @Nullable Drag drag;
    private Point pressedAt = new Point();
    private int button;
    private boolean moved;
    private boolean spaceHeld;
    private volatile List<Integer> dragged = List.of();

    ViewportMouse(Viewport viewport, AsyncCommands asyncCommands, ActorSelection selection, ViewportBar bar) {
        this.viewport = viewport;
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        this.bar = bar;
    }

    /** Returns the ids of the actors that a drag is changing. Any thread may call this. */
    List<Integer> dragged() {
        return dragged;
    }

    boolean isPressed() {
        return drag != null;
    }

    void setSpaceHeld(boolean held) {
        spaceHeld = held;
        viewport.setCursor(held ? Cursor.getPredefinedCursor(Cursor.MOVE_CURSOR) : null);
    }

    void paint(Graphics2D pen) {
        if (drag != null) {
            drag.paint(pen);
        }
    }

    /** Begins a drag, unless the game is playing, in which case the mouse belongs to the game. */
    @Override
    public void mousePressed(MouseEvent event) {
        if (viewport.state() != PlayState.PLAYING && drag == null) {
            pressedAt = event.getPoint();
            button = event.getButton();
            moved = false;
            drag = begin(event);
        }
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        moved |= pressedAt.distance(event.getPoint()) >= DRAG_THRESHOLD;
        Drag now = drag;
        if (now != null && moved) {
            now.moveTo(event);
            dragged = now.dragged();
            // A drag that changes actors needs no repaint here, as the game thread draws a new picture for it.
            if (dragged.isEmpty()) {
                viewport.repaint();
            }
        }
    }

    @Override
    public void mouseReleased(MouseEvent event) {
        if (drag != null && event.getButton() == button) {
            drag.release(moved);
            drag = null;
            dragged = List.of();
            viewport.refresh();
        }
    }

    @Override
    public void mouseWheelMoved(MouseWheelEvent event) {
        ViewTransform zoomed = viewport.transform()
                .zoomed(Math.pow(1.15, -event.getPreciseWheelRotation()), event.getX(), event.getY());
        // Do not zoom during a drag, which computes its distances in the view that it began in.
        if (drag == null && viewport.keepsFromGame(event) && zoomed.scale() > 0.02 && zoomed.scale() < 50) {
            viewport.look(zoomed);
        }
    }

    private Drag begin(MouseEvent press) {
        Point at = press.getPoint();
        if (spaceHeld || press.getButton() != MouseEvent.BUTTON1) {
            ViewTransform atPress = viewport.transform();
            return event -> viewport.look(atPress.moved(event.getX() - at.x, event.getY() - at.y));
        }
        ActorMap map = viewport.actors();
        if (press.isShiftDown()) {
            return new BoxDrag(map, selection, press);
        }
        return Handles.of(bar.tool(), map, selection.ids())
                .flatMap(handles -> handles.grab(at, asyncCommands, selection, bar.grid()))
                .or(() -> map.at(at, selection.ids())
                        .map(hit -> new MoveDrag(asyncCommands, selection, map, bar.grid(), at, hit)))
                .orElseGet(() -> new BoxDrag(map, selection, press));
    }
}
