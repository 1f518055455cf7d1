package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The flags of {@code molt run}, and how a run ends. */
class RunIT extends EndToEnd {
    private static final String LAST_WORDS = component("LastWords", """
            @Override public void onStopped() { System.out.println("stopped"); }
            @Override public void onDestroyed() { System.out.println("destroyed"); }
            """);

    @Test
    void sceneAndSeedComeFromTheFlagsAndElseFromTheSettings() throws IOException {
        game.save("Dice", component("Dice", """
                        int frames;
                        @Override public void update(float dt) { frames++; }
                        @Override public void onStopped() {
                            System.out.print(actor().name() + " " + frames + " " + world().random().nextLong());
                        }
                        """))
                .scene("cave", "bat", "Dice")
                .scene("lake", "carp", "Dice")
                .write("molt.json", "{\"scene\": \"cave\", \"seed\": 5}");

        assertThat(game.frames(7).succeeded().out()).isEqualTo("bat 7 " + new Random(5).nextLong());
        // At the tick rate, these frames would take hours.
        assertThat(game.frames(1_000_000, "--scene", "lake", "--seed", "-8")
                        .succeeded()
                        .out())
                .isEqualTo("carp 1000000 " + new Random(-8).nextLong());
        assertThat(game.frames(1, "--scene", "moon").exitedWith(1).err()).contains("moon");
    }

    @Test
    void framesFailsIfAScriptIsSuspendedOrDoesNotCompile() throws IOException {
        game.save("Walker", WALKER.replace("+= stride", "/= stride - 1")).scene("main", "w", "Walker");
        assertThat(game.frames(3).exitedWith(1).err()).contains("Walker.java:6", "by zero");

        game.save("Walker", WALKER).save("Unused", "class Unused { int n = missing; }");
        assertThat(game.frames(3).exitedWith(1).err()).contains("Unused.java:1:");
    }

    @Test
    void stoppedWaitsForPlayAndNoWatchWaitsForReload() throws IOException {
        Running engine =
                game.save("Walker", WALKER).scene("main", "w", "Walker").start("--stopped", "--no-watch");
        assertThat(engine.status("state").asText()).isEqualTo("stopped");
        assertThat(engine.number("w.Walker.sum")).isZero();

        game.edit("Walker", "first", "second");
        engine.ask("play");
        engine.eventually(() -> assertThat(engine.number("w.Walker.sum")).isGreaterThan(45));
        assertThat(engine.text("w.Walker.label")).isEqualTo("first");

        assertThat(engine.ask("reload").required("reloaded")).hasSize(1);
        engine.awaitValue("w.Walker.label", "second");
    }

    @Test
    void theEndOfInputDoesNotEndTheRunButASignalEndsItInOrder() throws IOException {
        game.save("LastWords", LAST_WORDS).scene("main", "l", "LastWords");
        Running engine = terminal.start("run", game.root, "--headless", "--stopped");
        engine.type("step 3");
        engine.endInput();
        engine.eventually(() -> assertThat(engine.output()).contains("paused at frame 3"));

        assertThat(game.molt("status").succeeded().out()).startsWith("paused, frame 3");
        assertThat(game.socket()).exists();

        assertThat(engine.interrupt().out().lines()).containsExactly("paused at frame 3", "stopped", "destroyed");
        assertThat(game.socket()).doesNotExist();
    }

    @Test
    void aDetachedEngineOutlivesItsCommandUntilQuit() throws IOException {
        game.save("LastWords", LAST_WORDS).scene("main", "l", "LastWords");

        Finished started =
                game.molt("run", "--headless", "--detach", "--stopped").succeeded();
        Matcher pid = Pattern.compile("as process (\\d+)").matcher(started.err());
        assertThat(pid.find()).as(started.err()).isTrue();
        terminal.adopt(Long.parseLong(pid.group(1)));

        assertThat(started.out()).startsWith("stopped");
        game.molt("step").succeeded();
        assertThat(game.molt("run", "--detach").exitedWith(1).err()).contains("already running");
        game.molt("quit").succeeded();
        assertThat(game.socket()).doesNotExist();
        assertThat(game.root.resolve(".molt/output")).content().endsWith("stopped\ndestroyed\n");
    }

    @Test
    void badSettingsEndARunWithTheirPlaceEvenIfItIsDetached() throws IOException {
        game.write("molt.json", "{\n\"tickRate\": 0}");

        assertThat(game.molt("run", "--detach").exitedWith(1).err()).contains("molt.json:2", "tickRate");
        assertThat(game.socket()).doesNotExist();
    }
}
