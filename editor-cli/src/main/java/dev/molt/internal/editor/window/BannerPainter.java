package dev.molt.internal.editor.window;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.util.ArrayList;
import java.util.List;

/**
 * Lays out and paints the text boxes of {@link Banners}. Create one instance for each repaint: it remembers the space
 * that earlier boxes have used, and places later ones clear of it.
 */
final class BannerPainter {
    static final Color BROKEN = new Color(0xB3261E);
    static final Color GOOD = new Color(0x2E7D32);

    private static final Color HINT = new Color(0x23406B);
    private static final int MAX_LINES = 4;
    private static final int FONT_SIZE = 13;

    private final Graphics2D pen;
    private final FontMetrics metrics;
    private final int width;
    private int top;
    private int bottom;

    BannerPainter(Graphics2D pen, int width, int height) {
        this.pen = pen;
        this.width = width;
        bottom = height;
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, FONT_SIZE));
        metrics = pen.getFontMetrics();
    }

    /** Paints the error messages in a banner across the top of the window. */
    void problems(List<String> problems) {
        List<String> lines = wrap(problems).stream().limit(MAX_LINES).toList();
        top += paint(lines, BROKEN, new Rectangle(0, top, width, heightOf(lines))).height;
    }

    /** Paints the hint in a horizontally centred box at the top of the window, below any error banner. */
    void hint(List<String> hint) {
        List<String> lines = wrap(hint);
        paint(lines, HINT, new Rectangle((width - widthOf(lines)) / 2, top, widthOf(lines), heightOf(lines)));
    }

    /** Paints a button in the bottom right corner, and returns its bounds. */
    Rectangle button(String text) {
        List<String> lines = List.of(text);
        bottom -= heightOf(lines) + Theme.GAP;
        Rectangle box = new Rectangle(width - widthOf(lines) - Theme.GAP, bottom, widthOf(lines), heightOf(lines));
        paint(lines, HINT, box);
        pen.fillRect(box.x, box.y, box.width, 1);
        pen.fillRect(box.x, box.y + box.height - 1, box.width, 1);
        pen.fillRect(box.x, box.y, 1, box.height);
        pen.fillRect(box.x + box.width - 1, box.y, 1, box.height);
        return box;
    }

    /** Paints a box in the bottom left corner. */
    void note(String text, Color color) {
        List<String> lines = wrap(List.of(text));
        int y = bottom - heightOf(lines) - Theme.GAP;
        paint(lines, color, new Rectangle(Theme.GAP, y, widthOf(lines), heightOf(lines)));
    }

    private Rectangle paint(List<String> lines, Color color, Rectangle box) {
        pen.setColor(color);
        pen.fill(box);
        pen.setColor(Color.WHITE);
        for (int i = 0; i < lines.size(); i++) {
            int baseline = box.y + Theme.GAP / 2 + i * metrics.getHeight() + metrics.getAscent();
            pen.drawString(lines.get(i), box.x + Theme.GAP, baseline);
        }
        return box;
    }

    private int widthOf(List<String> lines) {
        return lines.stream().mapToInt(metrics::stringWidth).max().orElse(0) + 2 * Theme.GAP;
    }

    private int heightOf(List<String> lines) {
        return lines.isEmpty() ? 0 : lines.size() * metrics.getHeight() + Theme.GAP;
    }

    private List<String> wrap(List<String> texts) {
        List<String> lines = new ArrayList<>();
        for (String text : texts) {
            String line = "";
            for (String word : text.split(" ", -1)) {
                if (!line.isEmpty() && metrics.stringWidth(line + word) > width - 2 * Theme.GAP) {
                    lines.add(line);
                    line = "";
                }
                line += word + " ";
            }
            lines.add(line);
        }
        return lines;
    }
}
