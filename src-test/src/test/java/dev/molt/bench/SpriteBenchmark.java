package dev.molt.bench;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/**
 * 20,000 moving, tinted sprites from one sheet on the GPU back end, beside libGDX's {@code SpriteBatch} on the same
 * OpenGL. Each runs in a JVM of its own, as they need different versions of LWJGL. Without a display, it starts Xvfb.
 */
public final class SpriteBenchmark {
    private static final int ROUNDS = 3;

    /** A subject prints these, for one frame, on its last line. */
    private static final List<String> FIGURES =
            List.of("moving, ms", "drawing, ms", "submitting, ms", "draw calls", "bytes allocated");

    private SpriteBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Process xvfb = System.getenv("DISPLAY") != null
                ? null
                : new ProcessBuilder(
                                "Xvfb",
                                "-displayfd",
                                "1",
                                "-nolisten",
                                "tcp",
                                "-noreset",
                                "-screen",
                                "0",
                                "2560x1440x24")
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
        try (Workload workload = new Workload()) {
            String display = xvfb == null
                    ? System.getenv("DISPLAY")
                    : ":" + xvfb.inputReader().readLine();
            String sheet = writeSheet(workload.folder).toString();
            String peer = workload.write("GdxSprites.java", Workload.template("GdxSprites"))
                    .toString();
            String libraries =
                    Path.of(System.getProperty("molt.root"), "projects/libgdx/target/lib") + File.separator + "*";
            for (String[] size : new String[][] {{"960", "540"}, {"2560", "1440"}}) {
                List<double[]> molt = new ArrayList<>();
                List<double[]> gdx = new ArrayList<>();
                for (int round = 0; round < ROUNDS; round++) {
                    molt.add(run(Processes.jvm(SdlSprites.class, sheet, size[0], size[1]), display));
                    gdx.add(run(
                            new ProcessBuilder(
                                    Processes.tool("java"),
                                    "-XX:+UseG1GC",
                                    "-cp",
                                    libraries,
                                    peer,
                                    sheet,
                                    size[0],
                                    size[1]),
                            display));
                }
                System.out.println(size[0] + "x" + size[1] + ", processor time of one frame");
                print(medians(molt), medians(gdx));
            }
        } finally {
            if (xvfb != null) {
                xvfb.destroy();
            }
        }
    }

    private static void print(double[] molt, double[] gdx) {
        Table.row("game thread, ms", molt[0] + molt[1], "libGDX's thread", gdx[0] + gdx[1] + gdx[2]);
        Table.row("", molt[0] + molt[1], "the same without OpenGL", gdx[0] + gdx[1]);
        for (int i = 0; i < FIGURES.size(); i++) {
            System.out.printf("  %-22s %8.2f  %-26s %8.2f%n", FIGURES.get(i), molt[i], "libGDX", gdx[i]);
        }
    }

    private static double[] run(ProcessBuilder subject, String display) throws IOException, InterruptedException {
        subject.environment().put("DISPLAY", display);
        List<String> lines = Processes.output(subject).lines().toList();
        return Arrays.stream(lines.get(lines.size() - 1).split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static double[] medians(List<double[]> runs) {
        double[] medians = new double[FIGURES.size()];
        Arrays.setAll(
                medians,
                i -> Timing.median(runs.stream().mapToDouble(run -> run[i]).toArray()));
        return medians;
    }

    /** Eight by eight discs of 16 pixels. */
    private static Path writeSheet(Path folder) throws IOException {
        BufferedImage sheet = new BufferedImage(128, 128, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = sheet.createGraphics();
        for (int i = 0; i < 64; i++) {
            graphics.setColor(new java.awt.Color(255 - 3 * i, 160, 4 * i));
            graphics.fillOval(i % 8 * 16, i / 8 * 16, 16, 16);
        }
        graphics.dispose();
        Path file = Files.createTempFile(folder, "sheet", ".png");
        ImageIO.write(sheet, "png", file.toFile());
        return file;
    }
}
