package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code record}, {@code molt replay}, {@code Engine.forReplay} and the jar's {@code --record}. */
class ReplayIT extends EndToEnd {
    private static final String HIKER = component("Hiker", """
            public int pace = 1, x, luck;
            public float aim, step, nothing = Float.NaN;
            @Override public void update(float dt) {
                if (input().down("right")) x += pace;
                if (input().pressed("space")) aim = input().mouse().x();
                step = dt;
                luck = world().random().nextInt(1000) + new java.util.Random().nextInt(1000) + (int) (Math.random() * 1000);
            }
            """);

    @Test
    void aRecordingRepeatsInputCommandsAndChanceAndNamesWhatACodeChangeAlters() throws IOException {
        game.save("Hiker", HIKER).scene("main", "a", "Hiker").write("molt.json", "{\"history\": 0}");
        Running engine = game.startStill();
        engine.ask(
                "set a.Hiker.pace 3", "step 10", "key right down", "step 10", "set a.Hiker.pace 5", "step 1", "undo");
        game.molt("spawn", "second hiker", "Hiker").succeeded();
        engine.ask("step 9");
        long luck = engine.number("a.Hiker.luck");
        assertThat(engine.ask("record walk").required("warnings")).isEmpty();
        assertThat(engine.number("a.Hiker.luck")).isEqualTo(luck);
        assertThat(engine.refusal("record ../walk")).contains("not inside replays/");
        assertThat(replayFile("walk")).content().contains("\"Hiker.x\":62", "\"Hiker.luck\":" + luck, "second hiker#");
        replay().succeeded();
        assertThat(terminal.molt("-C", game.root, "replay").succeeded().out()).contains("ok      walk");

        game.edit("Hiker", "x += pace", "x += pace + 1");
        assertThat(replay("--format", "github").exitedWith(1).out())
                .contains("::error file=replays/walk.json", "frame 20: a.Hiker.x is 40, but the replay has 30");
        assertThat(game.root.resolve("build/test-results/TEST-replays.xml"))
                .content()
                .contains("failures=\"1\"", "a.Hiker.x");
        assertThat(replay("wakl").exitedWith(1).err()).contains("Did you mean 'walk'?");
        replay("walk", "--accept").succeeded();
        assertThat(replayFile("walk")).content().contains("\"Hiker.x\":82");
    }

    @Test
    void aSecondPlayIsRecordedAsItWasAndOneThatCannotRepeatIsWarnedOf() throws IOException {
        game.scene("main", "a", "Maze").save("Maze", component("Maze", """
                public double shown;
                public boolean local;
                private double laid;
                @Override public void onCreated() { laid = draw(); }
                @Override public void update(float dt) { shown = local ? ProcessHandle.current().pid() : laid; draw(); }
                @Override public void onStopped() { draw(); }
                private double draw() { return world().random().nextDouble() + Math.random() + System.nanoTime(); }
                """));
        Running engine = game.startStill();
        assertThat(engine.ask("step 3", "stop", "step 3", "record second").required("warnings"))
                .isEmpty();
        assertThat(engine.ask("set a.Maze.local true", "step", "record local")
                        .required("warnings")
                        .toString())
                .contains("a.Maze.shown", "ends unlike the running game");
    }

    @Test
    void aPlayRepeatsAlikeFromTheEngineAndTheJarInReplaysAndTests() throws IOException {
        copyProject("everything", "scripts/Mixed.java");
        game.scene("main", "a", "Mixed").write(".molt/saves/level", "7");
        assertThat(game.startStill().ask("step 25", "record engine").required("warnings"))
                .isEmpty();
        game.molt("build").succeeded();
        Path saves = Files.createDirectories(scratch.resolve("data/game"));
        Files.writeString(saves.resolve("level"), "8");
        terminal.environment().put("XDG_DATA_HOME", saves.getParent().toString());
        // This JVM numbers its identity hashes in sequence, so they are as unlike those of the others as another JDK's
        // are.
        terminal.java(
                        "-Dos.name=Linux",
                        "-Duser.timezone=Pacific/Chatham",
                        "-Duser.language=tr",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:hashCode=3",
                        "-jar",
                        game.root.resolve("build/game.jar"),
                        "--frames",
                        25,
                        "--record",
                        replayFile("jar"))
                .succeeded();
        assertThat(replayFile("engine")).content().contains("\"Mixed.level\":7");
        assertThat(replayFile("jar")).content().contains("\"Mixed.level\":8");

        replay().succeeded();
        game.write("tests/MixedTest.java", """
                class MixedTest {
                    @org.junit.jupiter.api.Test void engine() { dev.molt.host.Engine.forReplay("engine").close(); }
                    @org.junit.jupiter.api.Test void jar() { dev.molt.host.Engine.forReplay("jar").close(); }
                }
                """);
        Finished tests = game.molt("test").succeeded();
        assertThat(tests.out()).contains("2 passed");
        assertThat(tests.err()).doesNotContain("warning");

        game.edit("Mixed", "canvas.rect(", "if (world().frame() == 13) throw new Error(); canvas.rect(");
        assertThat(replay("jar").exitedWith(1).out()).contains("frame 13: Mixed.java", "failed in draw");
    }

