package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.gpu.FrameRecorder;
import dev.molt.internal.core.gpu.FrameSubmitter;
import dev.molt.internal.core.gpu.RecordedFrame;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.kit.Sprite;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GPU back end beside the software one, on OpenGL. {@code -Dpictures=DIR} keeps the pictures that are compared. */
@EnabledOnOs(OS.LINUX)
class GpuDrawingIT {
    private static final int WIDTH = 1200;
    private static final int HEIGHT = 720;

    /** The tolerance that docs/drawing.md states: few pixels differ by more than this in a channel, of 255. */
    private static final int SLIGHT = 32;

    private static final double FEW = 0.001;

    private static OffscreenGpu gpu;

    @TempDir
    Path folder;

    private final RecordedFrame frame = new RecordedFrame();
    private FrameSubmitter submitter = new FrameSubmitter(gpu.renderer);
    private LiveProject project;
    private LiveWorld world;
    private FrameRecorder recorder;
    private Renderer software;
    private ViewTransform view = ViewTransform.ONE_TO_ONE;
    private int saves;

    @BeforeAll
    static void openGpu() {
        gpu = new OffscreenGpu(WIDTH, HEIGHT);
    }

    @AfterAll
    static void closeGpu() {
        gpu.close();
    }

    @AfterEach
    void close() {
        submitter.close();
        project.close();
    }

