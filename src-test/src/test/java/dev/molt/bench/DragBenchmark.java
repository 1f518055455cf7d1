package dev.molt.bench;

import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.tools.cli.Main;
import java.awt.AWTException;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * Drags one actor in the real editor, on an X server of its own. A step lasts from the move of the mouse until the screen
 * shows the actor in its new place. Steps follow each other without a rest, so the mean holds whatever else the editor
 * does meanwhile: the tree, the inspector and the autosave.
 */
public final class DragBenchmark {
    private static final int[] OTHERS = {100, 10_000};
    private static final int ROUNDS = 3;
    private static final long DRAG_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final int STRIDE = 60;

    private final Robot robot = new Robot();
    private final Path project;

    private DragBenchmark(Path project) throws AWTException {
        this.project = project;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            try {
                new DragBenchmark(Path.of(arguments[0])).measure();
            } catch (Exception failure) {
                failure.printStackTrace();
                System.exit(1);
            }
            System.exit(0);
        }
        Process server = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (Workload workload = Workload.ofGuards(0)) {
            writeProject(workload);
            ProcessBuilder editor = Processes.jvm(DragBenchmark.class, workload.folder.toString());
            editor.environment().put("DISPLAY", ":" + server.inputReader().readLine());
            Processes.output(editor)
                    .lines()
                    .dropWhile(line -> !line.startsWith("ms "))
                    .limit(4)
                    .forEach(System.out::println);
        } finally {
            server.destroy();
        }
    }

    /** Every actor is in view. Half of the others are drawn before the dragged one, and half after it. */
    private static void writeProject(Workload workload) throws IOException {
        workload.write("molt.json", "{\"window\": {\"width\": 800, \"height\": 600}}");
        workload.write("scripts/Tile.java", """
                import dev.molt.*;
                public class Tile extends Component {
                    public float size = 4;
                    @Override public void draw(Canvas c) { c.rect(-size / 2, -size / 2, size, size, size > 4 ? Color.RED : Color.BLUE); }
                }
                """);
        String actor =
                "{\"name\": \"%s\", \"position\": [%d, %d], \"components\": [{\"script\": \"Tile\", \"properties\": {\"size\": %d}}]}";
        for (int others : OTHERS) {
            List<String> actors = new ArrayList<>();
            for (int i = 0; i < others; i++) {
                actors.add(actor.formatted("tile" + i, 4 + i % 100 * 8, i / 100 * 5 + (i < 5000 ? 5 : 100), 4));
            }
            actors.add(others / 2, actor.formatted("held", 400, 300, 40));
            workload.write("scenes/among" + others + ".json", "{\"actors\": [" + String.join(",", actors) + "]}");
        }
    }

    private void measure() throws Exception {
        new Thread(() -> Main.main(new String[] {"edit", project.toString()})).start();
        Component viewport = Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> Stream.of(Frame.getFrames())
                                .flatMap(DragBenchmark::viewportsIn)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        List<List<Double>> steps = List.of(new ArrayList<>(), new ArrayList<>());
        double[][] firstSteps = new double[OTHERS.length][ROUNDS];
        for (int round = -1; round < ROUNDS; round++) {
            for (int i = 0; i < OTHERS.length; i++) {
                ControlClient.send(ControlAddress.of(project), List.of("load among" + OTHERS[i]), false);
                Thread.sleep(1000);
                Point corner = viewport.getLocationOnScreen();
                List<Double> millis = drag(corner.x + viewport.getWidth() / 2, corner.y + viewport.getHeight() / 2);
                if (round >= 0) {
                    firstSteps[i][round] = millis.get(0);
                    steps.get(i).addAll(millis);
                }
            }
        }
        double[][] all = steps.stream()
                .map(each -> each.stream().mapToDouble(ms -> ms).toArray())
                .toArray(double[][]::new);
        System.out.printf("%-22s %,10d %,10d %7s%n", "ms for a step, among", OTHERS[0], OTHERS[1], "ratio");
        print("median", all, Timing::median);
        print("mean", all, millis -> Arrays.stream(millis).average().orElseThrow());
        print("a drag's first step", firstSteps, Timing::median);
    }

    private List<Double> drag(int x, int y) throws Exception {
        awaitActorAt(x, y);
        robot.mouseMove(x, y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        List<Double> millis = new ArrayList<>();
        long began = System.nanoTime();
        while (System.nanoTime() - began < DRAG_NANOS) {
            int to = x + (millis.size() % 2 == 0 ? STRIDE : -STRIDE);
            millis.add(Timing.millis(() -> {
                robot.mouseMove(to, y);
                awaitActorAt(to, y);
            }));
        }
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        return millis;
    }

    private void awaitActorAt(int x, int y) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        while (!robot.getPixelColor(x, y).equals(Color.RED)) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("The actor did not follow the mouse.");
            }
            LockSupport.parkNanos(100_000);
        }
    }

    private static void print(String what, double[][] millis, ToDoubleFunction<double[]> statistic) {
        double small = statistic.applyAsDouble(millis[0]);
        double large = statistic.applyAsDouble(millis[1]);
        System.out.printf("%-22s %10.2f %10.2f %7.2f%n", what, small, large, large / small);
    }

    private static Stream<Component> viewportsIn(Component part) {
        if ("viewport".equals(part.getName()) && part.isShowing()) {
            return Stream.of(part);
        }
        return part instanceof Container parent
                ? Stream.of(parent.getComponents()).flatMap(DragBenchmark::viewportsIn)
                : Stream.of();
    }
}
