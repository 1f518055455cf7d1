package dev.molt.internal.editor.window;

import java.awt.event.KeyEvent;

/** The viewport's tool, which decides the handles on a selected actor. Dragging the actor itself always moves it. */
enum Tool {
    MOVE("Move", KeyEvent.VK_W),
    TURN("Turn", KeyEvent.VK_E),
    SCALE("Scale", KeyEvent.VK_R);

    final String label;
    final int key;

    Tool(String label, int key) {
        this.label = label;
        this.key = key;
    }
}
