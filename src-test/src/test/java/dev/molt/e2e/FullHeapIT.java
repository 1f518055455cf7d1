package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts that use up the heap. */
@Tag("slow")
class FullHeapIT extends EndToEnd {
    private static final String HOARD = """
            java.util.List<Object> own = new java.util.LinkedList<>();
            static java.util.List<Object> shared = new java.util.LinkedList<>();
            static void fill(java.util.List<Object> list, int size) { while (true) list.add(new long[size]); }
            """;

    @BeforeEach
    void shrinkTheHeap() {
        terminal.environment().put("MOLT_OPTS", "-Xmx96m");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "public void update(float dt) { for (int i = 0; i < 2000; i++) own.add(new long[100]); }",
                "public void start() { ticker().every(this, 0.01, () -> shared.add(new long[1 << 19])); }",
                "public void start() { fill(shared, 20); }",
                "public void draw(dev.molt.Canvas c) { fill(own, 100); }",
                "public void update(float dt) { while (true) world().spawn(\"x\").add(new Mark()); }"
            })
    void theScriptIsNamedAndStopFreesTheMemoryAndKeepsTheEdits(String hook) throws IOException {
        Running engine = game.save("Leak", component("Leak", HOARD + hook))
                .save("Mark", component("Mark", "@dev.molt.Property int n; int[] load = new int[20];"))
                .startStill();
        engine.ask("spawn a Leak", "spawn b Leak", "spawn mark Mark", "set mark.Mark.n 7");

        for (int round = 0; round < 2; round++) {
            engine.ask("step 200", "screenshot " + game.script("Leak").resolveSibling("shot.png"));
            assertThat(strings(engine.status("suspended")))
                    .singleElement()
                    .asString()
                    .contains("a.Leak", "b.Leak");
            engine.ask("stop");
            assertThat(engine.status("actors").asInt()).isEqualTo(3);
        }

        assertThat(engine.number("mark.Mark.n")).isEqualTo(7);
        assertThat(engine.status("dirty").asBoolean()).isTrue();
        assertThat(engine.log()).contains("OutOfMemoryError").doesNotContain("Exception in thread");
    }

    @Test
    void aScreenshotIsTakenWhereTheHeapHasNoRoomForItsPicture() throws IOException {
        // The script leaves 2 MB free, and the picture needs 3.7 MB.
        Running engine = game.save("Tight", component("Tight", HOARD + """
                        public void start() {
                            shared.add(new byte[2_000_000]);
                            try { fill(own, 10_000); } catch (OutOfMemoryError full) { shared.clear(); }
                        }
                        public void draw(dev.molt.Canvas c) { c.screen().rect(10, 10, 20, 20, dev.molt.Color.RED); }
                        """))
                .scene("main", "a", "Tight")
                .startStill();
        Path roomy = game.script("Tight").resolveSibling("roomy.png");
        Path tight = roomy.resolveSibling("tight.png");

        engine.ask("screenshot " + roomy, "step", "screenshot " + tight, "step");

        BufferedImage picture = ImageIO.read(tight.toFile());
        assertThat(picture.getRGB(15, 15)).isNotEqualTo(picture.getRGB(100, 100));
        assertThat(tight).hasSameBinaryContentAs(roomy);
        assertThat(strings(engine.status("suspended"))).isEmpty();
    }

    @Test
    void aScriptThatIsSlowToFailDoesNotGetTheMemoryThatIsKeptForCommands() throws IOException {
        // The heap stays full for a second, as it does while the JVM collects in vain.
        Running engine = game.save("Slow", component("Slow", HOARD + """
                        public void start() {
                            long end = System.nanoTime() + 1_000_000_000;
                            while (System.nanoTime() < end) {
                                java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
                                try { fill(own, 10_000); } catch (OutOfMemoryError full) {}
                                try { fill(own, 1); } catch (OutOfMemoryError full) {}
                            }
                            fill(own, 10_000);
                        }
                        """))
                .scene("main", "a", "Slow")
                .startStill();

        engine.ask("step 2");

        assertThat(engine.status("frame").asInt()).isEqualTo(2);
        assertThat(strings(engine.status("suspended")))
                .singleElement()
                .asString()
                .contains("a.Slow");
    }

    @Test
    void aHeapThatFillsAgainPausesTheGameAndEveryThreadGoesOn() throws IOException {
        for (String name : new String[] {"A", "B", "C"}) {
            game.save(name, component(name, HOARD + "int n = 1; public void update(float dt) { fill(shared, 100); }"));
        }
        Running engine = game.scene("main", "a", "A", "B", "C").start();

        engine.awaitLog("the game cannot go on");
        assertThat(game.molt("status").succeeded().out()).contains("paused", "a.A", "a.B");
        assertThat(engine.refusal("step")).contains("The heap is full");
        engine.ask("stop", "detach a A", "detach a B");

        game.save("C", component("C", "int m = 2; public void update(float dt) { while (true) m++; }"));
        engine.eventually(() -> assertThat(engine.reloadLines()).isNotEmpty());
        engine.ask("step");
        assertThat(strings(engine.status("suspended")))
                .singleElement()
                .asString()
                .contains("held the frame");
        assertThat(engine.log()).doesNotContain("Exception in thread");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 60})
    void aGameThatFillsMostOfTheHeapRunsWithAHistoryAsWithout(int megabytesOfState) throws IOException {
        Running engine = game.save("Big", component("Big", """
                        long[][] cells = new long[%d * 16][8192]; int n, peak;
                        public void update(float dt) {
                            n++; for (long[] row : cells) row[0]++;
                            if (n %% 300 == 0) peak += new long[(60 - %1$d) * 16][8192].length >= 0 ? 1 : 0;
                        }
                        """.formatted(megabytesOfState)))
                .scene("main", "a", "Big")
                .startStill();

        engine.ask("step 900");

        assertThat(engine.number("a.Big.peak")).isEqualTo(3);
        assertThat(engine.log()).doesNotContain("OutOfMemoryError", "heap is full");
    }

    @Test
    void aCommandThatRunsOutOfMemoryGetsAReply() throws IOException {
        Running engine = game.save("Wide", component("Wide", """
                        java.util.List<String> lines = new java.util.ArrayList<>();
                        public void start() { lines.addAll(java.util.Collections.nCopies(50, "x".repeat(4_000_000))); }
                        """))
                .scene("main", "a", "Wide")
                .startStill();
        engine.ask("step");

        assertThat(engine.refusal("get a.Wide.lines")).contains("memory");
        assertThat(game.molt("--json", "get", "a.Wide.lines").exitedWith(1).out())
                .contains("memory");

        engine.ask("step");
        assertThat(strings(engine.status("suspended"))).isEmpty();
    }
}
