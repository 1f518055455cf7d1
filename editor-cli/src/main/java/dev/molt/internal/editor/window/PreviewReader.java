package dev.molt.internal.editor.window;

import dev.molt.Asset;
import dev.molt.MoltException;
import dev.molt.host.DecodedImage;
import dev.molt.internal.core.audio.Clip;
import dev.molt.internal.core.audio.ClipDecoder;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.sheet.SheetReader;
import dev.molt.internal.core.sheet.SpriteSheet;
import dev.molt.internal.core.tiled.MapCheck;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.kit.TileMap;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Reads an asset with the game's own decoders, and makes its preview. It is slow, so keep it off Swing's thread. */
record PreviewReader(Project project) {
    /** The largest width and height of a thumbnail, in pixels. It is twice what is shown, for dense screens. */
    static final int SIDE = 96;

    /** Only this much of a sound is decoded for its waveform, so that long music does not hold up other previews. */
    private static final int WAVEFORM_SECONDS = 10;

    /**
     * Makes the file's preview, treating it as an asset of the wanted kind. With {@code ANY}, its extension decides the
     * kind. If the file cannot be read, the preview holds the error message.
     */
    AssetPreview read(String name, Asset.Kind wanted) {
        try {
            return switch (wanted == Asset.Kind.ANY ? AssetKinds.of(name) : wanted) {
                case IMAGE -> image(name);
                case SHEET ->
                    !SpriteSheet.isExport(name)
                            ? image(name)
                            : wanted == Asset.Kind.ANY && isOtherJson(name) ? plainFile(name) : sheet(name);
                case SOUND -> sound(name);
                case FONT -> font(name);
                case MAP -> map(name);
                case ANY -> plainFile(name);
            };
        } catch (MoltException located) {
            return AssetPreview.problem(String.valueOf(located.getMessage()));
        } catch (IOException | RuntimeException | OutOfMemoryError problem) {
            String cause = Objects.requireNonNullElse(problem.getMessage(), problem.toString());
            return AssetPreview.problem("assets/" + name + " cannot be used: " + Wording.sentence(cause));
        }
    }

    private AssetPreview image(String name) throws IOException {
        DecodedImage decoded = DecodedImage.of(project.readAsset(name));
        BufferedImage whole = new BufferedImage(decoded.width(), decoded.height(), BufferedImage.TYPE_INT_ARGB);
        whole.getRaster().setDataElements(0, 0, decoded.width(), decoded.height(), decoded.argb());
        return new AssetPreview(shrunk(whole), decoded.width() + " × " + decoded.height(), false);
    }

    /**
     * Whether the JSON file lacks the keys of a sprite sheet. A game may keep its own data in JSON files, and those
     * must not be reported as broken sheets.
     */
    private boolean isOtherJson(String name) {
        String text = new String(project.readAsset(name), StandardCharsets.UTF_8);
        return !text.contains("\"frames\"") || !text.contains("\"meta\"");
    }

    private AssetPreview sheet(String name) {
        SpriteSheet sheet = SheetReader.read(name, project.readAsset(name));
        AssetPreview image = read(sheet.frames().get(0).image(), Asset.Kind.IMAGE);
        String animations = String.join(", ", sheet.animations().keySet());
        return image.isProblem()
                ? image
                : new AssetPreview(
                        image.thumbnail(),
                        Wording.count(sheet.frames().size(), "frame") + (animations.isEmpty() ? "" : ": " + animations),
                        false);
    }

