package dev.molt.bench;

import com.sun.management.ThreadMXBean;
import dev.molt.Color;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.LiveProject;
import dev.molt.kit.Sprite;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import javax.imageio.ImageIO;

/**
 * The software back end's time to draw 5,000 animated 32x32 {@link Sprite}s from one sheet, plain and with tints that change in each frame,
 * beside a bare Java2D loop that draws the same parts untinted. Also what their frames allocate.
 */
public final class BlitBenchmark {
    private static final int SPRITES = 5000;
    private static final int SIDE = 32;
    private static final int COLUMNS = 8;
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
    private static final int ROUNDS = 60;

    /** Calls each Sprite's draw itself, so that it can count what they allocate apart from the renderer's own work. */
    private static final String METER = """
            public class Meter extends dev.molt.Component implements java.util.function.LongSupplier {
                long bytes;
                public long getAsLong() { return bytes; }
                public void draw(dev.molt.Canvas canvas) {
                    var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
                    var sprites = world().all(dev.molt.kit.Sprite.class).toArray(new dev.molt.kit.Sprite[0]);
                    long before = threads.getCurrentThreadAllocatedBytes();
                    for (var sprite : sprites) sprite.draw(canvas);
                    bytes = threads.getCurrentThreadAllocatedBytes() - before;
                }
            }""";

    private final int[] xs = new Random(1).ints(SPRITES, 0, WIDTH - SIDE).toArray();
    private final int[] ys = new Random(2).ints(SPRITES, 0, HEIGHT - SIDE).toArray();
    private final Random random = new Random(3);
    private final BufferedImage sheet = new BufferedImage(COLUMNS * SIDE, COLUMNS * SIDE, BufferedImage.TYPE_INT_ARGB);
    private final BufferedImage byMolt = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    private final BufferedImage byLoop = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);

    private BlitBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.setProperty("java.awt.headless", "true");
        for (int alpha : new int[] {200, 255}) {
            System.out.println(alpha < 255 ? "translucent discs" : "solid discs");
            BlitBenchmark benchmark = new BlitBenchmark();
            try (Workload workload = new Workload()) {
                benchmark.writeProject(workload, alpha);
                try (LiveProject project = workload.open()) {
                    project.session().play();
                    Renderer renderer = new Renderer(project.session().world());
                    benchmark.compare(project.session(), renderer);
                    benchmark.countAllocation(project, renderer);
                }
            }
        }
    }

    private void writeProject(Workload workload, int alpha) throws IOException {
        Graphics2D graphics = sheet.createGraphics();
        for (int i = 0; i < COLUMNS * COLUMNS; i++) {
            graphics.setColor(new java.awt.Color(255 - 3 * i, 160, 4 * i, alpha));
            graphics.fillOval(i % COLUMNS * SIDE, i / COLUMNS * SIDE, SIDE, SIDE);
        }
        graphics.dispose();
        ImageIO.write(
                sheet,
                "png",
                Files.createDirectory(workload.folder.resolve("assets"))
                        .resolve("sheet.png")
                        .toFile());
        workload.write("scripts/Meter.java", METER);
        workload.writeScene(SPRITES, i -> """
                {position: [%d, %d], components: [{script: 'Sprite', properties: {sheet: 'sheet.png', origin: [0, 0],
                 frameWidth: %d, frameHeight: %<d, animation: 'run', animations: {run: {first: %d, count: %d}}}}]}
                """.formatted(xs[i], ys[i], SIDE, i % COLUMNS * COLUMNS, COLUMNS));
    }

    private void compare(Session session, Renderer renderer) throws Exception {
        List<Sprite> sprites = session.world().all(Sprite.class);
        Timing.Work draw = () -> renderer.drawView(byMolt, ViewTransform.ONE_TO_ONE);
        double[][] millis = Timing.inTurns(
                30,
                ROUNDS,
                0,
                () -> {
                    session.step(1);
                    sprites.forEach(sprite -> sprite.tint = new Color(random.nextFloat(), random.nextFloat(), 1));
                    return Timing.millis(draw);
                },
                () -> {
                    sprites.forEach(sprite -> sprite.tint = Color.RED.withAlpha(random.nextFloat()));
                    return Timing.millis(draw);
                },
                () -> {
                    sprites.forEach(sprite -> sprite.tint = Color.WHITE);
                    return Timing.millis(draw);
                },
                () -> {
                    int[] frames = sprites.stream().mapToInt(Sprite::frame).toArray();
                    return Timing.millis(() -> drawBare(frames));
                });
        if (!Arrays.equals(pixels(byMolt), pixels(byLoop))) {
            throw new IllegalStateException("The two pictures differ, so their times cannot be compared.");
        }
        if (sprites.stream().allMatch(sprite -> sprite.frame() == 0)) {
            throw new IllegalStateException("The sprites' animations did not load.");
        }
        List<String> rows = List.of("tinted, ms", "fading, ms", "untinted, ms");
        for (int i = 0; i < rows.size(); i++) {
            Table.row(rows.get(i), Timing.median(millis[i]), "bare Java2D, untinted", Timing.median(millis[3]));
        }
    }

    private void countAllocation(LiveProject project, Renderer renderer) throws Exception {
        Sprite[] sprites = project.session().world().all(Sprite.class).toArray(Sprite[]::new);
        Timing.Work draw = () -> renderer.drawView(byMolt, ViewTransform.ONE_TO_ONE);
        long updates = allocatedBy(() -> {
            for (Sprite sprite : sprites) {
                sprite.lateUpdate(1 / 60f);
            }
        });
        long picture = allocatedBy(draw);
        LongSupplier meter = (LongSupplier) Workload.spawn(project, "Meter");
        draw.run();
        draw.run();
        System.out.printf(
                "  bytes a frame: the sprites' updates %,d, their drawing %,d, the whole picture %,d%n",
                updates, meter.getAsLong(), picture);
    }

    private static long allocatedBy(Timing.Work work) throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private void drawBare(int[] frames) {
        Graphics2D graphics = byLoop.createGraphics();
        graphics.setColor(java.awt.Color.BLACK);
        graphics.fillRect(0, 0, WIDTH, HEIGHT);
        for (int i = 0; i < SPRITES; i++) {
            int left = frames[i] % COLUMNS * SIDE;
            int top = frames[i] / COLUMNS * SIDE;
            graphics.drawImage(
                    sheet, xs[i], ys[i], xs[i] + SIDE, ys[i] + SIDE, left, top, left + SIDE, top + SIDE, null);
        }
        graphics.dispose();
    }

    private static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
    }
}
