package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ParkedInsideTest extends EditorTest {
    private static final String WAVES = "[{\"count\":4,\"delay\":9},{\"count\":5,\"delay\":7}]";
    private static final String WHOLE = "public int count; public int delay;";
    private static final String SHORT = "public int count;";

    private Editor waves(String fields) {
        return editor.script(
                "A",
                "public static class Wave { " + fields + " } public List<Wave> waves; public Wave boss = new Wave();"
                        + " public void start() { Collections.reverse(waves); }");
    }

    private Editor scene(String properties) {
        return editor.write(
                "scenes/main.json",
                "{\"actors\": [{\"name\": \"a\", \"components\": [{\"script\": \"A\", \"properties\": {" + properties
                        + "}}]}]}");
    }

    private void startWithWaves() {
        scene("waves: " + WAVES);
        waves(WHOLE).start();
    }

    private String saved() {
        return editor.saved().replaceAll("\\s", "");
    }

    private String get(String field) {
        return editor.get(field).replace(" ", "");
    }

    @Test
    void aRemovedFieldStaysInTheSceneUnseenAndReturnsAfterARestart() {
        startWithWaves();
        waves(SHORT).run("reload");
        assertThat(get("a.A.waves")).isEqualTo("[{\"count\":4},{\"count\":5}]");
        assertThat(saved()).contains(WAVES).doesNotContain("boss");
        editor.run("step", "stop");
        assertThat(saved()).contains(WAVES).doesNotContain("boss");
        editor.close();
        waves(SHORT).start();
        assertThat(editor.refusal("set a.A.waves[0] {\"delay\":1}")).contains("no property 'delay'");
        waves(WHOLE).run("reload");
        assertThat(get("a.A.waves")).isEqualTo(WAVES);
    }

    @Test
    void aFieldRemovedDuringPlayFollowsItsObjectAndOutlastsTheStop() {
        startWithWaves();
        editor.run("step");
        waves(SHORT).run("reload", "stop");
        assertThat(saved()).contains(WAVES).doesNotContain("boss");
        editor.run("step");
        waves(WHOLE).run("reload");
        assertThat(get("a.A.waves[0].delay")).isEqualTo("7");
    }

    @Test
    void parkedValuesFollowTheirObjectsThroughEditsAndUndo() {
        startWithWaves();
        waves(SHORT).run("reload", "set a.A.waves[0].count 1", "set a.A.waves[1] {\"count\":2}");
        editor.run("set a.A.waves [{\"count\":2},{\"count\":3},{\"count\":1}]");
        assertThat(saved()).contains("[{\"count\":2,\"delay\":7},{\"count\":3},{\"count\":1,\"delay\":9}]");
        editor.run("undo", "undo", "undo");
        assertThat(saved()).contains(WAVES);
    }

    @Test
    void pruningDropsThemAndCanBeUndone() {
        startWithWaves();
        assertThat(waves(SHORT).run("reload", "prune")).contains("a.A");
        assertThat(saved()).doesNotContain("delay");
        editor.run("undo");
        assertThat(saved()).contains(WAVES);
        editor.run("prune");
        waves(WHOLE).run("reload");
        assertThat(get("a.A.waves[0].delay")).isEqualTo("0");
    }

    @Test
    void aFormerNameAddedAfterASaveAndARestartFindsTheValue() {
        startWithWaves();
        waves(SHORT + "public int pause;").run("reload", "set a.A.waves[1].pause 3", "save");
        editor.close();
        waves(SHORT + "@FormerName(\"delay\") public int pause;").start();
        assertThat(get("a.A.waves")).isEqualTo("[{\"count\":4,\"pause\":9},{\"count\":5,\"pause\":3}]");
    }

    @Test
    void aValueThatNoLongerFitsWaitsUntilItFitsOrItsFieldIsSet() {
        startWithWaves();
        waves(SHORT + "public boolean delay;").run("reload");
        assertThat(saved()).contains(WAVES);
        editor.run("load main", "set a.A.waves[1].delay false");
        assertThat(saved()).contains("[{\"count\":4,\"delay\":9},{\"count\":5,\"delay\":false}]");
        waves(WHOLE).run("reload");
        assertThat(get("a.A.waves[0].delay")).isEqualTo("9");
    }

    @Test
    void recordsInMapsAndArraysKeepRemovedPartsAndConstants() {
        String whole =
                "enum Kind { ORC, ELF } record Foe(int hp, Kind kind, String cry) {} public Map<String, Foe[]> foes;";
        String foes = "{\"cave\":[{\"hp\":2,\"kind\":\"ELF\",\"cry\":\"ho\"}]}";
        scene("foes: " + foes.replace("2", "1")).script("A", whole).start();
        editor.script("A", whole.replace(", ELF", "").replace(", String cry", ""))
                .run("reload", "set a.A.foes[cave][0].hp 2");
        assertThat(saved()).contains(foes);
        editor.run("load main");
        editor.script("A", whole).run("reload");
        assertThat(get("a.A.foes")).isEqualTo(foes);
    }

    @Test
    void theyOutlastTheAbsenceOfTheirPropertyAndOfTheirScript() {
        startWithWaves();
        waves(SHORT).run("reload");
        editor.script("A", "").run("reload");
        waves(SHORT).run("reload");
        editor.write("scripts/A.java", "class A {}").run("reload");
        waves(WHOLE).run("reload");
        assertThat(get("a.A.waves")).isEqualTo(WAVES);
    }
}
