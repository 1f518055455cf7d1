package dev.molt.internal.core.render;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One version of a font, which lays out lines with its kerning. Drawing and measuring scale the same layout, so they
 * agree at every size and zoom.
 */
final class Typeface {
    /** The size of every layout. Java2D rounds advances to 1/64 pixel, which at this size is too little to see. */
    static final float LAYOUT_SIZE = 128;

    private static final int MAX_CACHED_LINES = 4096;

    private final FontRenderContext unhinted = new FontRenderContext(null, true, true);
    private final Font font;

    /** An LRU cache of laid-out lines, because laying a line out takes longer than drawing it. */
    private final Map<String, TextLine> layouts = new LinkedHashMap<>(16, 0.75f, true);

    Typeface(Font font) {
        this.font = font.deriveFont(
                Map.of(TextAttribute.SIZE, LAYOUT_SIZE, TextAttribute.KERNING, TextAttribute.KERNING_ON));
    }

    /** Returns the layout of a line of text, from the cache if possible. The line must not be empty. */
    TextLine layOut(String line) {
        TextLine layout = layouts.get(line);
        if (layout == null) {
            layout = new TextLine(new TextLayout(line, font, unhinted));
            layouts.put(line, layout);
        }
        if (layouts.size() > MAX_CACHED_LINES) {
            layouts.remove(layouts.keySet().iterator().next());
        }
        return layout;
    }
}
