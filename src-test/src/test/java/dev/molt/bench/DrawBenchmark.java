package dev.molt.bench;

import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.reload.LiveProject;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;

/** The time to draw 5,000 translucent 32x32 sprites, beside a bare Java2D loop that makes the same picture. */
public final class DrawBenchmark {
    private static final int SPRITES = 5000;
    private static final int ROUNDS = 200;
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    private final int[] xs = new Random(1).ints(SPRITES, 0, WIDTH - 32).toArray();
    private final int[] ys = new Random(2).ints(SPRITES, 0, HEIGHT - 32).toArray();
    private final BufferedImage sprite = new BufferedImage(32, 32, BufferedImage.TYPE_INT_ARGB);
    private final BufferedImage byMolt = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    private final BufferedImage byLoop = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);

    private DrawBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.setProperty("java.awt.headless", "true");
        DrawBenchmark benchmark = new DrawBenchmark();
        try (Workload workload = new Workload()) {
            benchmark.writeProject(workload);
            try (LiveProject project = workload.open()) {
                benchmark.compare(new Renderer(project.session().world()));
            }
        }
    }

    private void writeProject(Workload workload) throws IOException {
        Graphics2D graphics = sprite.createGraphics();
        graphics.setColor(new Color(255, 160, 60, 200));
        graphics.fillOval(0, 0, 32, 32);
        graphics.dispose();
        ImageIO.write(
                sprite,
                "png",
                Files.createDirectory(workload.folder.resolve("assets"))
                        .resolve("dot.png")
                        .toFile());
        workload.write(
                "scripts/Dot.java",
                "public class Dot extends dev.molt.Component { public void draw(dev.molt.Canvas c) { c.image(\"dot.png\", 0, 0); } }");
        workload.writeScene(
                SPRITES, i -> "{position: [%s, %s], components: [{script: 'Dot'}]}".formatted(xs[i], ys[i]));
    }

    private void compare(Renderer renderer) throws Exception {
        double[][] millis = Timing.inTurns(
                100,
                ROUNDS,
                0,
                () -> Timing.millis(() -> renderer.drawView(byMolt, ViewTransform.ONE_TO_ONE)),
                () -> Timing.millis(this::drawBare));
        double[] molt = millis[0];
        double[] loop = millis[1];
        if (!Arrays.equals(pixels(byMolt), pixels(byLoop))) {
            throw new IllegalStateException("The two pictures differ, so their times cannot be compared.");
        }
        System.out.printf(
                "median, ms: Molt %.2f, bare Java2D %.2f, ratio %.2f%n",
                Timing.median(molt), Timing.median(loop), Timing.median(molt) / Timing.median(loop));
    }

    private void drawBare() {
        Graphics2D graphics = byLoop.createGraphics();
        graphics.setColor(Color.BLACK);
        graphics.fillRect(0, 0, WIDTH, HEIGHT);
        for (int i = 0; i < SPRITES; i++) {
            graphics.drawImage(sprite, xs[i], ys[i], null);
        }
        graphics.dispose();
    }

    private static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
    }
}
