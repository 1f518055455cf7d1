package dev.molt.bench;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.GraphicsEnvironment;
import java.awt.Point;
import java.awt.Robot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** From a launch to the first picture on the screen, in the GPU window beside the software one. It needs a display. */
public final class WindowBenchmark {
    private static final int ROUNDS = 7;

    private final Robot robot = new Robot();
    private final Point centre =
            GraphicsEnvironment.getLocalGraphicsEnvironment().getCenterPoint();

    private WindowBenchmark() throws AWTException {}

    public static void main(String[] arguments) throws Exception {
        if (GraphicsEnvironment.isHeadless()) {
            System.out.println("skipped, as there is no display; try xvfb-run");
            return;
        }
        Path scratch = Files.createTempDirectory("molt-bench");
        try {
            Path game = writeGame(scratch.resolve("game"));
            Processes.output(Processes.molt(game, "build"));
            WindowBenchmark benchmark = new WindowBenchmark();
            benchmark.compare("molt run, cached", Processes.molt(game, "run"));
            String jar = game.resolve("build/game.jar").toString();
            benchmark.compare("the built jar", new ProcessBuilder(Processes.tool("java"), "-jar", jar));
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    private static Path writeGame(Path game) throws IOException {
        Files.writeString(Files.createDirectories(game.resolve("scripts")).resolve("Wall.java"), """
                public class Wall extends dev.molt.Component {
                    @Override public void draw(dev.molt.Canvas canvas) { canvas.rect(0, 0, 1280, 720, dev.molt.Color.RED); }
                }""");
        Files.writeString(
                Files.createDirectories(game.resolve("scenes")).resolve("main.json"),
                "{\"actors\": [{\"name\": \"wall\", \"components\": [{\"script\": \"Wall\"}]}]}");
        return game;
    }

    private void compare(String what, ProcessBuilder gpu) throws Exception {
        ProcessBuilder software = new ProcessBuilder(gpu.command().toArray(String[]::new));
        software.environment().putAll(gpu.environment());
        software.command().add("--software");
        double[][] millis = Timing.inTurns(1, ROUNDS, 200, () -> launch(gpu), () -> launch(software));
        Table.row(what, Timing.median(millis[0]), "the software window", Timing.median(millis[1]));
    }

    private double launch(ProcessBuilder program) throws Exception {
        long began = System.nanoTime();
        Process game = program.redirectErrorStream(true).start();
        try {
            while (!robot.getPixelColor(centre.x, centre.y).equals(Color.RED)) {
                if (game.waitFor(10, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException(program.command() + " ended before its first picture");
                }
            }
            return (System.nanoTime() - began) / 1e6;
        } finally {
            game.destroy();
            game.waitFor();
        }
    }
}
