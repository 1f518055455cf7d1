package dev.molt.internal.editor.window;

import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.util.List;

/** What the mouse does in the viewport, from a press to its release. */
interface Drag {
    /**
     * Called when the pointer first moves a few pixels away from where the button was pressed, and at each move after
     * that.
     */
    void moveTo(MouseEvent event);

    /** Called when the button is released. If {@code moved} is false, the press was only a click. */
    default void release(boolean moved) {}

    default void paint(Graphics2D pen) {}

    /** Returns the ids of the actors that this drag is moving, turning or scaling. */
    default List<Integer> dragged() {
        return List.of();
    }
}
