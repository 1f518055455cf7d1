package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.util.Arrays;
import javax.swing.JComponent;

/** Draws a series of numbers as a line chart. */
final class Plot extends JComponent {
    private static final long serialVersionUID = 1;
    private static final int PADDING = 3;

    private double[] series = {};

    static ControlFactory.Control control() {
        Plot plot = new Plot();
        plot.setPreferredSize(new Dimension(40, 44));
        plot.setMinimumSize(plot.getPreferredSize());
        return new ControlFactory.Control(plot, widget -> {
            plot.series = widget.path("value")
                    .valueStream()
                    .mapToDouble(JsonNode::asDouble)
                    .filter(Double::isFinite)
                    .toArray();
            plot.repaint();
        });
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(Theme.LINE);
        pen.fillRect(0, 0, getWidth(), getHeight());
        double low = Arrays.stream(series).min().orElse(0);
        double span = Arrays.stream(series).max().orElse(0) - low;
        Path2D line = new Path2D.Double();
        for (int i = 0; i < series.length; i++) {
            double x = PADDING + (getWidth() - 2.0 * PADDING) * i / Math.max(1, series.length - 1);
            double y = getHeight()
                    - PADDING
                    - (getHeight() - 2.0 * PADDING) * (span == 0 ? 0.5 : (series[i] - low) / span);
            if (i == 0) {
                line.moveTo(x, y);
            }
            line.lineTo(x, y);
        }
        pen.setColor(Theme.ACCENT);
        pen.draw(line);
        pen.dispose();
    }
}
