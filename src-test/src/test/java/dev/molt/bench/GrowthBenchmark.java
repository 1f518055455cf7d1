package dev.molt.bench;

import java.io.IOException;

/** Edits that add members in a playing, connected game, beside a body edit and beside {@code --swap}; and what added members cost. */
public final class GrowthBenchmark {
    private static final String MOVER = """
import dev.molt.*;
public class Mover extends Component {
    float x, y; /*field*/
    @Override public void update(float dt) { x += 2 * dt; y -= x * dt; }
}
""";
    private static final String MOVER_WITH_SPEED =
            MOVER.replace("/*field*/", "float speed = 2;").replace("2 * dt", "speed * dt");

    private GrowthBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "scripts", "objects", "leaf", "frame");
        if (selection.includes("scripts")) {
            edits(
                    "The hub",
                    selection.sized(new ConnectedGame(1000, 1000, ConnectedGame.Edit.HUB_MEMBERS)),
                    "1.5",
                    "0.05",
                    "0.1");
        }
        if (selection.includes("objects")) {
            edits(
                    "The hub",
                    selection.sized(new ConnectedGame(300, 100_000, ConnectedGame.Edit.HUB_MEMBERS)),
                    "",
                    "0.1",
                    "0.2");
        }
        if (selection.includes("leaf")) {
            edits(
                    "With package access, a leaf",
                    selection.sized(new ConnectedGame(1000, 1000, ConnectedGame.Edit.LEAF_FIELD)),
                    "",
                    "",
                    "");
        }
        if (selection.includes("frame")) {
            frames(selection.small() ? 5_000 : 100_000);
        }
    }

    private static void edits(
            String edited, ConnectedGame game, String besideBody, String besideSwap, String longestFrame)
            throws Exception {
        Table.heading(edited, game);
        PlayingGame.Edits grown;
        try (PlayingGame playing = new PlayingGame(Processes.checkout(), game)) {
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            double[][] millis = Timing.inTurns(10, 15, EditBenchmark.REST_MILLIS, playing::edit, playing::editBody);
            grown = new PlayingGame.Edits(
                    Timing.median(millis[0]), playing.edits(0, 9).longestFrame());
            Table.row("save to live", grown.saveToLive(), "a body edit", Timing.median(millis[1]), besideBody);
        }
        PlayingGame.Edits swapped = PlayingGame.fewEdits(Processes.checkout(), game, "--swap");
        Table.row("save to live", grown.saveToLive(), "--swap", swapped.saveToLive(), besideSwap);
        Table.row("longest frame", grown.longestFrame(), "--swap", swapped.longestFrame(), longestFrame);
    }

    /** Two engines run the same source in turns. One was patched to it, and the other began with it. */
    private static void frames(int components) throws Exception {
        System.out.printf("A frame in which %,d components use an added field%n", components);
        try (Workload grownFiles = movers(MOVER, components);
                Workload freshFiles = movers(MOVER_WITH_SPEED, components);
                EngineProcess grown = new EngineProcess(grownFiles, "--stopped", "--no-watch");
                EngineProcess fresh = new EngineProcess(freshFiles, "--stopped", "--no-watch")) {
            grown.type("step 1", "paused");
            grownFiles.write("scripts/Mover.java", MOVER_WITH_SPEED);
            grown.type("reload", "by patch");
            double[][] millis = Timing.inTurns(
                    5,
                    15,
                    0,
                    () -> grown.time("step 200", "paused") / 200,
                    () -> fresh.time("step 200", "paused") / 200);
            Table.row("a frame", Timing.median(millis[0]), "after a restart", Timing.median(millis[1]), "1.5");
        }
    }

    private static Workload movers(String source, int components) throws IOException {
        Workload workload = new Workload();
        workload.write("scripts/Mover.java", source);
        workload.write("molt.json", "{\"history\": 0}");
        workload.writeScene(components, i -> "{name: 'mover%d', components: [{script: 'Mover'}]}".formatted(i));
        return workload;
    }
}