    private AssetPreview sound(String name) throws IOException {
        Clip clip = ClipDecoder.decode(name, project.readAsset(name));
        long shown = Math.min(clip.frames(), (long) (WAVEFORM_SECONDS * clip.rate()));
        float[] peaks = new float[SIDE];
        float[] stereo = new float[8192];
        Clip.Reader reader = clip.open();
        long frame = 0;
        for (int count = reader.read(stereo); count > 0 && frame < shown; count = reader.read(stereo)) {
            for (int i = 0; i < count && frame < shown; i++, frame++) {
                int column = (int) (frame * SIDE / shown);
                peaks[column] = Math.max(peaks[column], Math.max(Math.abs(stereo[2 * i]), Math.abs(stereo[2 * i + 1])));
            }
        }
        Path2D bars = new Path2D.Float();
        for (int x = 0; x < SIDE; x++) {
            float reach = Math.max(1, peaks[x] * SIDE / 2);
            bars.append(new Rectangle2D.Float(x, SIDE / 2f - reach, 1, 2 * reach), false);
        }
        return new AssetPreview(
                filled(bars, Theme.ACCENT), String.format(Locale.ROOT, "%.2f s", clip.frames() / clip.rate()), false);
    }

    private AssetPreview font(String name) throws IOException {
        Font font;
        try {
            font = Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(project.readAsset(name)));
        } catch (FontFormatException problem) {
            throw new IOException("it is not a whole TrueType or OpenType font", problem);
        }
        Shape letters = font.deriveFont((float) SIDE)
                .createGlyphVector(new FontRenderContext(null, true, true), "Aa")
                .getOutline();
        Rectangle2D box = letters.getBounds2D();
        double scale = 0.8 * SIDE / Math.max(1, Math.max(box.getWidth(), box.getHeight()));
        AffineTransform centring = AffineTransform.getTranslateInstance(SIDE / 2.0, SIDE / 2.0);
        centring.scale(scale, scale);
        centring.translate(-box.getCenterX(), -box.getCenterY());
        return new AssetPreview(
                filled(centring.createTransformedShape(letters), Color.WHITE), font.getFontName(), false);
    }

    private AssetPreview map(String name) {
        List<String> errors = MapCheck.errors(project, name);
        if (!errors.isEmpty()) {
            return AssetPreview.problem(errors.get(0));
        }
        try (Session session = ScriptlessSession.open(project, new Log())) {
            LiveWorld world = session.world();
            TileMap map = new TileMap();
            map.map = name;
            world.spawn("map").add(map);
            int width = (int) map.size().x();
            int height = (int) map.size().y();
            // A long level would shrink to a line, so the thumbnail shows a square at its top left.
            float side = Math.max(1, Math.min(width, height));
            world.camera().position().set(side / 2);
            // The camera's position is at the centre of the game's view. Shift the view so that its centre is also the
            // centre of the thumbnail.
            double scale = 2.0 * SIDE / side;
            ViewTransform centred = new ViewTransform(
                    SIDE - scale * world.viewSize().x() / 2,
                    SIDE - scale * world.viewSize().y() / 2,
                    scale);
            BufferedImage picture = new BufferedImage(2 * SIDE, 2 * SIDE, BufferedImage.TYPE_INT_RGB);
            new Renderer(world).drawAll(picture, centred);
            return new AssetPreview(shrunk(picture), width + " × " + height, false);
        }
    }

    private AssetPreview plainFile(String name) throws IOException {
        Path file = project.asset(name);
        return Files.isRegularFile(file)
                ? new AssetPreview(null, String.format(Locale.ROOT, "%,d bytes", Files.size(file)), false)
                : AssetPreview.problem(project.whyUnreadable(name).orElse(""));
    }

    private static BufferedImage filled(Shape shape, Color color) {
        BufferedImage picture = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = picture.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(color);
        pen.fill(shape);
        pen.dispose();
        return picture;
    }

    private static BufferedImage shrunk(BufferedImage whole) {
        int longer = Math.max(whole.getWidth(), whole.getHeight());
        if (longer <= SIDE) {
            return whole;
        }
        int width = Math.max(1, (int) ((long) whole.getWidth() * SIDE / longer));
        int height = Math.max(1, (int) ((long) whole.getHeight() * SIDE / longer));
        BufferedImage small = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = small.createGraphics();
        pen.drawImage(whole.getScaledInstance(width, height, Image.SCALE_AREA_AVERAGING), 0, 0, null);
        pen.dispose();
        return small;
    }
}
