package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.molt.Component;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A patch gives the running classes new code, and keeps every promise that a swap makes. */
class PatchTest extends LiveGameTest {
    private static final String HUB = "public class Hub { public static int f() { return 1; } /*more*/ }";
    private static final String USER = "int v; public void update(float dt) { v = Hub.f(); } /*more*/";

    @BeforeEach
    void needTheAgent() {
        assumeTrue(game.patches());
    }

    /** Reloads, which must patch these scripts and do nothing else. */
    private Report patch(String... scripts) {
        Report report = game.reload();
        assertThat(report.warnings()).isEmpty();
        assertThat(report.patched())
                .containsExactlyInAnyOrderElementsOf(report.reloaded())
                .map(path -> path.replaceAll("scripts/|\\.java", ""))
                .containsExactlyInAnyOrder(scripts);
        return report;
    }

    private Report patchEdit(String script, String from, String to) {
        game.edit(script, from, to);
        return patch(script);
    }

    private List<Object> values(String... paths) {
        return List.of(paths).stream().map(game::get).toList();
    }

    private void playACycle() {
        game.script(
                        "Hub",
                        "static Hub one; User user; Object helper = new Object() {}; /*more*/"
                                + " public void onCreated() { one = this; } int f() { return 1; }")
                .script("User", "int v; public void update(float dt) { Hub.one.user = this; v = Hub.one.f(); }")
                .play("Hub", "User");
    }

    @Test
    void theHubOfACycleIsPatchedAloneAndNothingIsReplaced() {
        playACycle();
        Component hub = game.component("Hub");
        Component user = game.component("User");
        Object helper = game.get("Hub.helper");
        assertThat(patchEdit("Hub", "return 1", "return 2").compiled()).containsExactly("scripts/Hub.java");
        assertThat(game.step(1).get("User.v")).isEqualTo(2);
        assertThat(game.component("Hub")).isSameAs(hub);
        assertThat(game.component("User")).isSameAs(user);
        assertThat(game.get("Hub.helper")).isSameAs(helper);
        assertThat(game.project().scripts().classNamed("Hub")).isSameAs(hub.getClass());
        assertThat(game.project().scripts().classNamed("User")).isSameAs(user.getClass());
    }

    @Test
    void aPrivateMethodThatComesOrGoesCompilesItsFileAlone() {
        playACycle();
        String method = "private int g() { return 2; }";
        game.edit("Hub", "/*more*/", method);
        assertThat(patchEdit("Hub", "return 1", "return g()").compiled()).containsExactly("scripts/Hub.java");
        assertThat(game.step(1).get("User.v")).isEqualTo(2);
        game.edit("Hub", method, "");
        assertThat(patchEdit("Hub", "return g()", "return 3").compiled()).containsExactly("scripts/Hub.java");
        assertThat(game.step(1).get("User.v")).isEqualTo(3);
    }

    @Test
    void noConstructorOrOtherInitializerRuns() {
        game.source(
                        "Count",
                        "public class Count { public static int runs; public static int next() { return ++runs; } }")
                .script("A", """
                        static int shared = Count.next(); static { Count.next(); } int own = Count.next(); { Count.next(); } public A() { Count.next(); }
                        int speed = 1; static final List<String> NAMES = List.of("a"); @ResetOnReload int scratch = 7; String seen;
                        public void update(float dt) { seen = Count.runs + " " + speed + " " + NAMES; }""")
                .play("A");
        game.edit("A", "speed = 1", "speed = 2");
        patchEdit("A", "\"a\"", "\"b\"");
        assertThat(game.step(1).get("A.seen")).isEqualTo("5 2 [b]");
    }

