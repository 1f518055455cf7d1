package dev.molt.kit;

import dev.molt.Canvas;
import dev.molt.internal.core.tiled.Figure;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws a map's text objects in the default font, as the font that Tiled names may be missing on a player's machine.
 */
final class CaptionPainter {
    /**
     * The distance between two lines of text, as a multiple of the font size. {@link #ASCENT} is the distance from a
     * line's top to its baseline. Both are typical values for sans-serif fonts.
     */
    private static final float LINE_HEIGHT = 1.17f;

    private static final float ASCENT = 0.93f;

    /**
     * The factors for the font size, tried in order until wrapped text fits its box. Tiled fits the box tightly to the
     * text, so a wider font could otherwise need an extra line.
     */
    private static final List<Float> SCALES = List.of(1f, 0.93f, 0.86f, 0.8f);

    private CaptionPainter() {}

    /** Draws the caption in its box, whose centre is at x, y. */
    static void draw(Canvas canvas, Figure.Caption caption, float x, float y) {
        float width = caption.object().width();
        float height = caption.object().height();
        float size = caption.size();
        List<String> lines = List.of();
        for (float scale : SCALES) {
            size = scale * caption.size();
            lines = lines(canvas, caption, size);
            if (!caption.wraps() || lines.size() == 1 || lines.size() * LINE_HEIGHT * size <= height) {
                break;
            }
        }
        float step = LINE_HEIGHT * size;
        float top = y - height / 2 + caption.anchorY() * (height - lines.size() * step);
        float anchorX = switch (caption.align()) {
            case LEFT -> x - width / 2;
            case CENTER -> x;
            case RIGHT -> x + width / 2;
        };
        for (int i = 0; i < lines.size(); i++) {
            float baseline = top + i * step + ASCENT * size;
            canvas.text(lines.get(i), anchorX, baseline, size, caption.color(), caption.align());
        }
    }

    private static List<String> lines(Canvas canvas, Figure.Caption caption, float size) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : caption.text().split("\\R", -1)) {
            String[] words = caption.wraps() ? paragraph.split(" ", -1) : new String[] {paragraph};
            String line = words[0];
            for (int i = 1; i < words.length; i++) {
                String longer = line + " " + words[i];
                boolean fits =
                        canvas.textWidth(longer, size) <= caption.object().width();
                if (!fits) {
                    lines.add(line);
                }
                line = fits ? longer : words[i];
            }
            lines.add(line);
        }
        return lines;
    }
}
