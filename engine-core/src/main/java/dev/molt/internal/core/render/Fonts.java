package dev.molt.internal.core.render;

import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The default font and the project's own. Each file is read again when it changes. */
final class Fonts {
    private static final Font DEFAULT = new Font(Font.SANS_SERIF, Font.BOLD, 1);

    private final AssetCache<Font> files;
    private final Log log;
    private boolean toldOfMissingFonts;

    Fonts(Project project, Log log) {
        this.log = log;
        files = new AssetCache<>(
                project,
                log,
                "used as a font",
                "The default font stands in until a TrueType or OpenType font is saved there.",
                Fonts::decode);
    }

    /** Makes the next use of each file check whether it has changed. */
    void beginPicture() {
        files.expire();
    }

    /**
     * Draws or measures text with a font of that size, and returns the width that {@code work} gives. A machine without
     * fonts, such as a bare container, draws none and measures zero.
     *
     * @param asset null for the default font
     */
    float with(@Nullable String asset, float size, ToDoubleFunction<Font> work) {
        try {
            Font own = asset == null ? null : files.get(asset);
            return (float) work.applyAsDouble((own == null ? DEFAULT : own).deriveFont(size));
        } catch (LinkageError | InternalError | RuntimeException noFonts) {
            if (!toldOfMissingFonts) {
                toldOfMissingFonts = true;
                log.warn("Text cannot be drawn (" + noFonts + "). Install fontconfig and a font, such as DejaVu Sans.");
            }
            return 0;
        }
    }

    static float width(String text, Font font, FontRenderContext context) {
        char[] letters = text.toCharArray();
        // For simple text, getStringBounds caches by the font's name, which two versions of a file share.
        Rectangle2D bounds = Font.textRequiresLayout(letters, 0, letters.length)
                ? font.getStringBounds(text, context)
                : font.createGlyphVector(context, letters).getLogicalBounds();
        return (float) bounds.getWidth();
    }

    private static Font decode(byte[] content) throws IOException {
        try {
            return Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(content));
        } catch (FontFormatException problem) {
            throw new IOException("it is not a whole TrueType or OpenType font", problem);
        }
    }
}
