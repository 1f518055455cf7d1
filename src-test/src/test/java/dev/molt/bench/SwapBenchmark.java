package dev.molt.bench;

import dev.molt.bench.ConnectedGame.Edit;
import dev.molt.bench.PlayingGame.Edits;

/** An edit that adds a field, and so needs new classes, in a playing, connected game, beside the release. */
public final class SwapBenchmark {
    private SwapBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "scripts", "objects", "leaf");
        if (selection.includes("scripts")) {
            measure(selection, "The hub", new ConnectedGame(1000, 1000, Edit.HUB_FIELD));
        }
        if (selection.includes("objects")) {
            measure(selection, "The hub", new ConnectedGame(300, 100_000, Edit.HUB_FIELD));
        }
        if (selection.includes("leaf")) {
            measure(selection, "With package access, a leaf", new ConnectedGame(1000, 1000, Edit.LEAF_FIELD));
        }
    }

    private static void measure(Selection selection, String edited, ConnectedGame fullSize) throws Exception {
        ConnectedGame game = selection.sized(fullSize);
        Table.heading(edited, game);
        Edits edits = PlayingGame.fewEdits(Processes.checkout(), game);
        if (selection.includesRelease()) {
            Edits release = PlayingGame.fewEdits(Processes.release(), game);
            Table.row("save to live", edits.saveToLive(), "the release", release.saveToLive(), "");
            Table.row("longest frame", edits.longestFrame(), "the release", release.longestFrame(), "");
        } else {
            Table.row("save to live", edits.saveToLive());
            Table.row("longest frame", edits.longestFrame());
        }
    }
}
