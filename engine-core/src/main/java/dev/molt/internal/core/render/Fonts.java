package dev.molt.internal.core.render;

import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.awt.Font;
import java.awt.FontFormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The default font and the project's own. Each file is read again when it changes. */
final class Fonts {
    private final AssetCache<Typeface> files;
    private final Log log;
    private @Nullable Typeface defaultFont;
    private boolean warnedOfMissingFonts;

    Fonts(Project project, Log log) {
        this.log = log;
        files = new AssetCache<>(
                project,
                log,
                "used as a font",
                "The default font stands in until a TrueType or OpenType font is saved there.",
                Fonts::decode);
    }

    /** Call this before each picture. Each font file is then checked for changes at its next use. */
    void beginPicture() {
        files.expire();
    }

    /**
     * Lays out one line of text. Returns null for an empty line, and on a machine without fonts, such as a bare
     * container.
     *
     * @param asset null for the default font
     */
    @Nullable
    TextLine layOut(String line, @Nullable String asset) {
        try {
            return line.isEmpty() ? null : typeface(asset).layOut(line);
        } catch (LinkageError | InternalError | RuntimeException noFonts) {
            if (!warnedOfMissingFonts) {
                warnedOfMissingFonts = true;
                log.warn("Text cannot be drawn (" + noFonts + "). Install fontconfig and a font, such as DejaVu Sans.");
            }
            return null;
        }
    }

    private Typeface typeface(@Nullable String asset) {
        Typeface own = asset == null ? null : files.get(asset);
        if (own != null) {
            return own;
        } else if (defaultFont == null) {
            defaultFont = new Typeface(new Font(Font.SANS_SERIF, Font.BOLD, 1));
        }
        return defaultFont;
    }

    private static Typeface decode(byte[] content) throws IOException {
        try {
            return new Typeface(Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(content)));
        } catch (FontFormatException problem) {
            throw new IOException("it is not a whole TrueType or OpenType font", problem);
        }
    }
}