    @ParameterizedTest
    @CsvSource({"arena, main fight", "breakout, main", "demo, main", "platformer, main meadow ruins"})
    void aSampleLooksAsInSoftware(String sample, String scenes) throws IOException {
        PathUtils.copyDirectory(Path.of(System.getProperty("molt.root"), "projects", sample), folder);
        open();
        project.session().play();
        for (String scene : scenes.split(" ")) {
            world.loadScene(scene);
            project.session().step(45);
            view = ViewTransform.ONE_TO_ONE;
            assertAlike(sample + "-" + scene);
            view = ViewTransform.fitting(world.viewSize(), WIDTH - 13, HEIGHT);
            assertAlike(sample + "-" + scene + "-fitted");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "true, 1.23", "false, 1", "false, 1.23"})
    void everyFeatureOfTheCanvasLooksAsInSoftware(boolean pixelArt, double scale) throws IOException {
        openSketch(pixelArt);
        view = new ViewTransform(7, 5, scale);
        sketch(CanvasFeatures::draw);

        assertAlike("features-" + pixelArt + "-" + scale);
        assertThat(world.faults().describeSuspended()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 4096", "false, 4096", "true, 12", "false, 12"})
    void tilesShowNoSeamAndNoNeighbouringCellAtAnyZoomOrAngle(boolean pixelArt, int textureLimit) throws IOException {
        openSketch(pixelArt);
        submitter = new FrameSubmitter(gpu.renderer, textureLimit);
        save("cells.png", 48, 48, (x, y) -> x / 16 == 1 && y / 16 == 1 ? 0x8000FF00 : 0xFFFF0000);
        Actor actor = sketch(canvas -> {
            canvas.clip(-1000, -1000, 2000, 2000);
            for (int i = 0; i < 900; i++) {
                int flip = i % 7 == 0 && textureLimit > 48 ? 1 : 0;
                canvas.image(
                        "cells.png", 16, 16, 16, 16, (i % 30 - 15 + flip) * 16, (i / 30 - 15) * 16, 16 - 32 * flip, 16);
            }
        });
        Random random = new Random(1);
        float[] scales = {1, 2, 1.5f, 0.75f, 3.37f, 1, 2.5f, 0.83f};
        for (int i = 0; i < scales.length; i++) {
            actor.position().set(100 + (i < 3 ? 0.5f : random.nextFloat()), 100.5f);
            actor.scale().set(scales[i]);
            actor.setRotation(i < 5 ? 0 : i == 5 ? (float) Math.PI / 2 : random.nextFloat());

            assertThat(Arrays.stream(onGpu().getRGB(0, 0, 200, 200, null, 0, 200))
                            .distinct())
                    .as("case %d", i)
                    .containsExactly(0xFF008000);
        }
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void anImageOverTheTextureLimitIsDrawnWhole(boolean pixelArt) throws IOException {
        openSketch(pixelArt);
        submitter = new FrameSubmitter(gpu.renderer, 64);
        save("large.png", 200, 150, (x, y) -> 0xFF000000 | (x * 37 % 256) << 16 | (y * 53 % 256) << 8 | (x + y) % 256);
        sketch(canvas -> {
            canvas.image("large.png", 3, 3);
            canvas.image("large.png", 20, 30, 150, 100, 660, 10, -450, 230);
            canvas.rotated(0.3f, 400, 400).image("large.png", 300, 300);
        });

        assertAlike("large-" + pixelArt);
    }

    @Test
    void hugeEmptyAndBrokenDrawingsLookAsInSoftware() throws IOException {
        openSketch(true);
        sketch(canvas -> {
            canvas.rect(-1e9f, -1e9f, 2e9f, 2e9f, Color.BLUE);
            canvas.image("sheet.png", 0, 16, 16, 16, -1e6f, 500, 2e6f, 1e5f);
            canvas.line(-1e5f, -1e5f, 1e5f, 1e5f, 4, Color.YELLOW);
            canvas.circle(400, 3400, 3000, Color.GREEN);
            canvas.text("W", 700, 2500, 3000, Color.WHITE);
            canvas.text(" ", 5, 5, 20, Color.WHITE);
            canvas.text("none", 5, 50, 0, Color.WHITE);
            canvas.text("none", Float.NaN, 50, 20, Color.WHITE);
            canvas.circle(Float.NaN, 5, 5, Color.RED);
            canvas.polygon(new float[] {10, 10, 50, 50, 90, 90}, Color.RED);
            canvas.polygon(new float[] {100, 10, 150, 10, 150, 10, 200, 10, 200, 60, 100, 10}, Color.RED);
            canvas.polygon(new float[] {-90, 200, 1300, 330, 1300, 200, -90, 330}, Color.RED);
            canvas.line(300, 30, 300, 30, 20, Color.RED);
            canvas.rectOutline(400, 30, 50, 30, 40, Color.RED);
            canvas.scale(0, 1);
            canvas.image("sheet.png", 0, 0);
            canvas.circle(0, 5, 5, Color.RED);
        });

        assertAlike("extremes");
    }

    @Test
    void aSavedImageShowsAtOnceAndOldTexturesAreFreed() throws IOException {
        openSketch(true);
        sketch(canvas -> {
            canvas.text("version " + saves, 50, 50, 20, Color.WHITE);
            canvas.setFlash(Color.BLACK.withAlpha(0.001f));
            canvas.colorKey(Color.RED).image("live.png", 0, 0);
        });
        for (int version = 1; version <= 8; version++) {
            int color = 0xFF000000 + 20 * version;
            save("live.png", 4, 4, (x, y) -> color);

            assertThat(onGpu().getRGB(1, 1)).isEqualTo(color);
        }
        IntStream.range(0, 2).forEach(unused -> onGpu());
        assertThat(submitter.textureCount())
                .as("the line, the image and its silhouette")
                .isEqualTo(3);
    }

    @Test
    void aFrameOutlivesTheDeviceAndTakesAnOverlay() throws IOException {
        openSketch(true);
        sketch(CanvasFeatures::draw);
        int[] before = pixels(onGpu());

        submitter.dropTextures();
        submitter.submit(frame);
        assertThat(Arrays.mismatch(pixels(gpu.read(WIDTH, HEIGHT)), before)).isEqualTo(-1);

        submitter.close();
        gpu.close();
        gpu = new OffscreenGpu(WIDTH, HEIGHT);
        submitter = new FrameSubmitter(gpu.renderer);
        submitter.submit(frame);
        BufferedImage banner = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
        banner.setRGB(1, 0, 0xFF123456);
        submitter.overlay(banner, WIDTH - 2, 3);
        before[4 * WIDTH - 1] = 0xFF123456;
        assertThat(Arrays.mismatch(pixels(gpu.read(WIDTH, HEIGHT)), before)).isEqualTo(-1);
    }

    @Test
    void sdlsSoftwareRendererShowsTheSoftwarePictureItself() throws IOException {
        openSketch(true);
        sketch(CanvasFeatures::draw);
        BufferedImage expected = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        software.drawView(expected, view);

        try (OffscreenGpu none = new OffscreenGpu(WIDTH, HEIGHT, "software");
                FrameSubmitter copier = new FrameSubmitter(none.renderer)) {
            for (int i = 0; i < 5; i++) {
                recorder.record(frame, WIDTH, HEIGHT, view);
                copier.submit(frame);
            }

            assertThat(Arrays.mismatch(pixels(none.read(WIDTH, HEIGHT)), pixels(expected)))
                    .isEqualTo(-1);
            assertThat(copier.textureCount()).isLessThanOrEqualTo(2);
        }
    }

    @Test
    void aSteadyFrameOfSpritesParticlesAndTextAllocatesNothingAndTakesFewDrawCalls() throws IOException {
        openSketch(true);
        Actor parent = world.spawn("parent");
        for (int i = 0; i < 20_000; i++) {
            Actor actor = world.spawn("sprite");
            actor.setLayer(i % 3);
            actor.setParent(i % 100 == 0 ? parent : null);
            actor.position().set(i % 900, i % 500);
            Sprite sprite = actor.add(new Sprite());
            sprite.sheet = "sheet.png";
            sprite.frameWidth = 2;
            sprite.frameHeight = 2;
            sprite.tint = new Color(i / 20_000f, 1, 1);
            sprite.additive = i % 5 == 0;
        }
        sketch(canvas -> {
                    for (int i = 0; i < 5000; i++) {
                        canvas.setTint(i / 5000f, 0.5f, 1, 0.5f);
                        canvas.circle(i % 900, i % 500, 1 + i % 3, Color.WHITE);
                    }
                    canvas.screen().text("Score", 20, 20, 16, Color.WHITE, Canvas.Align.CENTER);
                })
                .setLayer(9);
        onGpu();
        onGpu();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // The JVM itself allocates now and then, as when it links a call, so the best of a few frames counts.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 5; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            recorder.record(frame, WIDTH, HEIGHT, view);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
        assertThat(frame.drawCalls()).isBetween(3, 6);
        assertThat(world.context().drawTimes().drawCalls()).isEqualTo(frame.drawCalls());
    }

    private void open() {
        Project files = Project.at(folder);
        Log log = new Log();
        project = LiveProject.open(
                files,
                new SettingsFile(files, settings -> settings, log),
                new LiveProject.Options(BuildType.DEBUG, false, null, false, null),
                log);
        project.session().openFirstScene();
        world = project.session().world();
        recorder = new FrameRecorder(world);
        software = new Renderer(world);
    }

    private void openSketch(boolean pixelArt) throws IOException {
        Files.writeString(folder.resolve("molt.json"), "{\"pixelArt\": " + pixelArt + "}");
        Files.writeString(Files.createDirectory(folder.resolve("scenes")).resolve("main.json"), "{\"actors\": []}");
        Files.writeString(Files.createDirectory(folder.resolve("scripts")).resolve("Sketch.java"), """
                import dev.molt.*;
                import java.util.function.Consumer;
                public class Sketch extends Component implements Consumer<Consumer<Canvas>> {
                    private Consumer<Canvas> drawing;
                    public void accept(Consumer<Canvas> chosen) { drawing = chosen; }
                    public void draw(Canvas canvas) { drawing.accept(canvas); }
                }""");
        Files.createDirectory(folder.resolve("assets"));
        save("sheet.png", 32, 32, CanvasFeatures::sheetPixel);
        open();
    }

    @SuppressWarnings("unchecked")
    private Actor sketch(Consumer<Canvas> drawing) {
        Component sketch = project.scripts().find("Sketch").create();
        ((Consumer<Consumer<Canvas>>) sketch).accept(drawing);
        return world.spawn("sketch").add(sketch).actor();
    }

    /** Each save gets a time of its own, however coarse the file system's clock is. */
    private void save(String name, int width, int height, IntBinaryOperator argb) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < width * height; i++) {
            image.setRGB(i % width, i / width, argb.applyAsInt(i % width, i / width));
        }
        Path file = folder.resolve("assets").resolve(name);
        ImageIO.write(image, "png", file.toFile());
        Files.setLastModifiedTime(file, FileTime.fromMillis(++saves * 2000L));
    }

    private BufferedImage onGpu() {
        recorder.record(frame, WIDTH, HEIGHT, view);
        submitter.submit(frame);
        return gpu.read(WIDTH, HEIGHT);
    }

    private void assertAlike(String name) throws IOException {
        BufferedImage expected = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        software.drawView(expected, view);
        BufferedImage actual = onGpu();
        int[] ours = pixels(actual);
        int[] theirs = pixels(expected);
        int[] differences = new int[ours.length];
        Arrays.setAll(differences, i -> difference(ours[i], theirs[i]));
        long differing =
                Arrays.stream(differences).filter(each -> each > SLIGHT).count();
        if (System.getProperty("pictures") != null) {
            Path kept = Files.createDirectories(Path.of(System.getProperty("pictures")));
            ImageIO.write(expected, "png", kept.resolve(name + "-software.png").toFile());
            ImageIO.write(actual, "png", kept.resolve(name + "-gpu.png").toFile());
        }
        assertThat(Arrays.stream(theirs).distinct().limit(5))
                .as("colours in " + name)
                .hasSize(5);
        assertThat((double) differing / ours.length).as(name).isLessThan(FEW);
        assertThat(Arrays.stream(differences).average().orElseThrow()).as(name).isLessThan(1);
    }

    private static int difference(int one, int other) {
        int most = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            most = Math.max(most, Math.abs((one >> shift & 255) - (other >> shift & 255)));
        }
        return most;
    }

    private static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
    }
}
