package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A prefab, map or asset that is saved during play changes the future, and never the past. */
class RewindAcrossFilesTest extends TimeTest {
    private static final String MOVER =
            "public int pace = 1; public void update(float dt) { actor().position().x += pace; }";

    static String coin(int pace) {
        return """
                {"actors": [{"name": "coin", "components": [{"script": "Mover", "properties": {"pace": %d}}]}]}""".formatted(pace);
    }

    static String map(int y) {
        return """
                <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                <objectgroup name="things"><object id="1" name="placed" type="coin" x="0" y="%d"/></objectgroup></map>""".formatted(y);
    }

    @BeforeEach
    void writePrefab() {
        editor.script("Mover", MOVER).write("scenes/coin.json", coin(1));
    }

    @Test
    void instancesOfThePastComeFromThePrefabOfTheirTime() {
        begin("public void update(float dt) { if (world().frame() == 3) world().instantiate(\"coin\"); }");
        editor.run("step 10");
        editor.write("scenes/coin.json", coin(20)).run("reload", "step 5");
        editor.write("scenes/coin.json", coin(300)).run("reload", "step 5");
        long end = number("coin.position.x");
        assertThat(number("coin.position.x", "seek 15")).isEqualTo(end - 5 * 300);
        long early = number("coin.position.x", "seek 8");
        assertThat(early).isEqualTo(end - 5 * 300 - 5 * 20 - 2);
        assertThat(number("coin.position.x", "seek 20")).isEqualTo(early + 12 * 300);
        assertThat(number("coin.position.x", "seek 9")).isEqualTo(early + 300);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aPrefabThatIsDeletedOrWrittenLaterIsInThePastAsItWasThen() {
        begin("""
                String seen = ""; public void update(float dt) {
                    try { world().instantiate("coin").destroy(); seen += "y"; } catch (MoltException e) { seen += "n"; } }""");
        editor.run("step 2");
        editor.delete("scenes/coin.json").run("step 2");
        editor.write("scenes/coin.json", coin(2)).run("step 2", "seek 5");
        assertThat(editor.get("a.A.seen")).isEqualTo("\"yynny\"");
    }

    @Test
    void goingForwardUsesAFileThatWasSavedAlthoughNothingUsesItYet() {
        editor.write("assets/n.txt", "1");
        begin(
                "int sum; public void update(float dt) { if (world().frame() >= 10) sum += world().asset(\"n.txt\")[0] - '0'; }");
        editor.run("step 20", "seek 2");
        editor.write("assets/n.txt", "5");
        assertThat(number("a.A.sum", "seek 15", "seek 12")).isEqualTo(10);
        assertThat(number("a.A.sum", "seek 20")).isEqualTo(50);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aListenerHearsOfEachAssetAtTheFrameOfItsSave() {
        editor.write("scripts/A.java", """
                import dev.molt.*; public class A extends Component implements dev.molt.hook.AssetListener { String heard = "", then;
                public void onAssetChanged(String name) { heard += name + new String(world().asset(name)); }
                public void update(float dt) { then = heard; } }""");
        editor.start().run("spawn a A", "step 3");
        editor.write("assets/x", "1").run("reload", "step 3");
        editor.write("assets/x", "22").write("assets/y", "3").run("reload", "step 3", "seek 5");
        assertThat(editor.get("a.A.then")).isEqualTo("\"x1\"");
        assertThat(editor.get("a.A.heard")).isEqualTo("\"x1x22y3\"");
    }

    @Test
    void aSavedMapIsInTheTrailButNotInThePast() {
        editor.write("assets/m.tmx", map(10)).write("scenes/level.json", """
                {"actors": [{"name": "m", "components": [{"script": "TileMap", "properties": {"map": "m.tmx"}}]}]}""");
        begin("""
                float y; public void update(float dt) { if (world().frame() == 2) world().instantiate("level");
                    if (world().frame() > 2) y = world().find("placed").position().y; }""");
        editor.run("step 10", "trail placed 5 8");
        editor.write("assets/m.tmx", map(70)).run("reload", "step 5");
        assertThat(history().trail())
                .hasSize(4)
                .allMatch(point -> point.orElseThrow().y() == 70);
        assertThat(number("a.A.y", "seek 6")).isEqualTo(10);
        assertThat(number("a.A.y", "step")).isEqualTo(70);
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void aSpriteOfThePastHasTheSheetOfItsTime() {
        String sheet = """
                {frames: [{frame: {x: 0, y: 0, w: 1, h: 1}}, {frame: {x: 1, y: 0, w: 1, h: 1}}],
                 meta: {frameTags: [{name: 'run', from: %d, to: %<d}]}}""";
        editor.write("assets/hero.json", sheet.formatted(0));
        begin("""
                String seen = ""; public void update(float dt) {
                    var sprite = world().spawn("s").add(dev.molt.kit.Sprite.class);
                    sprite.sheet = "hero.json"; sprite.play("run");
                    seen += world().first(dev.molt.kit.Sprite.class).frame() + "" + sprite.frame() + " "; }""");
        editor.run("step 3");
        editor.write("assets/hero.json", sheet.formatted(1)).run("reload", "step 3", "seek 2", "seek 5");
        assertThat(editor.get("a.A.seen")).endsWith("11 11 \"");
        assertThat(log()).doesNotContain(SECOND_RUN_DIFFERS);
    }

    @Test
    void theTrailFollowsASavedPrefab() {
        begin("");
        editor.run("place coin g", "step 10", "trail g 0 4");
        editor.write("scenes/coin.json", coin(7)).run("reload", "status");
        assertThat(history().trail().get(4).orElseThrow().x()).isEqualTo(28);
        assertThat(number("g.position.x")).isEqualTo(10);
        assertThat(number("g.position.x", "seek 0", "step 4")).isEqualTo(28);
    }

    @Test
    void theOpenSceneIsInThePastAsItWasSavedThen() {
        editor.write("scenes/main.json", coin(1)).start().run("load main", "step 5");
        editor.write("scenes/main.json", coin(20)).run("reload", "step 5");
        editor.write("scenes/main.json", coin(300)).run("reload", "step 5");
        assertThat(number("coin.position.x", "seek 8")).isEqualTo(65);
        assertThat(number("coin.position.x", "step")).isEqualTo(365);
    }
}
