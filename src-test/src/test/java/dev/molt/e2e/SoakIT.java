package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A long day of editing in little memory. The property {@code molt.soak.reloads} says how long. */
@Tag("slow")
class SoakIT extends EndToEnd {
    private static final int RELOADS = Integer.getInteger("molt.soak.reloads", 100);

    /** Each frame adds the version three times over, through three kinds of callback. */
    private static final String LEDGER = """
            public record Entry(int version, String note) {}
            enum Side { LEFT, RIGHT }
            public Entry last = new Entry(0, "none");
            public int mark;
            long sum;
            final java.util.Map<Entry, Side> seen = new java.util.HashMap<>();
            final Runnable lambda = () -> sum += VERSION;
            final Runnable anonymous = new Runnable() { public void run() { sum += VERSION; } };
            @Override public void start() { ticker().bind(this, dt -> sum += VERSION); }
            @Override public void update(float dt) {
                lambda.run();
                anonymous.run();
                last = new Entry(VERSION, "mark " + mark);
                seen.put(new Entry(VERSION % 5, last.toString().substring(0, 5)), Side.LEFT);
                FAULT
            }
            """;

    @Test
    void stateSurvivesAndOldLoadersGoThroughManyReloads() throws IOException {
        terminal.environment().put("MOLT_OPTS", "-XX:MaxMetaspaceSize=96m -Xmx256m");
        Running engine = save(0, "").start("--stopped", "--no-watch", "--swap");
        engine.ask("spawn a Ledger", "step");

        long sum = 0;
        for (int version = 1; version <= RELOADS; version++) {
            failOnTheWayTo(version, engine);
            boolean throwing = version % 10 == 0;
            save(version, throwing ? "throw new IllegalStateException(\"soak \" + last);" : "");
            assertThat(strings(engine.ask("reload").path("warnings"))).isEmpty();
            engine.ask("set a.Ledger.mark " + version, "step");
            // A suspended component's binding misses its turn.
            sum += (throwing ? 2L : 3L) * version;
            assertThat(engine.ask("get a.Ledger.last").path("note").asText()).isEqualTo("mark " + version);
            if (throwing) {
                assertThat(engine.status("suspended")).hasSize(1);
                assertThat(engine.number("a.Ledger.sum")).isEqualTo(sum);
            }
        }

        assertThat(engine.number("a.Ledger.sum")).isEqualTo(sum);
        engine.eventually(
                () -> assertThat(engine.ask("leaks").required("loaders")).hasSizeLessThanOrEqualTo(2));
        assertThat(engine.quit().err()).doesNotContain("OutOfMemoryError");
    }

    /** Now and then, a save that does not compile or whose new initializer throws. */
    private void failOnTheWayTo(int version, Running engine) throws IOException {
        if (version % 10 == 3) {
            save(version, "missing();");
            assertThat(engine.refusal("reload")).contains("Ledger.java:17");
        } else if (version % 10 == 6) {
            save(version, "} int bad = Integer.parseInt(\"x\"); void unused() {");
            assertThat(engine.refusal("reload")).contains("Ledger.java:17", "undone");
        }
    }

    private Game save(int version, String fault) throws IOException {
        return game.save(
                "Ledger",
                component(
                        "Ledger",
                        LEDGER.replace("VERSION", String.valueOf(version)).replace("FAULT", fault)));
    }
}
