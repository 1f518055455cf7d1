package dev.molt.bench;

import dev.molt.bench.ConnectedGame.Edit;
import dev.molt.bench.PlainGame.Launch;

/** A plain program under {@code molt agent}: its launch and speed beside no flag, and its saves beside the engine's. */
public final class AgentBenchmark {
    private static final ConnectedGame MANY_FILES = new ConnectedGame(1000, 1000, Edit.HUB_MEMBERS);
    private static final String NO_FLAG = "without the flag";

    private AgentBenchmark() {}

    public static void main(String[] words) throws Exception {
        Selection selection = new Selection(words, "launch", "steady", "saves");
        ConnectedGame game = selection.sized(MANY_FILES);
        Table.heading("A plain program", game);
        try (PlainGame plain = new PlainGame(game)) {
            try (Launch cold = plain.launchWithFlag()) {
                Table.row("first launch to main", cold.millisUntil("main"));
            }
            if (selection.includes("launch")) {
                launches(plain, selection.small() ? 1 : 5);
            }
            if (selection.includes("steady")) {
                steadySpeed(plain, selection.small() ? 1 : 2, selection.small() ? "1" : "10");
            }
            if (selection.includes("saves")) {
                saves(plain, game, selection.small() ? 1 : 15);
            }
        }
    }

    private static void launches(PlainGame plain, int rounds) throws Exception {
        double[][] toMain = new double[2][rounds];
        double[][] toFrame = new double[2][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int side = 0; side < 2; side++) {
                try (Launch launch = side == 0 ? plain.launchWithFlag() : plain.launchAlone()) {
                    toMain[side][round] = launch.millisUntil("main");
                    toFrame[side][round] = launch.millisUntil("playing");
                }
            }
        }
        Table.row("cached launch to main", Timing.median(toMain[0]), NO_FLAG, Timing.median(toMain[1]));
        Table.row("to the first frame", Timing.median(toFrame[0]), NO_FLAG, Timing.median(toFrame[1]));
    }

    private static void steadySpeed(PlainGame plain, int rounds, String seconds) throws Exception {
        double[][] millis = Timing.inTurns(
                0, rounds, 0, () -> frameOf(plain.launchWithFlag(seconds)), () -> frameOf(plain.launchAlone(seconds)));
        Table.row("1,000 steady frames", 1000 * Timing.median(millis[0]), NO_FLAG, 1000 * Timing.median(millis[1]));
    }

    private static double frameOf(Launch launch) throws Exception {
        try (launch) {
            return launch.steadyFrame();
        }
    }

    private static void saves(PlainGame plain, ConnectedGame game, int rounds) throws Exception {
        try (Launch program = plain.launchWithFlag();
                PlayingGame engine = new PlayingGame(Processes.checkout(), game)) {
            program.millisUntil("playing");
            Thread.sleep(EditBenchmark.IDLE_MILLIS);
            double[][] body =
                    Timing.inTurns(rounds, rounds, EditBenchmark.REST_MILLIS, program::editBody, engine::editBody);
            Table.row("a body, save to live", Timing.median(body[0]), "in the engine", Timing.median(body[1]));
            double[][] members =
                    Timing.inTurns(rounds / 2, rounds, EditBenchmark.REST_MILLIS, program::edit, engine::edit);
            Table.row("a field and a method", Timing.median(members[0]), "in the engine", Timing.median(members[1]));
        }
    }
}
