package dev.molt.engine;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.engine.DrawingTest.Sketch;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/** A game with a small view, its assets, and its pictures as arrays of pixels. */
final class Easel {
    static final int SIDE = 64;

    final TestGame game;
    final Renderer renderer;
    final Actor actor;
    final BufferedImage picture = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    ViewTransform view = ViewTransform.ONE_TO_ONE;

    private final Path assets;
    private final Sketch sketch;
    private int saves;

    Easel(Path folder) throws IOException {
        assets = Files.createDirectory(folder.resolve("assets"));
        game = new TestGame(folder, DrawingTest.class);
        setPixelArt(true);
        game.world.camera().position().set(SIDE / 2f);
        renderer = new Renderer(game.world);
        actor = game.world.spawn("sketch");
        sketch = actor.add(Sketch.class);
    }

    void setPixelArt(boolean pixelArt) {
        game.world.setSettings(new Settings(
                "main",
                60,
                0,
                "",
                SIDE,
                SIDE,
                Settings.DEFAULT.window(),
                0,
                "",
                pixelArt,
                Settings.DEFAULT.timeLimit(),
                false,
                Settings.DEFAULT.input()));
    }

    /** Each save gets a time of its own, however coarse the file system's clock is. */
    void save(String name, byte[] content) throws IOException {
        Files.setLastModifiedTime(Files.write(assets.resolve(name), content), FileTime.fromMillis(++saves * 2000L));
    }

    BufferedImage save(String name, int width, int... argb) throws IOException {
        BufferedImage image = new BufferedImage(width, argb.length / width, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, image.getHeight(), argb, 0, width);
        save(name, encode(image, "png"));
        return image;
    }

    static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    int[] draw(Consumer<Canvas> drawing) {
        sketch.drawing = drawing;
        renderer.drawView(picture, view);
        if (!game.logged(Log.Level.ERROR).isEmpty()) {
            throw new AssertionError(game.logged(Log.Level.ERROR));
        }
        return pixels(picture);
    }

    /** The first pixels of the top row, in a new picture. */
    int[] topRow(int count, Consumer<Canvas> drawing) {
        return Arrays.copyOf(draw(drawing), count);
    }

    static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, SIDE, SIDE, null, 0, SIDE);
    }

    List<String> warnings() {
        return game.logged(Log.Level.WARNING);
    }
}
