package dev.molt.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A connected game that plays under a real {@code molt run}, and whose probe script reports on the frames. */
final class PlayingGame implements AutoCloseable {
    /** How long after an edit a slow frame is still put down to the edit. */
    private static final long AFTERMATH_MILLIS = 250;

    /**
     * In milliseconds.
     *
     * @param longest the longest time from one frame's start to the next one's, which is 16.7 when all is well
     * @param median the median time that a frame's updates took
     */
    record Frames(double longest, double median) {}

    /** Medians over a series of edits, in milliseconds. */
    record Edits(double saveToLive, double longestFrame) {}

    private final ConnectedGame game;
    private final Workload workload;
    private final EngineProcess engine;
    private int version;
    private int additions;

    /** Returns once the first frame has run. */
    PlayingGame(Path launcher, ConnectedGame game, String... flags) throws IOException {
        this.game = game;
        workload = game.write();
        engine = new EngineProcess(workload, Processes.molt(launcher, workload.folder, "run", "--headless"), flags);
        framesSinceLastAsked();
    }

    /** Returns the milliseconds from the write to the new code's first call. */
    double edit() throws IOException {
        additions++;
        return editBody();
    }

    /** The same for an edit that adds no member. */
    double editBody() throws IOException {
        version++;
        return engine.save(game.editedFile(), game.editedSource(version, additions), version);
    }

    /** Makes edits one by one, and watches the frames around each. */
    Edits edits(int warmUps, int rounds) throws IOException, InterruptedException {
        double[] saveToLive = new double[rounds];
        double[] longestFrame = new double[rounds];
        for (int round = -warmUps; round < rounds; round++) {
            framesSinceLastAsked();
            // The probe answers at a frame's end, and a person saves at any moment of a frame.
            Thread.sleep(Math.floorMod(round * 7, 17));
            saveToLive[Math.max(round, 0)] = edit();
            Thread.sleep(AFTERMATH_MILLIS);
            longestFrame[Math.max(round, 0)] = framesSinceLastAsked().longest();
        }
        return new Edits(Timing.median(saveToLive), Timing.median(longestFrame));
    }

    /** Lets the game play for the delay, and then watches it for the span. */
    Frames watch(long delayMillis, long spanMillis) throws IOException, InterruptedException {
        Thread.sleep(delayMillis);
        framesSinceLastAsked();
        Thread.sleep(spanMillis);
        return framesSinceLastAsked();
    }

    /** Starts the game, lets it idle, and makes a few edits. That suits edits that take up to seconds each. */
    static Edits fewEdits(Path launcher, ConnectedGame game, String... flags) throws IOException, InterruptedException {
        try (PlayingGame playing = new PlayingGame(launcher, game, flags)) {
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            return playing.edits(1, 3);
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        engine.close();
        workload.close();
    }

    private Frames framesSinceLastAsked() throws IOException {
        String[] words = engine.type("set probe.Probe.asked true", "probed ").split(" ");
        return new Frames(Long.parseLong(words[1]) / 1e6, Long.parseLong(words[2]) / 1e6);
    }
}
