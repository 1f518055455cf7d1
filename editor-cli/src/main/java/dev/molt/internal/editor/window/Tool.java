package dev.molt.internal.editor.window;

import java.awt.event.KeyEvent;

/** Which handles the selection has. With each tool, dragging an actor itself moves it. */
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
