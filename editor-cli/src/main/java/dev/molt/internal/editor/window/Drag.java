package dev.molt.internal.editor.window;

import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.util.List;

/** What the mouse does in the viewport, from a press to its release. */
interface Drag {
    /** Called once the pointer has left the place of the press, and for each move after that. */
    void moveTo(MouseEvent event);

    /** Called when the button is released. If {@code moved} is false, the press was only a click. */
    default void release(boolean moved) {}

    default void paint(Graphics2D pen) {}

    /** Returns the ids of the actors that this drag is moving, turning or scaling. */
    default List<Integer> dragged() {
        return List.of();
    }
}