    @Test
    void aRecordedFailureFailsUntilItIsFixed() throws IOException {
        game.save("Hiker", HIKER.replace("step = dt;", "step = dt; assert world().frame() < 14;"))
                .scene("main", "a", "Hiker");
        assertThat(replay().exitedWith(1).err()).contains("There are no replays");
        assertThat(game.startStill()
                        .ask("step 30", "record bug")
                        .required("warnings")
                        .toString())
                .contains("frame 15: Hiker.java:8");
        String recorded = Files.readString(replayFile("bug"));
        assertThat(replay("--accept").exitedWith(1).out()).contains("frame 15: Hiker.java:8", "a.Hiker");
        assertThat(replayFile("bug")).hasContent(recorded);
        game.save("Hiker", HIKER);
        replay().succeeded();
    }

    @Test
    void replaysThatAnEarlierMoltWroteStillPass() throws IOException {
        saveFormatOne();
        copyProject(
                "format-1",
                "scripts/Bag.java",
                "scripts/Dice.java",
                "scripts/Herd.java",
                "scripts/Plain.java",
                "scenes/bag.json",
                "scenes/dice.json",
                "scenes/herd.json",
                "scenes/plain.json",
                "replays/added-words.json",
                "replays/chance.json",
                "replays/hash-order.json",
                "replays/jar.json");
        assertThat(replay().succeeded().out()).contains("5 passed");

        replay("added-words", "--accept").succeeded();
        assertThat(replayFile("added-words"))
                .content()
                .contains("\"format\": 2", "\"add bag.Bag.items axe\"")
                .doesNotContain("saw");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            System.exit(0);                                       | System.exit(0) was called
            while (x >= 0) {}                                     | held the frame
            new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); | the game is stuck
            world().quit();                                       | quit after frame 1
            """)
    void aPlayThatNeverReachesItsEndFails(String statement, String cause) throws IOException {
        saveFormatOne();
        game.edit("Hiker", "step = dt;", statement);
        assertThat(replay().exitedWith(1).out()).contains(cause);
    }

    @Test
    void aTestGetsTheWorldAtTheEndOfAReplayWithoutCommands() throws IOException {
        saveFormatOne();
        game.write("replays/keys.json", Files.readString(replayFile("old")).replaceAll(".*\"line\".*", ""));
        game.write("tests/HikerTest.java", """
                import static org.junit.jupiter.api.Assertions.*;
                import dev.molt.host.Engine;
                class HikerTest {
                    @org.junit.jupiter.api.Test void walks() {
                        try (Engine engine = Engine.forReplay("keys")) {
                            assertEquals(20, engine.world().frame());
                            assertEquals(24, engine.world().first(Hiker.class).x);
                        }
                        assertTrue(assertThrows(IllegalArgumentException.class, () -> Engine.forReplay("old"))
                                .getMessage().contains("'set a.Hiker.pace 2' at frame 15"));
                    }
                }
                """);
        Finished tests = game.molt("test").succeeded();
        assertThat(tests.out()).contains("1 passed");
        assertThat(tests.err()).contains("warning: replays/keys.json: frame 20");
    }

    @Test
    void theJarRecordsHoweverItEnds() throws IOException {
        game.scene("main", "a", "Dice").save("Dice", component("Dice", """
                public double roll;
                @Override public void update(float dt) {
                    roll = world().frame() < 20 ? world().random().nextDouble() : Math.random();
                    if (world().frame() == 2) System.out.println("rolling");
                    if (world().frame() == Long.getLong("exit", -1)) System.exit(0);
                }
                """));
        game.molt("build").succeeded();
        Path jar = game.root.resolve("build/game.jar");
        terminal.java("-jar", jar, "--frames", 15, "--record", replayFile("seeded"))
                .succeeded();
        terminal.java("-Dexit=35", "-jar", jar, "--frames", 99, "--record", replayFile("exited"))
                .succeeded();
        Running endless = terminal.startJava("-jar", jar, "--headless", "--record", scratch.resolve("stopped.json"));
        endless.eventually(() -> assertThat(endless.output()).contains("rolling"));
        endless.interrupt();
        assertThat(Running.JSON
                        .readTree(scratch.resolve("stopped.json").toFile())
                        .required("frames")
                        .asInt())
                .isGreaterThan(2);
        assertThat(replayFile("exited")).content().contains("\"frames\": 36");

        assertThat(replay().succeeded().out()).contains("ok      seeded", "ok      exited");
    }

    private void saveFormatOne() throws IOException {
        try (InputStream in = ReplayIT.class.getResourceAsStream("/replays/format-1.json")) {
            game.save("Hiker", HIKER).write("replays/old.json", in.readAllBytes());
        }
    }

    private void copyProject(String name, String... files) throws IOException {
        for (String file : files) {
            try (InputStream in = ReplayIT.class.getResourceAsStream("/replays/" + name + "/" + file)) {
                game.write(file, in.readAllBytes());
            }
        }
    }

    private Path replayFile(String name) {
        return game.root.resolve("replays/" + name + ".json");
    }

    private Finished replay(String... words) throws IOException {
        return terminal.molt(
                Stream.concat(Stream.of("replay", game.root), Stream.of(words)).toArray());
    }
}
