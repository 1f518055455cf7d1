package dev.molt.bench;

import dev.molt.bench.ConnectedGame.Edit;
import dev.molt.bench.PlayingGame.Edits;
import dev.molt.bench.PlayingGame.Frames;
import java.io.IOException;

/** A body edit in the hub of a playing, connected game, beside what an IDE does on a stock JVM. */
public final class PatchBenchmark {
    private static final ConnectedGame TEN_SCRIPTS = new ConnectedGame(10, 10, Edit.HUB_BODY);
    private static final ConnectedGame MANY_SCRIPTS = new ConnectedGame(1000, 1000, Edit.HUB_BODY);
    private static final ConnectedGame MANY_OBJECTS = new ConnectedGame(300, 100_000, Edit.HUB_BODY);
    private static final ConnectedGame MANY_HOOKS = new ConnectedGame(1000, 1000, Edit.HUB_BODY, true);

    private static final long WATCH_MILLIS = 500;
    private static final long RECOVERY_MILLIS = 2000;
    private static final double FRAME_MILLIS = 1000.0 / 60;

    /** A game's first edit, with its frames just before the edit and 2 s after. */
    private record FirstEdit(Frames before, double saveToLive, Frames after) {
        static FirstEdit of(PlayingGame playing) throws IOException, InterruptedException {
            Frames before = playing.watch(EditBenchmark.IDLE_MILLIS - WATCH_MILLIS, WATCH_MILLIS);
            double saveToLive = playing.edit();
            return new FirstEdit(before, saveToLive, playing.watch(RECOVERY_MILLIS, WATCH_MILLIS));
        }
    }

    private PatchBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "scripts", "objects", "hooks");
        if (selection.includes("scripts")) {
            manyScripts(selection);
        }
        if (selection.includes("objects")) {
            manyObjects(selection);
        }
        if (selection.includes("hooks")) {
            manyHooks(selection);
        }
    }

    private static void manyScripts(Selection selection) throws Exception {
        ConnectedGame game = selection.sized(MANY_SCRIPTS);
        Table.heading("The hub", game);
        try (PeerProcess peer = RedefiningPeer.start(game);
                PlayingGame ten = new PlayingGame(Processes.checkout(), TEN_SCRIPTS);
                PlayingGame playing = new PlayingGame(Processes.checkout(), game)) {
            FirstEdit first = FirstEdit.of(playing);
            int rounds = selection.small() ? 5 : 40;
            double[][] millis =
                    Timing.inTurns(2 * rounds, rounds, EditBenchmark.REST_MILLIS, playing::edit, peer::edit, ten::edit);
            double steady = Timing.median(millis[0]);
            Table.row("save to live", steady, "javac and redefineClasses", Timing.median(millis[1]));
            Table.row("save to live", steady, "among 10 scripts", Timing.median(millis[2]));
            report(first, new Edits(steady, playing.edits(0, 9).longestFrame()));
        }
    }

    private static void manyObjects(Selection selection) throws Exception {
        ConnectedGame game = selection.sized(MANY_OBJECTS);
        Table.heading("The hub", game);
        try (PlayingGame playing = new PlayingGame(Processes.checkout(), game)) {
            FirstEdit first = FirstEdit.of(playing);
            report(first, playing.edits(5, 15));
        }
    }

    private static void manyHooks(Selection selection) throws Exception {
        ConnectedGame game = selection.sized(MANY_HOOKS);
        Table.heading("With reload hooks in every script, the hub", game);
        try (PlayingGame playing = new PlayingGame(Processes.checkout(), game)) {
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            Edits edits = playing.edits(5, 9);
            Table.row("save to live", edits.saveToLive());
            Table.row("longest frame", edits.longestFrame(), "a frame at 60 Hz", FRAME_MILLIS);
        }
    }

    private static void report(FirstEdit first, Edits steady) {
        Table.row("first edit, after 5 s", first.saveToLive(), "steady", steady.saveToLive());
        Table.row(
                "frame time 2 s later",
                first.after().median(),
                "before",
                first.before().median());
        Table.row("longest frame", steady.longestFrame(), "a frame at 60 Hz", FRAME_MILLIS);
        Table.row(
                "longest frame",
                steady.longestFrame(),
                "with no edit",
                first.before().longest());
    }
}
