package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code molt agent}: what a program's threads see while a save is applied. */
class AgentThreadsIT extends EndToEnd {
    private PlainProgram program;

    @BeforeEach
    void createProgram() throws IOException {
        game = newGame("threads");
        program = new PlainProgram(game, terminal);
    }

    @Test
    void aNewFieldGetsItsValueOnTheThreadThatFirstUsesIt() throws IOException {
        program.withLauncher().save("Foe", """
                class Foe {
                    // fields
                    Foe() { /* set-up */ }
                    static String thread() { return Thread.currentThread().getName(); }
                    Object show(String line) { return "none"; }
                }""");
        program.build().start();
        assertThat(program.ask("")).isEqualTo("none");

        program.edit(
                "Foe",
                "// fields",
                "static String shared = thread(); String own = thread(); java.util.List<String> made;",
                "/* set-up */",
                "made = new java.util.ArrayList<>(); made.add(thread());",
                "\"none\"",
                "shared + own + made");
        program.reload();

        assertThat(program.ask("")).isEqualTo("mainmain[main]");
        assertThat(program.ask("")).isEqualTo("mainmain[main]");
    }

    @Test
    void aBusyThreadSeesNeitherHalfOfASaveNorOneThatIsUndone() throws IOException {
        program.withLauncher().save("Foe", """
                class Foe {
                    static volatile int last;
                    static volatile boolean sawUndone;
                    static {
                        Thread busy = new Thread(() -> { while (true) { last = cost(); sawUndone |= last < 0; } }, "busy");
                        busy.setDaemon(true);
                        busy.start();
                    }
                    static int cost() { return Table.COSTS[1]; }
                    Object show(String line) { return last + " " + sawUndone; }
                }""");
        program.save("Table", "class Table { static final int[] COSTS = {1, 2}; }");
        Running running = program.build().start();
        running.eventually(() -> assertThat(program.ask("")).isEqualTo("2 false"));

        program.edit("Table", "{1, 2}", "{1, 2, 3}");
        program.reload();
        program.edit("Foe", "Table.COSTS[1]; }", "MORE[0]; } static int[] MORE = {Table.COSTS[2]};");
        program.reload();
        running.eventually(() -> assertThat(program.ask("")).isEqualTo("3 false"));

        program.edit("Foe", "MORE[0]; }", "-1; } static int BAD = Integer.parseInt(\"x\");");
        assertThat(program.refusal()).contains("was undone");
        assertThat(program.ask("")).isEqualTo("3 false");

        program.edit("Foe", "-1; } static int BAD = Integer.parseInt(\"x\");", "MORE[0]; }");
        program.edit("Launcher", "+ \"\"", "+ \"!\"");
        running.awaitLog("Launcher.java:3: the thread 'main' is still running main");
        assertThat(running.log()).doesNotContain("Exception in thread");
    }

    @Test
    void noThreadSeesATableWhileItsStaticBlockRunsAgain() throws IOException {
        program.withLauncher().save("Foe", """
                class Foe {
                    static volatile boolean sawEmpty;
                    static {
                        Thread busy = new Thread(() -> { while (true) { check(); Thread.yield(); } }, "busy");
                        busy.setDaemon(true);
                        busy.start();
                    }
                    static void check() { sawEmpty |= Table.COSTS.isEmpty(); }
                    static void stay() { while (!Table.COSTS.isEmpty()) java.util.concurrent.locks.LockSupport.park(); }
                    Object show(String line) {
                        if (line.equals("stay")) new Thread(Foe::stay, "reader").start();
                        return Table.COSTS + " " + sawEmpty;
                    }
                }""");
        program.save("Table", """
                class Table {
                    static final java.util.Map<String, Integer> COSTS = new java.util.TreeMap<>();
                    static { COSTS.put("axe", slow(1)); }
                    static int slow(int cost) {
                        double sum = 0;
                        for (int i = 0; i < 5_000_000; i++) sum += Math.sqrt(i);
                        return sum > 0 ? cost : 0;
                    }
                }""");
        program.build().start();
        assertThat(program.ask("")).isEqualTo("{axe=1} false");

        program.edit("Table", "slow(1)", "slow(2)");
        program.reload();
        assertThat(program.ask("stay")).isEqualTo("{axe=2} false");

        program.edit("Table", "slow(2)", "slow(3)");
        assertThat(program.refusal()).contains("the save waits", "'COSTS'", "'reader' stays in stay");
        assertThat(program.ask("")).isEqualTo("{axe=2} false");
    }

    /** The busy thread takes the lock and is then held, so the block can never get it while the save lasts. */
    @Test
    void aStaticBlockThatCannotEndIsGivenUpBeforeTheThreadsGoOn() throws IOException {
        program.withLauncher().save("Foe", """
                class Foe {
                    static volatile boolean sawHalf;
                    static final java.util.concurrent.Semaphore GO = new java.util.concurrent.Semaphore(0);
                    static final Thread BUSY = new Thread(Reader::check, "busy");
                    static class Reader {
                        static void check() { GO.acquireUninterruptibly(); synchronized (GO) { sawHalf = Table.size() != 3; } }
                    }
                    Object show(String line) {
                        if (line.equals("start")) { Table.COSTS.add(7); BUSY.start(); }
                        return Table.COSTS + " " + sawHalf + " " + BUSY.isAlive();
                    }
                }""");
        program.save("Table", """
                class Table {
                    static final java.util.List<Integer> COSTS = new java.util.ArrayList<>();
                    static { COSTS.add(1); /* stall */ synchronized (Foe.GO) { COSTS.add(2); } }
                    static int size() { return COSTS.size(); }
                    static void stall() { Foe.GO.release(); while (Foe.BUSY.getState() != Thread.State.TIMED_WAITING) Thread.yield(); }
                }""");
        Running running = program.build().start();
        assertThat(program.ask("start")).isEqualTo("[1, 2, 7] false true");

        program.edit("Table", "/* stall */", "stall();");
        running.awaitLog("the save waits, as a static block must run again, and did not end while the thread 'busy'");
        running.eventually(() -> assertThat(program.ask("")).isEqualTo("[1, 2, 7] false false"));

        program.edit("Table", "stall(); sync", "java.util.stream.Stream.of(5).parallel().forEach(COSTS::add); sync");
        assertThat(program.refusal()).contains("the save waits", "parallel stream");
        program.edit("Table", ".parallel()", "");
        program.reload();
        assertThat(program.ask("")).isEqualTo("[1, 5, 2, 7] false false");
    }
}
