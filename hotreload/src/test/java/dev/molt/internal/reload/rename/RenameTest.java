package dev.molt.internal.reload.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.control.document.EditorTest;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenameTest extends EditorTest {
    private static final String JUMPER = "public int jump = 6; int y; public void update(float dt) { y = jump; }";
    private static final String LEVEL = "{actors: [{name: 'a', components: [{script: 'A', properties: {jump: 8}}]}]}";

    /** As an IDE does it: the whole word, in each of these scripts. */
    private void rename(String from, String to, String... scripts) {
        for (String script : scripts) {
            String path = "scripts/" + script + ".java";
            String text = editor.read(path).replaceAll("\\b" + from + "\\b", to);
            editor.delete(path).write(script.equals(from) ? "scripts/" + to + ".java" : path, text);
        }
    }

    private String warnings() {
        return editor.attempt("reload").result().get("warnings").toString();
    }

    private void renameCleanly(String from, String to, String... scripts) {
        rename(from, to, scripts);
        assertThat(warnings()).isEqualTo("[]");
        assertThat(editor.run("log")).containsPattern("Followed the rename of \\S*" + from + " to \\S*" + to);
    }

    private void startJumper() {
        editor.script("A", JUMPER)
                .write("scenes/main.json", LEVEL)
                .write("scenes/two.json", LEVEL)
                .start();
    }

    private void assertNoRenamesFile() {
        assertThatThrownBy(() -> editor.read("renames.json")).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void fieldsKeepTheirValuesWhenUsedFromOtherFilesAndThroughAccessors() {
        editor.script("Base", "int hp; static int best; public int getHp() { return hp; }")
                .write(
                        "scripts/A.java",
                        "public class A extends Base { public void start() { hp = 7; best = getHp() + 1; } }")
                .start()
                .run("spawn a A", "step");
        rename("getHp", "getHealth", "Base", "A");
        renameCleanly("hp", "health", "Base", "A");
        renameCleanly("best", "top", "Base", "A");
        assertThat(editor.get("a.A.health") + editor.get("a.A.top")).isEqualTo("78");
    }

    @Test
    void constantsRecordsAndNestedClassesKeepTheirValues() {
        editor.script("A", """
                enum State { IDLE, CHASE } record Hit(int amount, State by) {} Hit hit; int found; Runnable tick;
                Map<State, Integer> counts = new HashMap<>();
                static final List<State> SEEN = new ArrayList<>(List.of(State.CHASE, State.values()[0]));
                public void start() { hit = new Hit(4, State.CHASE); counts.put(State.CHASE, 5); SEEN.add(State.IDLE);
                    tick = () -> found = counts.get(hit.by()) + hit.amount() + SEEN.size(); }
                public void update(float dt) { switch (hit.by()) { case CHASE -> tick.run(); case IDLE -> found = 0; } }
                """).start().run("spawn a A", "step");
        renameCleanly("CHASE", "PURSUE", "A");
        renameCleanly("amount", "damage", "A");
        renameCleanly("Hit", "Blow", "A");
        renameCleanly("State", "Mode", "A");
        renameCleanly("SEEN", "MET", "A");
        editor.run("set a.A.found 0", "step");
        assertThat(editor.get("a.A.found")).isEqualTo("12");
    }

    @Test
    void aSavedGameFollowsRenamesAfterAMigrationAndARestart() {
        editor.script("A", """
                enum Mode { EASY, HARD } record Save(int best, Mode mode) {} String loaded;
                public void start() { world().storage().write("s", world().asset("old.json"));
                    loaded = "" + world().storage().readRecord("s", new Save(0, Mode.EASY)); }
                """)
                .write("assets/old.json", "{best: 7, mode: 'HARD'}")
                .start();
        renameCleanly("best", "top", "A");
        renameCleanly("top", "score", "A");
        renameCleanly("HARD", "TOUGH", "A");
        renameCleanly("loaded", "text", "A");
        editor.run("migrate");
        editor.close();
        editor.start().run("spawn a A", "step");
        assertThat(editor.get("a.A.text")).contains("Save[score=7, mode=TOUGH]");
        assertThat(editor.read("renames.json")).doesNotContain("loaded");

        editor.run("stop");
        editor.write(
                "scripts/A.java",
                editor.read("scripts/A.java")
                        .replace("int score", "int best, int score")
                        .replace("(0,", "(0, 0,"));
        assertThat(warnings()).contains("A.Save.best was renamed to score", "Saved games");
    }

    @Test
    void aHelperWhoseUserIsSavedLaterWaitsForIt() {
        editor.write("scripts/Bag.java", "public class Bag { int n; class Pocket {} }")
                .script("A", "Bag bag = new Bag(); public void start() { bag.n = 3; }")
                .start()
                .run("spawn a A", "step");
        rename("Bag", "Sack", "Bag");
        editor.attempt("reload");
        renameCleanly("Bag", "Sack", "A");
        assertThat(editor.get("a.A.bag.n")).isEqualTo("3");
    }

    @Test
    void twoFieldsThatTheCodeDoesNotTellApartWaitForTheirFormerNames() {
        editor.script("A", "int hp, mp;").start().run("spawn a A", "step", "set a.A.hp 4");
        assertThat(editor.script("A", "int mana, health;").refusal("reload")).contains("waits", "@FormerName(\"hp\")");
        editor.script("A", "int mana; @FormerName(\"hp\") int health;").run("reload");
        assertThat(List.of(editor.get("a.A.health"), editor.get("a.A.mana"))).containsExactly("4", "0");
    }

    @Test
    void aRenameTogetherWithAnEditReachesTheStoredScenes() {
        startJumper();
        editor.script("A", JUMPER.replace("jump", "leap").replace("y =", "y +="));
        assertThat(warnings()).doesNotContain("is gone");
        editor.close();
        editor.start().run("load two");
        assertThat(editor.get("a.A.leap")).isEqualTo("8");
    }

    @Test
    void aChainOfRenamesHoldsAfterARestart() {
        startJumper();
        renameCleanly("jump", "leap", "A");
        renameCleanly("A", "B", "A");
        renameCleanly("leap", "hop", "B");
        editor.close();
        editor.start().run("load two");
        assertThat(editor.get("a.B.hop")).isEqualTo("8");
    }

    @Test
    void renamingBackLeavesNoFile() {
        startJumper();
        renameCleanly("jump", "leap", "A");
        assertThat(editor.read("renames.json")).contains("\"was\":\"jump\"");
        renameCleanly("leap", "jump", "A");
        assertThat(editor.get("a.A.jump")).isEqualTo("8");
        assertNoRenamesFile();
    }

    @Test
    void aNewFieldWithTheOldNameStartsAfreshInScenesUndoStepsAndThePlay() {
        startJumper();
        editor.run("set a.A.jump 9", "step", "set a.A.jump 10", "keep a.A.jump");
        renameCleanly("jump", "leap", "A");
        editor.script("A", JUMPER.replace("jump", "leap") + " public int jump = 1;");

        assertThat(warnings()).isEqualTo("[]");

        assertThat(editor.run("stop", "get a.A.leap") + editor.get("a.A.jump")).isEqualTo("101");
        assertThat(editor.run("undo", "undo", "get a.A.leap") + editor.get("a.A.jump"))
                .isEqualTo("81");
        assertThat(editor.run("save", "load two", "get a.A.leap") + editor.get("a.A.jump"))
                .isEqualTo("81");
        assertNoRenamesFile();
    }

    @Test
    void anOverrideFollowsARenameWhoseOldNameIsUsedAgainInTheSameSave() {
        startJumper();
        editor.run("place two b", "set b.A.jump 3");

        editor.script("A", "@FormerName(\"jump\") " + JUMPER.replace("jump", "leap") + " public int jump = 1;")
                .run("reload");

        assertThat(editor.run("save", "load main", "get b.A.leap") + editor.get("b.A.jump") + editor.get("a.A.leap"))
                .isEqualTo("318");
    }

    @Test
    void aScriptAndAConstantKeepTheirScenesWhenTheirOldNamesAreUsedAgain() {
        editor.script("A", "public enum State { IDLE, CHASE } public State state;")
                .write("scenes/two.json", LEVEL.replace("jump: 8", "state: 'CHASE'"))
                .start();
        renameCleanly("CHASE", "HUNT", "A");
        renameCleanly("A", "B", "A");

        editor.write("scripts/B.java", editor.read("scripts/B.java").replace("HUNT", "HUNT, CHASE"))
                .script("A", "");

        assertThat(editor.run("reload", "load two", "get a.B.state")).contains("HUNT");
    }

    @Test
    void renamesWhileNoEngineRunsAreFollowed() {
        startJumper();
        editor.close();
        rename("jump", "leap", "A");
        editor.start().close();
        rename("A", "B", "A");
        editor.start().close();
        editor.script("B", JUMPER.replace("jump", "leap") + " public int jump = 1;");

        assertThat(editor.start().run("load two", "get a.B.leap") + editor.get("a.B.jump"))
                .isEqualTo("81");
    }

    @Test
    void aRenameIsFollowedOnceAnErrorThatWasThereAtTheStartIsFixed() {
        startJumper();
        editor.close();
        editor.script("A", JUMPER.replace("jump", "leap") + " oops").start().close();

        editor.start().script("A", JUMPER.replace("jump", "leap")).run("reload");

        assertThat(editor.get("a.A.leap")).isEqualTo("8");
    }

    @Test
    void aRenameThatCouldNotBeWrittenIsFoundAgainAtTheNextStart() {
        startJumper();
        editor.write("renames.json/in-the-way", "");
        rename("jump", "leap", "A");
        assertThat(warnings()).contains("renames.json cannot be");
        editor.close();

        editor.delete("renames.json/in-the-way").delete("renames.json").start();

        assertThat(editor.get("a.A.leap")).isEqualTo("8");
    }

    @Test
    void undoAfterARenameKeepsAnOverrideAndTakesBackAnApplyAfterMigrate() {
        startJumper();
        editor.run("place two b", "set b.A.jump 3", "apply b.A.jump", "set b.A.jump 4", "set b.A.jump 5");
        renameCleanly("jump", "leap", "A");

        assertThat(editor.run("undo", "get b.A.leap")).isEqualTo("4");
        assertThat(editor.saved()).contains("\"leap\": 4");

        assertThat(editor.run("migrate", "undo", "undo", "load two", "get a.A.leap"))
                .isEqualTo("8");
    }

    @Test
    void migrateChangesTheNamesAndNothingElse() {
        String scene = """
                \uFEFF// jump, CHASE and A stay in this comment
                {"actors": [{"id": 1, "name": "jump", "components": [{"script": "%1$s", "properties": {
                  %2$s : 8.0, 'note': "CHASE", "self": {"actor": 1, "script": "%1$s"},
                  "waves": [{"%4$s": ['%3$s', "IDLE"]}], "costs": {"%3$s": 1,}}}]}]}
                """;
        editor.script(
                        "A",
                        JUMPER + " public enum State { IDLE, CHASE } public record Wave(State[] states) {}"
                                + " public String note; public A self; public List<Wave> waves; public Map<State, Integer> costs;")
                .write("scenes/main.json", scene.formatted("A", "jump", "CHASE", "states"))
                .write("scenes/empty.json", "{actors: []}")
                .start();
        renameCleanly("CHASE", "HUNT", "A");
        renameCleanly("states", "steps", "A");
        renameCleanly("A", "B", "A");
        editor.write(
                "scripts/B.java",
                editor.read("scripts/B.java")
                        .replace("jump", "leap")
                        .replace("public int leap", "@FormerName(\"jump\") public int leap"));
        assertThat(editor.run("reload", "migrate")).isEqualTo("rewrote scenes/main.json");
        assertThat(editor.read("scenes/main.json")).isEqualTo(scene.formatted("B", "leap", "HUNT", "steps"));
        assertThat(editor.run("migrate")).isEqualTo("No scene has a former name.");
        editor.run("save");
        editor.close();
        assertNoRenamesFile();
    }

    @Test
    void migrateWritesNothingWhileASceneCannotBeRead() {
        startJumper();
        renameCleanly("jump", "leap", "A");
        editor.write("scenes/zoo.json", "{actors: [");
        assertThat(editor.refusal("migrate")).contains("scenes/zoo.json:1");
        assertThat(editor.read("scenes/main.json")).isEqualTo(LEVEL);
        assertThat(editor.read("renames.json")).contains("jump");
    }

    @Test
    void aDamagedFileIsRefusedWithItsLine() {
        editor.write("renames.json", "{format: 1, renames: [\n{was: 'jump'}]}");
        assertThatThrownBy(editor::start).hasMessageContaining("renames.json:2");
    }
}
