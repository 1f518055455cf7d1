package dev.molt.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;

/** What the history costs, beside the same game with {@code "history": 0}, and how long a jump and a rerun take. */
public final class HistoryBenchmark {
    private static final int MINUTE = 3600;
    private static final double FRAME_MILLIS = 1000.0 / 60;

    private HistoryBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "rerun", "breakout", "10000", "100000", "outside", "hour");
        if (selection.includes("rerun")) {
            RerunBenchmark.measure();
        }
        for (int actors : new int[] {0, 10_000, 100_000}) {
            if (selection.includes(actors == 0 ? "breakout" : String.valueOf(actors))) {
                System.out.println(actors == 0 ? "Breakout" : "%,d moving actors".formatted(actors));
                try (Subject with = new Subject(actors, 60, false);
                        Subject without = new Subject(actors, 0, false)) {
                    measure(with, without, actors);
                }
            }
        }
        if (selection.includes("outside")) {
            for (int actors : new int[] {1000, 10_000}) {
                System.out.printf(
                        "%,d moving actors, and a script that reads a system property in each frame%n", actors);
                try (Subject with = new Subject(actors, 60, true);
                        Subject without = new Subject(actors, 0, true)) {
                    measure(with, without, actors);
                }
            }
        }
        if (selection.includes("hour")) {
            LongPlayBenchmark.measure(selection.small() ? 5 : 60);
        }
    }

    /** Starts the workload stopped, with a history of that many seconds. */
    static EngineProcess start(Workload workload, int history) throws IOException {
        workload.write("molt.json", "{\"history\": " + history + "}");
        return new EngineProcess(workload, "--stopped", "--no-watch");
    }

    private static void measure(Subject with, Subject without, int actors) throws Exception {
        // The largest game plays exactly a minute: 5 s to warm up, 30 s in whole seconds, and 25 s frame by frame.
        int seconds = actors > 10_000 ? 30 : 120;
        int frames = actors > 10_000 ? 1500 : MINUTE;
        double[][] played = Timing.inTurns(seconds / 6, seconds, 0, with::playASecond, without::playASecond);
        Table.row("mean frame", mean(played[0]) / 60, "no history", mean(played[1]) / 60);

        double[][] singles = Timing.inTurns(0, frames, 0, with::playAFrame, without::playAFrame);
        double[] single = singles[0];
        double[] plain = singles[1];
        Table.row("longest frame", max(single), "no history", max(plain));
        System.out.printf(
                "  frames over 16.7 ms, of %,d: %d; with no history: %d%n", single.length, late(single), late(plain));
        System.out.printf(
                "  live heap: %.1f MB; with no history: %.1f MB%n", with.engine.liveHeap(), without.engine.liveHeap());

        double[] seeks = with.seeks(actors > 10_000 ? 8 : 60);
        Table.row("median seek", Timing.median(seeks));
        Table.row("longest seek", max(seeks));
        if (actors == 0) {
            with.engine.type("trail ball " + (with.frame - 240) + " " + (with.frame - 120), "points");
            double[][] saves = Timing.inTurns(20, 30, 100, with::save, without::save);
            Table.row("save to a 2 s trail", Timing.median(saves[0]), "a plain patch", Timing.median(saves[1]));
        }
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double max(double[] values) {
        return Arrays.stream(values).max().orElseThrow();
    }

    private static long late(double[] frames) {
        return Arrays.stream(frames).filter(millis -> millis > FRAME_MILLIS).count();
    }

    /** A real {@code molt run}, which steps as fast as it can. Zero actors stands for Breakout. */
    private static final class Subject implements AutoCloseable {
        private final Workload workload;
        private final Random random = new Random(1);
        private final EngineProcess engine;
        private long frame;
        private int edits;

        Subject(int actors, int history, boolean readsOutside) throws IOException {
            workload = actors == 0 ? new Workload() : Workload.ofBouncers(actors);
            if (actors == 0) {
                for (String part : new String[] {"scripts", "scenes"}) {
                    PathUtils.copyDirectory(
                            Path.of(System.getProperty("molt.root"), "projects", "breakout", part),
                            workload.folder.resolve(part));
                }
            }
            if (readsOutside) {
                workload.write("scripts/Reader.java", """
                        public class Reader extends dev.molt.Component {
                            boolean debug;
                            public void update(float dt) { debug = Boolean.getBoolean("debug"); }
                        }""");
            }
            engine = start(workload, history);
            if (readsOutside) {
                engine.type("spawn reader Reader", "reader");
            }
        }

        /** Holds a key for the second, so that Breakout serves and moves its paddle. */
        double playASecond() throws Exception {
            String key = new String[] {"space", "left", "right"}[random.nextInt(3)];
            engine.type("key " + key + " down", "down");
            frame += 60;
            double millis = engine.time("step 60", "frame");
            engine.type("key " + key + " up", "up");
            return millis;
        }

        double playAFrame() throws Exception {
            frame++;
            return engine.time("step", "frame");
        }

        /** To random frames of the last minute. */
        double[] seeks(int count) throws Exception {
            return Timing.inTurns(
                    0,
                    count,
                    0,
                    () -> engine.time("seek " + (frame - random.nextLong(Math.min(MINUTE, frame))), "paused"))[0];
        }

        /** The second command is answered only once the trail has been made anew. */
        double save() throws Exception {
            Path ball = workload.folder.resolve("scripts/Ball.java");
            edits++;
            Files.writeString(
                    ball, Files.readString(ball).replaceFirst("speed \\* 1\\.\\d+f", "speed * 1.6" + edits + "1f"));
            return engine.time("reload", "Ball") + engine.time("get ball.name", "ball");
        }

        @Override
        public void close() throws IOException, InterruptedException {
            engine.close();
            workload.close();
        }
    }
}
