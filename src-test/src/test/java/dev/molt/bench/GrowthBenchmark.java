package dev.molt.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Edits that add members in a playing, connected game, beside a body edit and beside {@code --swap}; and what added members cost. */
public final class GrowthBenchmark {
    private static final String MOVER = """
import dev.molt.*;
public class Mover extends Component {
    float x, y; /*field*/
    @Override public void update(float dt) { x += 2 * dt; y -= x * dt; }
}
""";

    private GrowthBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "scripts", "objects", "leaf", "frame");
        if (selection.includes("scripts")) {
            edits("The hub", selection.sized(new ConnectedGame(1000, 1000, ConnectedGame.Edit.HUB_MEMBERS)));
        }
        if (selection.includes("objects")) {
            edits("The hub", selection.sized(new ConnectedGame(300, 100_000, ConnectedGame.Edit.HUB_MEMBERS)));
        }
        if (selection.includes("leaf")) {
            edits(
                    "With package access, a leaf",
                    selection.sized(new ConnectedGame(1000, 1000, ConnectedGame.Edit.LEAF_FIELD)));
        }
        if (selection.includes("frame")) {
            ConnectedGame game = selection.sized(new ConnectedGame(300, 100_000, ConnectedGame.Edit.HUB_BODY));
            frames(
                    "In the connected game",
                    game::write,
                    source -> source.replace("int mood;", "int mood; int moods = 5;")
                            .replace("% 5;", "% moods;"),
                    game.objects(),
                    10);
            frames(
                    "In a loop that does little else",
                    () -> movers(game.objects()),
                    source -> source.replace("/*field*/", "float speed = 2;").replace("2 * dt", "speed * dt"),
                    game.objects(),
                    200);
        }
    }

    private static void edits(String edited, ConnectedGame game) throws Exception {
        Table.heading(edited, game);
        PlayingGame.Edits grown;
        try (PlayingGame playing = new PlayingGame(Processes.checkout(), game)) {
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            double[][] millis = Timing.inTurns(10, 15, EditBenchmark.REST_MILLIS, playing::edit, playing::editBody);
            grown = new PlayingGame.Edits(
                    Timing.median(millis[0]), playing.edits(0, 9).longestFrame());
            Table.row("save to live", grown.saveToLive(), "a body edit", Timing.median(millis[1]));
        }
        PlayingGame.Edits swapped = PlayingGame.fewEdits(Processes.checkout(), game, "--swap");
        Table.row("save to live", grown.saveToLive(), "--swap", swapped.saveToLive());
        Table.row("longest frame", grown.longestFrame(), "--swap", swapped.longestFrame());
    }

    /** Two engines run the same source in turns. One was patched to it, and the other began with it. */
    private static void frames(
            String where, Callable<Workload> game, UnaryOperator<String> edit, int components, int frames)
            throws Exception {
        System.out.printf("%s, %,d components use an added field%n", where, components);
        try (Workload grownFiles = game.call();
                Workload freshFiles = game.call()) {
            editAll(freshFiles, edit);
            try (EngineProcess grown = start(grownFiles);
                    EngineProcess fresh = start(freshFiles)) {
                editAll(grownFiles, edit);
                grown.type("reload", "by patch");
                double[][] millis = Timing.inTurns(
                        10,
                        15,
                        0,
                        () -> grown.time("step " + frames, "paused") / frames,
                        () -> fresh.time("step " + frames, "paused") / frames);
                Table.row("a frame", Timing.median(millis[0]), "after a restart", Timing.median(millis[1]));
            }
        }
    }

    private static EngineProcess start(Workload workload) throws IOException {
        workload.write("molt.json", "{\"history\": 0}");
        EngineProcess engine = new EngineProcess(workload, "--stopped", "--no-watch");
        engine.type("step 1", "paused");
        return engine;
    }

    private static void editAll(Workload workload, UnaryOperator<String> edit) throws IOException {
        try (Stream<Path> paths = Files.walk(workload.folder.resolve("scripts"))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Files.writeString(file, edit.apply(Files.readString(file)));
            }
        }
    }

    private static Workload movers(int components) throws IOException {
        Workload workload = new Workload();
        workload.write("scripts/Mover.java", MOVER);
        workload.writeScene(components, i -> "{name: 'mover%d', components: [{script: 'Mover'}]}".formatted(i));
        return workload;
    }
}
