package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The prompt, in a real terminal. */
@Tag("slow")
class PromptIT extends EndToEnd {
    private static final String RUN_AND_WATCH = "\"$MOLT\" run game --headless";

    /** An engine that watches first warms its compiler up, which takes a core for seconds. */
    private static final String RUN = RUN_AND_WATCH + " --no-watch";

    private static final String CLASS_LOG = "MOLT_OPTS=-Xlog:class+load:file=classes ";
    private static final String COLOUR = "\u001b\\[(\\d+;)*(3[0-8]|4[0-8]|9[0-7])[;m]";
    private static final String TALKER = component("Talker", """
            public int stride = 7;
            public boolean talk;
            public boolean chatter;
            @Override public void update(float dt) {
                if (chatter) { System.out.println("chatter"); }
                if (talk) {
                    talk = false;
                    System.out.printf("%s from %s%n", "out", "the game");
                    new Thread(() -> System.err.print("unfinished, from a thread")).start();
                }
            }
            @Override public void onDestroyed() { System.out.println("last hook"); }
            """);

    private Tmux tmux;

    @BeforeEach
    void openShell() throws Exception {
        assumeTrue(Tmux.isInstalled(), "tmux is not installed, so the prompt is not tested");
        game.save("Talker", TALKER).scene("main", "old hero", "Talker");
        terminal.environment().put("MOLT", Terminal.CHECKOUT.resolve("molt").toString());
        tmux = new Tmux(scratch, terminal.environment());
    }

    @AfterEach
    void closeShell() throws Exception {
        if (tmux != null) {
            tmux.close();
        }
    }

    @Test
    void tabCompletesAPathWhileTheGamePrints() throws Exception {
        start(RUN);
        assertThat(tmux.screen()).doesNotContainIgnoringCase("warning");
        game.molt("set \"old hero\".Talker.chatter true");
        tmux.type("ge\tol\tT\tst\t");
        tmux.awaitLastLine("molt> get \"old hero\".Talker.stride");
        tmux.press("Enter");
        tmux.awaitText("\n7\n");
    }

    @Test
    void historyOutlivesTheEngineAndControlDQuitsAndTermNeedNotBeSet() throws Exception {
        start(RUN);
        tmux.enter("spawn \"a!  \\\\é\"");
        tmux.awaitText("spawned #2 \"a!  \\\\é\"\nmolt>");
        tmux.press("C-d");
        tmux.awaitText("Bye.\nlast hook\nshell:");
        assertThat(game.root.resolve(".molt/history")).isNotEmptyFile();
        start("env -u TERM " + RUN);
        tmux.press("Up");
        tmux.awaitLastLine("molt> spawn \"a!  \\\\é\"");
    }

    @Test
    void messagesAndWhatScriptsPrintAppearAboveAHalfTypedLine() throws Exception {
        start(RUN_AND_WATCH);
        tmux.type("help pau");
        tmux.awaitLastLine("molt> help pau");
        game.molt("set \"old hero\".Talker.talk true");
        tmux.awaitText("\nout from the game\nunfinished, from a thread\nmolt> help pau");
        game.edit("Talker", "stride = 7", "stride = missing");
        tmux.awaitText("missing cannot be resolved");
        tmux.awaitLastLine("molt> help pau");
        assertThat(tmux.screen()).containsOnlyOnce("help pau");
        tmux.enter("se");
        tmux.awaitText("holds play");
    }

    @Test
    void thereIsColourUnlessNoColorIsSet() throws Exception {
        assertThat(screenAfterAnErrorAndAList("NO_COLOR=1 ")).doesNotContainPattern(COLOUR);
        assertThat(screenAfterAnErrorAndAList("")).containsPattern(COLOUR + "error: ");
    }

    @Test
    void controlCStopsPlayInOrderAndRestoresTheTerminal() throws Exception {
        startRecordingModes();
        tmux.type("half");
        tmux.awaitLastLine("molt> half");
        tmux.press("C-c");
        assertOrderlyEnd(130);
    }