    @Test
    void hooksRunInOrderInTheEditedFileAndItsUsersAndNowhereElse() {
        String hooks = """
                List<String> calls = new ArrayList<>(); @ResetOnReload int scratch = 1; public void start() { scratch = 9; }
                public void beforeReload() { calls.add("before " + scratch + NAME); }
                public ObjectNode serialize() { calls.add("serialize" + NAME); return super.serialize().put("note", "kept"); }
                public void deserialize(ObjectNode in) { super.deserialize(in); scratch = 5; calls.add("deserialize " + in.path("note").asText() + NAME); }
                public void afterReload() { calls.add("after " + scratch + NAME); }""";
        game.script("Hub", "public static String name() { return \" old\"; }" + hooks.replace("NAME", "name()"))
                .script("User", hooks.replace("NAME", "Hub.name()"))
                .script("Loner", hooks.replace("NAME", "\"\""))
                .play("Hub", "User", "Loner");
        values("Hub.calls", "User.calls", "Loner.calls").forEach(calls -> ((List<?>) calls).clear());
        patchEdit("Hub", " old", " new");
        assertThat(values("Hub.calls", "User.calls"))
                .containsOnly(List.of("before 9 old", "serialize old", "deserialize kept new", "after 5 new"));
        assertThat(values("Loner.calls", "Loner.scratch")).containsExactly(List.of(), 9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/*deserialize*/", "/*static*/", "/*reset*/"})
    void aThrowUndoesThePatchAndItsWrites(String place) {
        game.script("A", """
                static final List<String> NAMES = List.of("a"); static final int LIMIT = 10; static int level = 100; static final Integer LAST = /*static*/ Integer.valueOf(0);
                int speed = 1; @ResetOnReload int scratch = 0; @ResetOnReload int last = /*reset*/ Integer.valueOf(0); String hooks = "", seen; IntSupplier held = () -> 1000;
                static int fail() { throw new IllegalStateException("no"); }
                public void start() { scratch = 9; } public void deserialize(ObjectNode in) { int n = /*deserialize*/ 0; }
                public void beforeReload() { hooks += "<"; } public void afterReload() { hooks += ">"; }
                public void update(float dt) { seen = "old " + List.of(NAMES, LIMIT, level, speed, scratch, held.getAsInt()); }""").play("A");
        Report report = game.edit("A", "\"a\"", "\"b\"")
                .edit("A", " = 1", " = 2")
                .edit("A", "-> 1000", "-> 2000")
                .edit("A", "\"old ", "\"new ")
                .edit("A", place, "fail() +")
                .tryReload();
        assertThat(report.errors()).singleElement().asString().contains("A.java:4", "undone");
        assertThat(report.reloaded()).isEmpty();
        assertThat(report.patched()).isEmpty();
        game.step(1);
        assertThat(values("A.seen", "A.hooks", "A.LIMIT")).containsExactly("old [[a], 10, 100, 1, 9, 1000]", "<>", 10);

        patchEdit("A", "fail() +", "");
        assertThat(game.step(1).get("A.seen")).isEqualTo("new [[b], 20, 200, 2, 0, 2000]");
    }

    @Test
    void anUndonePatchBringsBackTheAddedMethodsAndLambdasOfThePatchBefore() {
        game.script("A", """
                int v; IntSupplier held; public void deserialize(ObjectNode in) { /*fault*/ } /*more*/
                public void update(float dt) { v = 0; }""").play("A");
        game.edit("A", "/*more*/", "private int f() { return 1; }");
        patchEdit("A", "v = 0;", "if (held == null) { held = () -> 10; } v = f() + held.getAsInt();");
        game.step(1).edit("A", "return 1", "return 2").edit("A", "-> 10", "-> 20");
        assertThat(game.edit("A", "/*fault*/", "throw new Error();").tryReload().errors())
                .hasSize(1);
        assertThat(game.step(1).get("A.v")).isEqualTo(11);
        patchEdit("A", "throw new Error();", "");
        assertThat(game.step(1).get("A.v")).isEqualTo(22);
    }

    @Test
    void aSaveThatPatchesAFileAndSwapsItsUserLandsWhole() {
        game.source("Hub", HUB).script("User", USER).play("User");
        Class<?> hub = game.project().scripts().classNamed("Hub");
        Report report = game.edit("Hub", "return 1", "return 2")
                .edit("User", "/*more*/", "int first = Hub.f();")
                .forceSwap("User")
                .reload();
        assertThat(report.reloaded()).containsExactlyInAnyOrder("scripts/Hub.java", "scripts/User.java");
        game.step(1);
        assertThat(values("User.v", "User.first")).containsExactly(2, 2);
        assertThat(report.patched()).containsExactly("scripts/Hub.java");
        assertThat(game.project().scripts().classNamed("Hub")).isSameAs(hub);
    }

    @Test
    void aPatchIsUndoneWithTheSwapOfItsUser() {
        game.source("Hub", HUB).script("User", USER).play("User");
        String fault = "int first = Integer.parseInt(\"x\");";
        Report report = game.edit("Hub", "return 1", "return 2")
                .edit("User", "/*more*/", fault)
                .forceSwap("User")
                .tryReload();
        assertThat(report.errors()).singleElement().asString().contains("User.java:2", "undone");
        assertThat(report.reloaded()).isEmpty();
        assertThat(game.step(1).get("User.v")).isEqualTo(1);
        assertThat(game.change("User", fault, "int first;").step(1).get("User.v"))
                .isEqualTo(2);
    }

    @Test
    void aPatchResumesWhatFailedInThatFileAndNothingElse() {
        game.source("Hub", HUB.replace("return 1", "return Integer.parseInt(\"x\")"))
                .script("User", USER)
                .script("Starter", "int v; public void start() { v += Hub.f(); }")
                .script("Loner", "int tries; public void update(float dt) { tries++; throw new Error(); }")
                .play("User", "Starter", "Loner");
        assertThat(game.world().faults().suspended()).hasSize(3);
        patchEdit("Hub", "\"x\"", "\"4\"");
        game.step(2);
        assertThat(values("User.v", "Starter.v", "Loner.tries")).containsExactly(4, 4, 1);
        assertThat(game.suspended()).contains("Loner.Loner").doesNotContain("User", "Starter");
    }

    @Test
    void failuresNameTheLinesOfTheNewestSource() {
        game.script("A", "int zero; public void update(float dt) { /*body*/ }\n/*more*/")
                .play("A");
        patchEdit("A", "/*body*/", "\n\nzero /= zero;");
        assertThat(game.step(1).suspended()).startsWith("A.java:4: A.A failed in update");

        game.edit("A", "/*more*/", "private void f() {\nzero %= zero; }");
        patchEdit("A", "zero /= zero;", "f();");
        assertThat(game.step(1).suspended())
                .startsWith("A.java:6: A.A failed in update")
                .contains("A.java:4");

        patchEdit("A", "zero %= zero;", "Runnable r = () -> {\nzero %= zero; };\nr.run();");
        assertThat(game.step(1).suspended()).startsWith("A.java:7: ").contains("A.java:8", "A.java:4");

        patchEdit("A", "int zero;", "// Only this comment is new.\nint zero;");
        assertThat(game.step(1).suspended()).startsWith("A.java:8: ").contains("A.java:9", "A.java:5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"while (true) {}", "Runnable r = () -> { while (true) {} }; r.run();", "f();"})
    void aRunawayInANewPrivateMethodIsEnded(String runaway) {
        game.timeLimit(Duration.ofMillis(400))
                .script("A", "int n; public void update(float dt) { n++; }\n/*more*/")
                .play("A");
        game.edit("A", "/*more*/", "private void f() { " + runaway + " }");
        patchEdit("A", "n++;", "f();");
        assertThat(game.step(1).suspended()).startsWith("A.java:3: A.A failed in update");
        patchEdit("A", "{ " + runaway + " }\n}", "{ n = -1; }\n}");
        assertThat(game.step(1).get("A.n")).isEqualTo(-1);
    }

    /** The JVM never tries a failed static initializer again, so new code in the same class would not help. */
    @Test
    void aClassWhoseStaticInitializerThrewIsUsableAfterTheFix() {
        game.source(
                        "Hub",
                        "public class Hub { static int n = read(); public static int f() { return n; }"
                                + " static int read() { return Integer.parseInt(\"x\"); } }")
                .script("User", USER)
                .play("User");
        assertThat(game.suspended()).contains("User.User");
        assertThat(game.change("Hub", "\"x\"", "\"4\"").step(1).suspended()).isEmpty();
        assertThat(game.get("User.v")).isEqualTo(4);
    }

    @Test
    void aClassIsUsableAfterAFixOfAnotherFileThatMadeItsStaticInitializerThrow() {
        game.source("Source", "public class Source { public static int read() { return Integer.parseInt(\"x\"); } }")
                .source("Hub", "public class Hub { static int n = Source.read(); public static int f() { return n; } }")
                .script("User", USER)
                .play("User");
        assertThat(game.suspended()).contains("User.User");
        assertThat(game.change("Source", "\"x\"", "\"4\"").step(1).suspended()).isEmpty();
        assertThat(game.get("User.v")).isEqualTo(4);
    }

    @Test
    void aScriptWhoseConstructorThrewCanBeMadeAfterAPatch() {
        game.script("A", "public int n; public A() { n = Integer.parseInt(\"x\"); }")
                .play();
        assertThatThrownBy(() -> game.spawn("first", "A")).hasMessageStartingWith("A.java:2: ");
        patchEdit("A", "\"x\"", "\"4\"");
        assertThat(game.spawn("A", "A").get("A.n")).isEqualTo(4);
    }

    @Test
    void aHookThatWasEmptyIsCalledOnceItHasABody() {
        game.script(
                        "A",
                        "int n; public void update(float dt) {/*1*/} public void lateUpdate(float dt) {/*2*/} public void afterReload() {/*3*/}")
                .play("A");
        game.edit("A", "/*1*/", "n += 1;").edit("A", "/*2*/", "n += 10;");
        patchEdit("A", "/*3*/", "n += 100;");
        assertThat(game.step(1).get("A.n")).isEqualTo(111);
    }

    @Test
    void stopGivesAnEditedInitializerToPropertiesThatTheSceneDidNotSet() {
        game.script("A", "public int speed = 1; public void update(float dt) { speed += 100; }")
                .open()
                .spawn("plain", "A")
                .spawn("tuned", "A")
                .set("tuned", "speed", 7)
                .step(1);
        patchEdit("A", "speed = 1;", "speed = 3;");
        assertThat(values("plain.speed", "tuned.speed")).containsExactly(101, 107);
        game.project().session().stop();
        assertThat(values("plain.speed", "tuned.speed")).containsExactly(3, 7);
    }

    @Test
    void aPropertyThatIsSetToItsFormerDefaultStaysInTheScene() {
        game.script("A", "public int speed = 1;").open().spawn("plain", "A").spawn("tuned", "A");
        game.world().scenes().capture();
        patchEdit("A", "speed = 1;", "speed = 3;");
        game.set("tuned", "speed", 1).step(1);
        patchEdit("A", "speed = 3;", "speed = 5;");
        game.project().session().stop();
        assertThat(values("plain.speed", "tuned.speed")).containsExactly(5, 1);
    }

    @Test
    void patchesOutlastASwapAStopAndARestart() {
        game.source("Hub", HUB).script("User", USER).play("User");
        game.edit("Hub", "/*more*/", "private static int g() { IntSupplier s = () -> 20; return s.getAsInt(); }");
        patchEdit("Hub", "return 1", "return g()");
        patchEdit("User", "Hub.f()", "Hub.f() + 1");

        assertThat(game.forceSwap("User").reload().patched()).isEmpty();
        assertThat(game.step(1).get("User.v")).isEqualTo(21);

        game.project().session().stop();
        assertThat(game.step(1).get("User.v")).isEqualTo(21);
        patchEdit("Hub", "-> 20", "-> 30");
        assertThat(game.step(1).get("User.v")).isEqualTo(31);

        game.close();
        game.play("User");
        assertThat(game.log.latest()).last().asString().contains("0 files, 2 cached");
        assertThat(game.get("User.v")).isEqualTo(31);
        patchEdit("Hub", "-> 30", "-> 40");
        assertThat(game.step(1).get("User.v")).isEqualTo(41);
    }

    @Test
    void aPatchedFileKeepsItsCodeWhenAFileThatItUsesIsSwapped() {
        game.source("Hub", HUB).script("User", "IntSupplier held; " + USER).play("User");
        game.edit("User", "/*more*/", "private int g() { return Hub.f() * 10; }");
        patchEdit("User", "v = Hub.f();", "if (held == null) { held = () -> g() + 1; } v = held.getAsInt();");
        assertThat(game.step(1).get("User.v")).isEqualTo(11);
        game.edit("Hub", "return 1", "return 2").change("Hub", "/*more*/", "int more;");
        assertThat(game.step(1).get("User.v")).isEqualTo(21);
    }

    @Test
    void aRunningThreadCallsTheNewCode() {
        game.script("A", """
                final AtomicInteger seen = new AtomicInteger(); volatile boolean done; int f() { return 1; }
                public void start() { new Thread(() -> { while (!done) { seen.set(f()); LockSupport.parkNanos(1_000_000); } }).start(); }""".replace("LockSupport", "java.util.concurrent.locks.LockSupport"));
        Component script = game.play("A").component("A");
        AtomicInteger seen = (AtomicInteger) game.get("A.seen");
        try {
            await().until(() -> seen.get() == 1);
            patchEdit("A", "return 1", "return 2");
            assertThat(game.component("A")).isSameAs(script);
            await().until(() -> seen.get() == 2);
        } finally {
            game.set("A", "done", true);
        }
    }

    @Test
    void patchedClassesUnloadAfterASwap() {
        game.script("A", """
                int v; IntSupplier held = () -> 0; static final List<String> NAMES = List.of("a"); /*more*/
                public void update(float dt) { v = held.getAsInt(); }""").play("A");
        for (int i = 0; i < 3; i++) {
            game.edit(
                            "A",
                            "/*more*/",
                            "private int f" + i + "() { IntSupplier s = () -> 1; return s.getAsInt(); } /*more*/")
                    .edit("A", "List.of(", "List.of(\"b\", ");
            patchEdit("A", "v = ", "v = f" + i + "() + ");
            assertThat(game.step(1).get("A.v")).isEqualTo(i + 1);
        }
        assertThat(game.forceSwap("A").reload().patched()).isEmpty();
        assertThat(game.step(1).get("A.v")).isEqualTo(3);
        game.assertOldCodeUnloads();
    }
}
