package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Callbacks that are still held run the new code on the new objects. */
class CallbackTest extends LiveGameTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "() -> base + 1",
                "this::compute",
                "new IntSupplier() { public int getAsInt() { return base + 1; } }",
                "wrap(Function.<Integer>identity().andThen(x -> x + base + 1))",
                "wrap(Function.<Integer>identity().andThen(new Function<Integer, Integer>() { public Integer apply(Integer x) { return base + 1; } }))",
                "wrap(new Adder().andThen(x -> x))",
                "adapt(() -> base + 1)",
                "adapt(new Own() { public int get() { return base + 1; } })",
                "((Supplier<IntSupplier>) () -> () -> base + 1).get()",
                "(IntSupplier & java.io.Serializable) () -> base + 1",
                "new Object() { IntSupplier inner() { return () -> base + 1; } }.inner()",
                "local(0)",
            })
    void aHeldCallbackRunsTheNewCodeOnTheNewObject(String callback) {
        game.script("A", """
                interface Own { int get(); }
                class Adder implements Function<Integer, Integer> { public Integer apply(Integer x) { return base + 1; } }
                int base, result; IntSupplier held;
                int compute() { return base + 1; }
                static IntSupplier wrap(Function<Integer, Integer> f) { return () -> f.apply(0); }
                static IntSupplier adapt(Own own) { return own::get; }
                IntSupplier local(int extra) { class Local implements IntSupplier { public int getAsInt() { return extra + base + 1; } } return new Local(); }
                public void start() { /*above*/ held = %s; }
                public void update(float dt) { result = held.getAsInt(); }
                """.formatted(callback)).play("A");
        game.edit("A", "/*above*/", "IntSupplier decoy = () -> -1; Object other = new Object() {};")
                .change("A", "base + 1", "base + 2");
        game.change("A", "base + 2", "base + 3").set("A", "base", 100).step(1);
        assertThat(game.suspended()).isEmpty();
        assertThat(game.get("A.result")).isEqualTo(103);
        game.assertOldCodeUnloads();
    }

    @Test
    void capturesAreCarriedByNameAndThisMayBeAdded() {
        game.script("A", """
                int bonus = 100, result; LongSupplier held;
                public void start() { int x = (int) world().frame() + 9; long y = x - 7; held = () -> x - y; }
                public void update(float dt) { result = (int) held.getAsLong(); }
                """).play("A");
        assertThat(game.change("A", "x - y", "y - x").step(1).get("A.result")).isEqualTo(-7);
        assertThat(game.change("A", "y - x", "y - x + bonus").step(1).get("A.result"))
                .isEqualTo(93);
        assertThat(game.edit("A", "long y", "long z")
                        .change("A", "y - x", "z - x")
                        .step(1)
                        .get("A.result"))
                .isEqualTo(93);
    }

    @Test
    void neighboursUnderOneAnchorAreKeptApart() {
        game.script("A", """
                int a, b, c; List<Runnable> hooks = new ArrayList<>();
                public void start() { /*first*/ hooks.add(() -> a += 1); hooks.add(() -> b += 1); hooks.add(() -> c += 5); hooks.add(() -> c += 5 /*last*/); }
                public void update(float dt) { hooks.forEach(Runnable::run); }
                """).play("A");
        game.change("A", "5 /*last*/", "500")
                .edit("A", "/*first*/", "hooks.add(() -> System.gc());")
                .change("A", "+= 1)", "+= 10)")
                .step(1);
        assertThat(List.of("a", "b", "c")).map(field -> game.get("A." + field)).containsExactly(11, 11, 515);
    }

    @Test
    void anEditedComparatorResortsItsContainers() {
        game.script("A", """
                Set<Integer> set = new TreeSet<>(Comparator.comparing((Integer n) -> +n)); Queue<Integer> queue = new PriorityQueue<>((x, y) -> +(x - y));
                public void start() { set.addAll(List.of(2, 3, 1)); queue.addAll(set); }
                """).play("A");
        game.change("A", "-> +", "-> -");
        assertThat(game.get("A.set")).hasToString("[3, 2, 1]");
        assertThat(((Queue<?>) game.get("A.queue")).peek()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "() -> n++",
                "new Runnable() { public void run() { n++; } }",
                "new Job() { public void run() { n++; } }"
            })
    void aCallbackThatIsGoneWarnsOnceAndDoesNothing(String callback) {
        game.script(
                        "A",
                        "static abstract class Job implements Runnable {} int n; Runnable hook;\npublic void start() { hook = "
                                + callback + "; }\npublic void update(float dt) { hook.run(); }")
                .play("A");
        assertThat(game.edit("A", "hook = " + callback + ";", "").reload().warnings())
                .singleElement()
                .asString()
                .startsWith("A.java:3: ");
        assertThat(game.step(1).touch("A").step(1).get("A.n")).isEqualTo(1);
        assertThat(game.suspended()).isEmpty();
    }

    @Test
    void aCallbackThatIsGoneThrowsIfItMustReturnAValue() {
        game.script(
                        "A",
                        "IntSupplier value;\npublic void start() { int x = hashCode(), y = x + 1; value = () -> x; }\npublic void update(float dt) { value.getAsInt(); }")
                .play("A");
        assertThat(game.edit("A", "() -> x", "null").reload().warnings()).hasSize(1);
        assertThat(game.step(1).suspended()).startsWith("A.java:4: ").contains("A.java:3 is gone");
    }

    @Test
    void aRemovedLambdaThatNobodyHoldsGetsNoWarning() {
        game.script(
                        "A",
                        "int n; void twice(Runnable r) { r.run(); r.run(); } public void update(float dt) { twice(() -> n++); }")
                .play("A");
        assertThat(game.change("A", "twice(() -> n++);", "n--;").step(1).get("A.n"))
                .isEqualTo(1);
    }

    @Test
    void aLambdaThatOnlyTheJdkHoldsIsRetargetedToo() {
        game.script(
                        "A",
                        "int n; CompletableFuture<Void> gate = new CompletableFuture<>(); public void start() { gate.thenRun(() -> n = 1); }")
                .play("A");
        game.forceSwap("A").change("A", "n = 1", "n = 2");
        ((CompletableFuture<?>) game.get("A.gate")).complete(null);
        assertThat(game.get("A.n")).isEqualTo(2);
    }
}
