package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reload happens whole or not at all. */
class RollbackTest extends LiveGameTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "int added = fail();",
                "static { fail(); }",
                "int length = System.getProperty(\"no.such\").length();",
                "static String none; static int length = none.length();",
                "public void deserialize(ObjectNode in) { fail(); }",
                "public int hashCode() { return fail(); }",
                "int added = spin(); int spin() { while (size > 0) {} return 0; }",
                "static { while (forever()) {} } static boolean forever() { return true; }",
            })
    void afterAThrowTheOldCodeRunsOnWithEverythingAsItWas(String fault) {
        game.timeLimit(Duration.ofMillis(500))
                .source("Named", "public interface Named { int rev(); }")
                .source("A", """
                public class A extends Component implements Named { int size = 1; String hooks = ""; static int fail() { throw new IllegalStateException("no"); }
                /*fault*/
                Set<A> self = new HashSet<>(); List<A> list = new ArrayList<>(); IntSupplier call = () -> rev(); AtomicReference<A> cell = new AtomicReference<>(); boolean whole;
                public int rev() { return 1; }
                public void start() { self.add(this); list.add(this); cell.set(this); }
                public void update(float dt) { whole = self.contains(this) && list.get(0) == this && cell.get() == this && call.getAsInt() == rev(); }
                public void beforeReload() { hooks += "<"; } public void afterReload() { hooks += ">"; } }
                """)
                .script(
                        "Holder",
                        "Named one; Object[] many; int sum; public void start() { one = world().first(Named.class); many = new Object[] {one}; }"
                                + " public void update(float dt) { sum = one.rev() + ((Named) many[0]).rev() + world().first(Named.class).rev(); }")
                .play("A", "Holder");
        Component before = game.component("A");
        Report report = game.edit("A", "return 1", "return 2")
                .edit("A", "/*fault*/", fault)
                .forceSwap("A")
                .tryReload();
        assertThat(report.errors()).singleElement().asString().contains("A.java:2", "undone");
        game.step(1);
        assertThat(game.component("A")).isSameAs(before);
        assertThat(List.of("A.whole", "A.hooks", "Holder.sum")).map(game::get).containsExactly(true, "<>", 3);
        game.change("A", fault, "").step(1);
        assertThat(List.of("A.whole", "Holder.sum")).map(game::get).containsExactly(true, 6);
    }

    @Test
    void anEditedInitializerOfACarriedStaticStillUndoesTheReloadIfItThrows() {
        game.script("A", "static String none; static int n = 1; public void start() { n = 5; }")
                .play("A");
        assertThat(game.edit("A", "n = 1", "n = none.length()").tryReload().errors())
                .singleElement()
                .asString()
                .contains("A.java:2", "initializer failed");
        assertThat(game.change("A", "none.length()", "2").get("A.n")).isEqualTo(5);
    }

    @Test
    void aComparatorThatThrowsLeavesItsContainerInOrder() {
        game.script(
                        "A",
                        "Set<Integer> set = new TreeSet<>((x, y) -> y - x); public void start() { set.addAll(List.of(0, 1, 2)); }")
                .play("A");
        assertThat(game.edit("A", "y - x", "y / (x - x)").tryReload().errors())
                .singleElement()
                .asString()
                .contains("A.java:2", "by zero");
        assertThat(game.get("A.set")).hasToString("[2, 1, 0]");
    }

    @Test
    void aNewInitializerThatThrowsIsNamedByItsLineAlsoWhereItSharesThat() {
        game.script("A", "int a = 1; /*more*/").play("A");
        assertThat(game.edit("A", "/*more*/", "int b = Integer.parseInt(\"x\");")
                        .tryReload()
                        .errors())
                .singleElement()
                .asString()
                .startsWith("A.java:2: ");
    }

    @Test
    void aComponentThatUndoneCodeAddedDoesNotStay() {
        game.script("A", "int v; public void update(float dt) { v = 1; } /*fault*/")
                .play("A");
        String fault =
                "public void deserialize(ObjectNode in) { world().spawn(\"twin\").add(new A()); throw new Error(); }";
        assertThat(game.edit("A", "/*fault*/", fault).tryReload().errors()).hasSize(1);
        assertThat(game.world().all(Component.class)).containsExactly(game.component("A"));
        game.edit("A", "v = 1", "v = 2").change("A", fault, "").step(1);
        assertThat(game.get("A.v")).isEqualTo(2);
    }

    @Test
    void aComponentAddedTooLateToBeCarriedDoesNotStayOnTheOldCode() {
        game.script("A", """
                        boolean armed;
                        public ObjectNode serialize() { if (armed) { armed = false; world().spawn("twin").add(new A()); } return super.serialize(); }
                        """).play("A").set("A", "armed", true);
        assertThat(game.forceSwap("A").reload().warnings())
                .singleElement()
                .asString()
                .contains("A.java", "1 component", "afterReload");
        assertThat(game.world().all(Component.class)).containsExactly(game.component("A"));
    }

    @Test
    void anUnrelatedFileLandsBesideOneThatIsUndone() {
        game.script("A", "/*fault*/")
                .script("B", "int v; public void update(float dt) { v = 1; }")
                .play("A", "B");
        Report report = game.edit("A", "/*fault*/", "int n = Integer.parseInt(\"x\");")
                .edit("B", "v = 1", "v = 2")
                .tryReload();
        assertThat(report.reloaded()).containsExactly("scripts/B.java");
        assertThat(report.errors()).hasSize(1);
        assertThat(game.step(1).get("B.v")).isEqualTo(2);
    }

    @Test
    void aBrokenBeforeReloadCanStillBeFixed() {
        game.script("A", "int n; public void beforeReload() { n /= n; }").play("A");
        assertThat(game.edit("A", "n /= n", "n++").reload().warnings())
                .singleElement()
                .asString()
                .contains("A.java:2", "beforeReload");
        assertThat(game.touch("A").get("A.n")).isEqualTo(1);
    }

    @Test
    void aClassWhoseInitializerRanOverTheTimeLimitIsUsableAfterItsUserReloads() {
        game.timeLimit(Duration.ofMillis(300))
                .source("Gate", "public class Gate { public static volatile boolean shut = true; }")
                .source(
                        "Tables",
                        "public class Tables { public static final int SIZE; static { while (Gate.shut) {} SIZE = 7; } }")
                .script(
                        "A",
                        "int n; public void update(float dt) { n = Tables.SIZE; } public void beforeReload() { Gate.shut = false; }")
                .play()
                .spawn("A", "A")
                .step(1);
        assertThat(game.suspended()).contains("Tables.java");
        assertThat(game.change("A", "n = Tables.SIZE", "n = Tables.SIZE + 1")
                        .step(1)
                        .get("A.n"))
                .isEqualTo(8);
    }
}
