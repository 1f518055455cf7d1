package dev.molt.bench;

import dev.molt.internal.compile.BuildType;
import dev.molt.internal.draw.Lens;
import dev.molt.internal.draw.Renderer;
import dev.molt.internal.guard.Watchdog;
import dev.molt.internal.project.Project;
import dev.molt.internal.project.Settings;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.report.Log;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.apache.commons.io.file.PathUtils;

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

    public static void main(String[] arguments) throws IOException {
        System.setProperty("java.awt.headless", "true");
        Path folder = Files.createTempDirectory("molt-bench");
        try {
            new DrawBenchmark().run(folder);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private void run(Path folder) throws IOException {
        writeProject(folder);
        LiveProject project = new LiveProject(
                Project.at(folder),
                Settings.DEFAULT,
                new LiveProject.Options(BuildType.DEBUG, false, Watchdog.DEFAULT_LIMIT),
                new Log());
        try {
            project.session().open("main");
            compare(new Renderer(project.session().world()));
        } finally {
            project.close();
        }
    }

    private void writeProject(Path folder) throws IOException {
        Graphics2D graphics = sprite.createGraphics();
        graphics.setColor(new Color(255, 160, 60, 200));
        graphics.fillOval(0, 0, 32, 32);
        graphics.dispose();
        ImageIO.write(
                sprite,
                "png",
                Files.createDirectory(folder.resolve("assets"))
                        .resolve("dot.png")
                        .toFile());
        Files.writeString(
                Files.createDirectory(folder.resolve("scripts")).resolve("Dot.java"),
                "public class Dot extends dev.molt.Component { public void draw(dev.molt.Canvas c) { c.image(\"dot.png\", 0, 0); } }");
        String[] actors = new String[SPRITES];
        Arrays.setAll(actors, i -> "{position: [%s, %s], components: [{script: 'Dot'}]}".formatted(xs[i], ys[i]));
        Files.writeString(
                Files.createDirectory(folder.resolve("scenes")).resolve("main.json"),
                "{actors: [" + String.join(",", actors) + "]}");
    }

    private void compare(Renderer renderer) {
        double[] molt = new double[ROUNDS];
        double[] loop = new double[ROUNDS];
        // The first rounds only warm the JIT, and the two take turns so that noise hits both.
        for (int round = -100; round < ROUNDS; round++) {
            molt[Math.max(round, 0)] = millis(() -> renderer.drawView(byMolt, Lens.ONE_TO_ONE));
            loop[Math.max(round, 0)] = millis(this::drawBare);
        }
        if (!Arrays.equals(pixels(byMolt), pixels(byLoop))) {
            throw new IllegalStateException("The two pictures differ, so their times cannot be compared.");
        }
        System.out.printf(
                "median, ms: Molt %.2f, bare Java2D %.2f, ratio %.2f%n",
                median(molt), median(loop), median(molt) / median(loop));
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

    private static double millis(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e6;
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
