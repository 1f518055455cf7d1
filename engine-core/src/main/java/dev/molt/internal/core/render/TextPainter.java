package dev.molt.internal.core.render;

import dev.molt.Canvas.Align;
import dev.molt.Color;
import dev.molt.host.Brush;
import dev.molt.host.RenderBackend;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.joml.Matrix3x2dc;
import org.jspecify.annotations.Nullable;

/** Splits, wraps, aligns and outlines the text of one font, so that a back end only gets single lines. */
final class TextPainter {
    /** From one baseline to the next, as a multiple of the text's size. */
    static final float LINE_SPACING = 1.2f;

    private static final String TAB = "    ";

    private final RenderBackend<?> backend;
    private final CanvasState state;
    private final @Nullable String font;
    private final List<String> lines = new ArrayList<>();
    private final Box box = new Box();

    TextPainter(RenderBackend<?> backend, CanvasState state, @Nullable String font) {
        this.backend = backend;
        this.state = state;
        this.font = font;
    }

    /**
     * Returns the fraction of a line's width that lies left of its x: 0 if left-aligned, 0.5 if centred, and 1 if
     * right-aligned.
     */
    static float share(Align align) {
        return align.ordinal() / 2f;
    }

    /**
     * Draws text, which may have several lines. {@code y} is the first line's baseline.
     *
     * @param extent a bounding box that is enlarged to include the text, or null
     */
    void draw(
            String text,
            float x,
            float y,
            float size,
            Color color,
            Align align,
            Matrix3x2dc transform,
            @Nullable Box extent) {
        split(text);
        // The first pass draws every line's outline, and the second the letters. Otherwise an outline could cover the
        // letters of the line above.
        for (int pass = state.outline() > 0 ? 0 : 1; pass < 2; pass++) {
            Brush brush = state.brush(pass == 0 ? state.outlineColor() : color);
            for (int i = 0; i < lines.size(); i++) {
                String line = lines.get(i);
                float width =
                        align != Align.LEFT || extent != null ? backend.textWidth(line, font, size, transform) : 0;
                float left = x - width * share(align);
                float baseline = y + i * size * LINE_SPACING;
                if (pass == 0) {
                    backend.drawTextOutline(line, font, size, left, baseline, state.outline(), transform, brush);
                } else {
                    backend.drawText(line, font, size, left, baseline, transform, brush);
                }
                if (extent != null && width != 0) {
                    box.around(transform, left, baseline - size, left + width, baseline);
                    extent.add(box.left, box.top).add(box.right, box.bottom);
                }
            }
        }
    }

    float width(String text, float size, Matrix3x2dc transform) {
        split(text);
        float widest = 0;
        for (int i = 0; i < lines.size(); i++) {
            widest = Math.max(widest, backend.textWidth(lines.get(i), font, size, transform));
        }
        return widest;
    }

    List<String> wrap(String text, float width, float size, Matrix3x2dc transform) {
        split(text);
        Predicate<String> fits = line -> !(backend.textWidth(line.stripTrailing(), font, size, transform) > width);
        BreakIterator words = BreakIterator.getLineInstance(Locale.ROOT);
        BreakIterator letters = BreakIterator.getCharacterInstance(Locale.ROOT);
        List<String> wrapped = new ArrayList<>();
        for (String paragraph : lines) {
            words.setText(paragraph);
            letters.setText(paragraph);
            int start = 0;
            do {
                int end = lastBreakThatFits(paragraph, start, words, fits);
                int firstLetter = afterSpaces(paragraph, start);
                if (end <= firstLetter && firstLetter < paragraph.length()) {
                    // Not even the first word fits, so break it between two letters. Put at least one letter on the
                    // line, even if that letter is wider than the line may be.
                    end = Math.max(letters.following(firstLetter), lastBreakThatFits(paragraph, start, letters, fits));
                }
                wrapped.add(paragraph.substring(start, end).stripTrailing());
                start = afterSpaces(paragraph, end);
            } while (start < paragraph.length());
        }
        return List.copyOf(wrapped);
    }

    private static int afterSpaces(String text, int from) {
        int index = from;
        while (index < text.length() && Character.isWhitespace(text.charAt(index))) {
            index++;
        }
        return index;
    }

    /**
     * Returns the last break position up to which the text from {@code start} fits on one line, or {@code start} if not
     * even the first piece fits.
     */
    private static int lastBreakThatFits(String paragraph, int start, BreakIterator breaks, Predicate<String> fits) {
        int end = start;
        while (end < paragraph.length() && fits.test(paragraph.substring(start, breaks.following(end)))) {
            end = breaks.current();
        }
        return end;
    }

    /** Fills {@link #lines}, and expands tabs, because fonts have glyphs for neither line breaks nor tabs. */
    private void split(String text) {
        String shown = String.valueOf(text).replace("\t", TAB);
        lines.clear();
        if (shown.indexOf('\n') < 0 && shown.indexOf('\r') < 0) {
            lines.add(shown);
        } else {
            shown.lines().forEach(lines::add);
        }
    }
}
