package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.ActorRow;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import javax.swing.Icon;

/**
 * The icon beside an actor or a scene in a list. The icons for prefab instances differ in shape, and not only in
 * colour.
 */
enum ActorIcon implements Icon {
    PLAIN,
    INSTANCE,
    PART;

    static final Color PREFAB = new Color(0x8CC2FF);

    static ActorIcon of(ActorRow row) {
        return row.isInstanceRoot() ? INSTANCE : row.prefab().isEmpty() ? PLAIN : PART;
    }

    @Override
    public void paintIcon(Component on, Graphics graphics, int x, int y) {
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(this == PLAIN ? Theme.DIM.brighter() : PREFAB);
        switch (this) {
            case PLAIN -> pen.drawOval(x + 2, y + 2, 7, 7);
            case INSTANCE -> pen.fillRoundRect(x + 1, y + 1, 10, 10, 3, 3);
            case PART -> pen.drawRoundRect(x + 2, y + 2, 7, 7, 2, 2);
        }
        pen.dispose();
    }

    @Override
    public int getIconWidth() {
        return 12;
    }

    @Override
    public int getIconHeight() {
        return 12;
    }
}
