package dev.molt.internal.editor.window;

import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import javax.swing.Icon;

/** The icons for play, pause, step and stop, drawn as shapes so that they need no font and scale with the screen. */
enum TransportIcon implements Icon {
    PLAY,
    PAUSE,
    STEP,
    STOP;

    private static final int SIDE = 12;

    @Override
    public void paintIcon(Component owner, Graphics graphics, int x, int y) {
        Graphics2D pen = (Graphics2D) graphics.create(x, y, SIDE, SIDE);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(
                !owner.isEnabled()
                        ? Theme.DIM.darker()
                        : this == PLAY
                                ? new java.awt.Color(0x5FB865)
                                : this == STOP ? Theme.ERROR : owner.getForeground());
        switch (this) {
            case PLAY -> pen.fillPolygon(new int[] {1, 11, 1}, new int[] {0, 6, 12}, 3);
            case STOP -> pen.fillRect(1, 1, 10, 10);
            case PAUSE -> {
                pen.fillRect(2, 1, 3, 10);
                pen.fillRect(7, 1, 3, 10);
            }
            case STEP -> {
                pen.fillPolygon(new int[] {0, 8, 0}, new int[] {1, 6, 11}, 3);
                pen.fillRect(9, 1, 2, 10);
            }
        }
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