    @Test
    void controlCAlsoEndsALongCommand() throws Exception {
        startRecordingModes();
        tmux.enter("set \"old hero\".Talker.talk true");
        tmux.awaitText("from a thread\nmolt>");
        tmux.enter("step 999999999999");
        tmux.awaitLastLine("molt> step 999999999999");
        game.molt("set \"old hero\".Talker.stride 1");
        tmux.press("C-c");
        assertOrderlyEnd(130);
    }

    @Test
    void controlCStopsARerunAndNotTheEngine() throws Exception {
        game.edit(
                "Talker",
                "if (chatter)",
                "if (world().catchingUp()) java.util.concurrent.locks.LockSupport.parkNanos(20_000_000); if (chatter)");
        start(RUN);
        tmux.enter("step 20000");
        tmux.awaitText("paused at frame");
        tmux.enter("rerun");
        tmux.awaitText("Rerunning: frame");
        tmux.press("C-c");
        tmux.awaitText("The rerun was stopped");
        assertThat(game.molt("status").out()).contains("paused");
    }

    @Test
    void aTerminationSignalRestoresTheTerminalToo() throws Exception {
        startRecordingModes();
        tmux.jobs().forEach(ProcessHandle::destroy);
        assertOrderlyEnd(143);
    }

    @Test
    void aBackgroundJobPlaysAndReadsCommandsOnceInTheForeground() throws Exception {
        tmux.enter(RUN + " &");
        tmux.awaitText("Playing.");
        assertThat(game.molt("ls").out()).contains("old hero");
        tmux.enter("fg");
        tmux.enter("quit");
        tmux.awaitText("Bye.\nlast hook");
    }

    @Test
    void jlineIsNotLoadedForJsonAPipeOrADumbTerminal() throws Exception {
        for (String command : new String[] {RUN + " --json", RUN + " | cat", "TERM=dumb " + RUN}) {
            tmux.enter("printf '\\033[H\\033[2J\\033[3J'; " + CLASS_LOG + command);
            tmux.awaitLastLine("Playing. Type 'help' for commands.");
            tmux.enter("quit");
            tmux.awaitLastLine("shell:");
            assertThat(Files.readAllLines(scratch.resolve("classes")))
                    .filteredOn(line -> line.contains("PipedConsole") || line.contains("org.jline"))
                    .isNotEmpty()
                    .noneMatch(line -> line.contains("org.jline"));
        }
    }

    private void start(String command) throws Exception {
        tmux.enter(command);
        tmux.awaitLastLine("molt>");
    }

    private void startRecordingModes() throws Exception {
        start("stty -g >before; " + RUN);
    }

    private void assertOrderlyEnd(int exitCode) throws Exception {
        tmux.awaitText("last hook");
        tmux.awaitLastLine("shell:");
        tmux.enter("code=$?; stty -g >after; echo \"exit $code\"");
        tmux.awaitText("exit " + exitCode);
        assertThat(scratch.resolve("after")).hasSameTextualContentAs(scratch.resolve("before"));
        assertThat(tmux.ask("#{keypad_cursor_flag}")).isEqualTo("0");
        assertThat(tmux.screen()).doesNotContain("Exception");
        assertThat(game.socket()).doesNotExist();
    }

    private String screenAfterAnErrorAndAList(String variables) throws Exception {
        start(variables + RUN);
        tmux.enter("dance");
        tmux.awaitLastLine("molt>");
        tmux.type("sta\t\t");
        tmux.awaitText("status");
        String screen = tmux.screenWithEscapes();
        tmux.jobs().forEach(ProcessHandle::destroy);
        tmux.awaitLastLine("shell:");
        tmux.enter("printf '\\033[H\\033[2J\\033[3J'");
        return screen;
    }
}
