package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.storage.SaveFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RerunTest extends TimeTest {
    @Test
    void rerunOfAScriptCoversEveryInstanceAndMakesNoDoubles() {
        editor.script("B", "")
                .script(
                        "A",
                        "int size; public void start() { size = 1; world().spawn(\"hat\"); actor().add(new B()); }")
                .start(Settings.DEFAULT, false)
                .run("spawn a A", "spawn b A", "step");
        change("A", "size = 1", "size = 2");
        editor.run("rerun A", "rerun a.A", "step");
        assertThat(List.of(editor.get("a.A.size"), editor.get("b.A.size"))).containsOnly("2");
        assertThat(result("status").get("actors").asInt()).isEqualTo(4);
        assertThat(result("status").get("suspended")).isEmpty();
    }

    @Test
    void rerunPlaysTheSameInputCommandsAndChanceOnASaveThatWaited() {
        editor.script("A", """
    static class Skin { /*field*/ Skin(String name) { /*set*/ } } Skin skin = new Skin("dark".trim()); public int bonus; int walked; double luck;
    public void update(float dt) { luck += Math.random(); if (input().down("right")) walked += 1 + bonus; }""").start(Settings.DEFAULT, false).run("spawn a A");
        assertThat(editor.refusal("rerun")).contains("stopped");
        editor.run(
                "step 10",
                "key right down",
                "step 4",
                "set a.A.bonus 9",
                "step 3",
                "key right up",
                "step 3",
                "set a.A.bonus 5");
        String luck = editor.get("a.A.luck");
        editor.script("A", """
    static class Skin { String label; Skin(String name) { label = name; } } Skin skin = new Skin("dark".trim()); public int bonus; int walked; double luck;
    public void update(float dt) { luck += Math.random(); if (input().down("right")) walked += 1 + bonus; }""");
        assertThat(editor.refusal("reload")).contains("waits", "label");

        assertThat(editor.run("rerun")).isEqualTo("played 20 frames again on the newest code");
        assertThat(Stream.of("skin.label", "walked", "bonus", "luck").map(field -> editor.get("a.A." + field)))
                .containsExactly("\"dark\"", "34", "5", luck);
        assertThat(result("status").get("errors")).isEmpty();
        assertThat(editor.run("seek 12", "get a.A.walked")).isEqualTo("2");
    }

    /** Plays 40 frames of a walk, and saves an edit that cannot land. {@code edit} has more of that save, as pairs of old and new text. */
    private void walkAndWait(Settings settings, String more, String... edit) {
        String body = WALKER
                + "static class Skin { /*field*/ Skin(String name) { /*set*/ } } Skin skin = new Skin(\"dark\".trim());"
                + more;
        editor.script("A", body).start(settings, false).run("spawn a A");
        editor.run("step 10", "key right down", "step 20", "key right up", "set a.A.pace 2", "step 10");
        body = body.replace("/*field*/", "String label;").replace("/*set*/", "label = name;");
        for (int i = 0; i < edit.length; i += 2) {
            body = body.replace(edit[i], edit[i + 1]);
        }
        assertThat(editor.script("A", body).refusal("reload")).contains("The old code runs on");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/*more*/|static int bad = 1 / Integer.parseInt(\"0\");|by zero",
                "/*more*/|public A() { throw new Error(\"no way\"); }|no way",
                "/*start*/|throw new Error(\"no way\");|a.A failed in start",
                "x += pace;|x += pace / (15 - (int) world().frame());|at frame 16: A.java:3",
                "x += pace;|world().quit();|the game ends there",
                "public int pace = 1;|static final int pace = 1;|'set a.A.pace 2' cannot be applied again"
            })
    void aFailedRerunLeavesTheWorldItsHistoryAndTheWaitingSave(String from, String to, String cause) {
        walkAndWait(
                Settings.DEFAULT, "static int starts; public void start() { starts++; /*start*/ } /*more*/", from, to);
        editor.run("seek 35", "set a.A.x 99");
        JsonNode status = result("status");
        String log = log();

        assertThat(editor.refusal("rerun")).contains(cause, "as it was, at frame 35");
        assertThat(result("status")).isEqualTo(status);
        assertThat(status.at("/rerun/saveWaits").asBoolean()).isTrue();
        assertThat(log()).isEqualTo(log);
        assertThat(result("timeline").get("last").asInt()).isEqualTo(40);
        assertThat(number("a.A.x")).isEqualTo(99);
        assertThat(number("a.A.x", "undo")).isEqualTo(20);
        assertThat(number("a.A.x", "seek 12", "step 3")).isEqualTo(5);
        assertThat(number("A.starts")).isOne();
        assertThat(editor.refusal("get a.A.skin.label")).contains("label");
        assertThat(result("leaks").get("loaders")).isEmpty();

        amend(to, from);
        editor.run("rerun");
        assertThat(editor.get("a.A.skin.label")).isEqualTo("\"dark\"");
        assertThat(result("status").at("/rerun/saveWaits").asBoolean()).isFalse();
        assertThat(result("leaks").get("loaders")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aPlayBeyondTheHistoryIsRunWholeAndCanBeTakenBack(int seconds) {
        editor.write("molt.json", "{\"history\": " + seconds + "}");
        walkAndWait(
                new SettingsFile(Project.at(folder), settings -> settings, new Log()).current(),
                "public void lateUpdate(float dt) { /*late*/ }",
                "/*late*/",
                "assert world().frame() < 500;");
        editor.run("step 900");
        assertThat(editor.refusal("rerun")).contains("at frame 501");
        assertThat(number("a.A.x", "key right down", "step")).isEqualTo(22);
        amend("< 500", "< 5000");
        assertThat(number("a.A.x", "key right up", "rerun", "step")).isEqualTo(22);
        assertThat(result("timeline").get("first").asInt()).isGreaterThan(600);
    }

    @Test
    void theFirstPlaysLastHooksRunOnceAndOnlyAfterASuccess() {
        String key = "molt.test." + folder.getFileName();
        walkAndWait(Settings.DEFAULT, """
                static String version = "old"; public void start() { /*start*/ }
                public void onStopped() { System.setProperty("KEY", System.getProperty("KEY", "") + version + x + " "); }
                """.replace("KEY", key), "/*start*/", "assert false;", "\"old\"", "\"new\"");
        editor.refusal("rerun");
        assertThat(System.getProperty(key)).isNull();
        amend("assert false;", "");
        editor.run("rerun");
        assertThat(System.clearProperty(key)).isEqualTo("old20 ");
        assertThat(editor.run("step", "get A.version")).isEqualTo("\"new\"");
        assertThat(number("a.A.x", "seek 15")).isEqualTo(5);
    }

    @Test
    void theFirstPlayLeavesAHostsObjectBeforeTheNewOneMeetsIt() {
        List<String> bodies = new CopyOnWriteArrayList<>();
        begin("""
                public void start() { world().host(List.class).add("body"); /*start*/ }
                public void onDestroyed() { world().host(List.class).clear(); }""");
        session().world().context().setHostObjects(List.of(bodies));
        editor.run("step 3", "rerun");
        assertThat(bodies).containsExactly("body");
        change("A", "/*start*/", "assert false;");
        assertThat(editor.refusal("rerun")).contains("at frame 3, but for any thread", "of A");
        assertThat(bodies).containsExactly("body");
    }

    @Test
    void aFailedRerunSparesTheThreadsOfAScriptThatUsesTheHostElsewhere() {
        begin("""
                boolean isOpen;
                static final java.util.concurrent.CountDownLatch ENDED = new java.util.concurrent.CountDownLatch(1);
                public void start() { world().host(List.class).size(); /*start*/ }
                public void update(float dt) { isOpen = ENDED.getCount() == 1; }
                public void onDestroyed() { ENDED.countDown(); }""");
        session().world().context().setHostObjects(List.of(new ArrayList<String>()));
        editor.run("step 3");
        change("A", "/*start*/", "assert false;");
        assertThat(editor.refusal("rerun")).endsWith("The game is as it was, at frame 3.");
        assertThat(editor.run("step", "get a.A.isOpen")).isEqualTo("true");
    }

    @Test
    void aFailedRerunLeavesAHostsObjectAsItWas() {
        List<String> bodies = new ArrayList<>();
        begin("""
                public void start() { world().host(List.class).add("body"); } public void update(float dt) { /*update*/ }
                public void onStopped() { world().host(List.class).remove("body"); }""");
        session().world().context().setHostObjects(List.of(bodies));
        editor.run("step 3");
        bodies.add("the host's own");
        change("A", "/*update*/", "assert false;");
        editor.refusal("rerun");
        assertThat(bodies).containsExactly("body", "the host's own");
    }

    @Test
    void aScriptThatUsesNoHostObjectGetsItsLastHooksOnlyAfterASuccess() {
        String key = "molt.test." + folder.getFileName();
        List<String> bodies = new ArrayList<>();
        editor.script("B", """
                public void start() { world().host(List.class).add("body"); }
                public void onStopped() { world().host(List.class).clear(); }""");
        begin("""
                public void start() { /*start*/ }
                public void onStopped() { System.setProperty("KEY", System.getProperty("KEY", "") + "old"); }""".replace("KEY", key));
        session().world().context().setHostObjects(List.of(bodies));
        editor.run("spawn b B", "step 3");
        change("A", "/*start*/", "assert false;");
        editor.refusal("rerun");
        assertThat(System.getProperty(key)).isNull();
        change("A", "assert false;", "");
        editor.run("rerun");
        assertThat(System.clearProperty(key)).isEqualTo("old");
        assertThat(bodies).containsExactly("body");
    }

    @Test
    void aRerunReadsTheSavedGamesThatThePlayFoundAndWritesNone() {
        editor.write("scenes/next.json", "{\"actors\": [{\"name\": \"b\", \"components\": [{\"script\": \"A\"}]}]}");
        begin("""
                int found; public void start() { byte[] saved = world().storage().read("runs"); found = saved == null ? 0 : saved[0];
                    world().storage().write("runs", new byte[] {(byte) (found + 1)}); }
                public void update(float dt) { if (world().frame() == 5) world().loadScene("next"); }""");
        session().world().storage().keepIn(SaveFolder.inDevelopment(Project.at(folder)));
        assertThat(number("b.A.found", "step 10")).isOne();
        change("A", "found + 1", "found + 10");
        assertThat(number("b.A.found", "rerun")).isEqualTo(10);
        assertThat(number("a.A.found", "stop", "step")).isEqualTo(2);
    }

    @Test
    void aKnownSuspensionAndAResumeThatIsNoLongerNeededFailNoRerun() {
        editor.script("B", "public void update(float dt) { throw new Error(); }");
        begin("int n; public void update(float dt) { assert ++n != 2; }");
        editor.run("spawn b B", "step 3", "resume a", "step");
        change("A", "!= 2", "> 0");
        assertThat(number("a.A.n", "rerun")).isEqualTo(4);
        assertThat(result("status").get("suspended")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pause", "stop"})
    void aLongRerunShowsItsProgressAndCanBeStopped(String command) {
        walkAndWait(
                Settings.DEFAULT,
                "public void lateUpdate(float dt) { /*late*/ }",
                "/*late*/",
                "if (world().catchingUp()) java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);");
        editor.run("step 20000");
        CompletableFuture<String> rerun = CompletableFuture.supplyAsync(() -> editor.refusal("rerun"));
        eventually(
                () -> assertThat(result("status").at("/rerun/target").asInt()).isEqualTo(20_040));
        assertThat(editor.refusal("set a.A.x 1")).contains("under way");
        editor.run(command);
        assertThat(rerun.join()).contains("was stopped", "as it was, at frame 20040");
        assertThat(number("a.A.x")).isEqualTo(command.equals("pause") ? 20 : 0);
        assertThat(result("status").get("errors")).hasSize(command.equals("pause") ? 1 : 0);
    }

    /** Edits the save that waits, which then still waits. */
    private void amend(String from, String to) {
        editor.write("scripts/A.java", editor.read("scripts/A.java").replace(from, to));
        assertThat(editor.refusal("reload")).contains("waits");
    }
}
