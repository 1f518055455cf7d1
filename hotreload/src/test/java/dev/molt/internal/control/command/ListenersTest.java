package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Editor;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.storage.SaveFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListenersTest {
    private static final String WALL = """
            import dev.molt.*; import dev.molt.hook.*; import java.util.*;
            public class Wall extends Component implements AssetListener, EditListener {
                public int rows = 1, bricks; List<String> heard = new ArrayList<>(); String text;
                public void onCreated() { build(); }
                public void onEdited(String property) { heard.add(property); build(); }
                public void onAssetChanged(String name) { heard.add(name); text = new String(world().asset("a/level.txt")); build(); }
                void build() {
                    actor().children().forEach(Actor::destroy);
                    for (bricks = 0; bricks < rows; bricks++) world().spawn("brick").setParent(actor());
                }
            }""";

    @TempDir
    Path folder;

    Editor editor;

    @BeforeEach
    void prepare() {
        editor = new Editor(folder).write("scripts/Wall.java", WALL).write("assets/a/level.txt", "one");
    }

    @AfterEach
    void close() {
        editor.close();
    }

    int actors() {
        return editor.attempt("status").result().get("actors").asInt();
    }

    @Test
    void anEditAndItsUndoAreHeardAndWhatTheListenerMakesIsNotSaved() {
        editor.start().run("spawn w Wall", "set w.layer 1", "set w.Wall.rows 3");
        assertThat(editor.get("w.Wall.heard")).isEqualTo("[\"rows\"]");
        assertThat(actors()).isEqualTo(4);
        assertThat(editor.saved()).doesNotContain("\"brick\"").contains("\"bricks\": 3");
        editor.run("undo");
        assertThat(actors()).isEqualTo(2);
        assertThat(editor.get("w.Wall.bricks")).isEqualTo("1");
    }

    @Test
    void aListenerThatBuildsAnewLeavesTheSceneAsItIs() {
        editor.start().run("spawn w Wall", "spawn flag");
        assertThat(editor.refusal("set flag.parent brick")).contains("anew at each load");
        String saved = editor.saved();
        editor.write("assets/a/level.txt", "the second").run("reload");
        assertThat(editor.get("w.Wall.text")).isEqualTo("\"the second\"");
        assertThat(editor.saved()).isEqualTo(saved).contains("flag");
    }

    @Test
    void anEditOfThePrefabIsHeard() {
        editor.write("scenes/wall.json", "{actors: [{components: [{script: 'Wall'}]}]}")
                .start()
                .run("place wall w");
        editor.write("scenes/wall.json", "{actors: [{components: [{script: 'Wall', properties: {rows: 2}}]}]}")
                .run("reload");
        assertThat(editor.get("w.Wall.heard")).isEqualTo("[\"rows\"]");
        assertThat(actors()).isEqualTo(3);
    }

    @Test
    void aChangedAssetIsHeardOnceAndAgainAfterAJumpToBeforeIt() {
        editor.start().run("spawn w Wall", "step 10", "set w.Wall.rows 2", "step 10");
        editor.write("assets/a/level.txt", "the second").run("reload", "reload", "step 10", "seek 25");
        assertThat(editor.get("w.Wall.heard")).isEqualTo("[\"rows\",\"a/level.txt\"]");
        editor.run("seek 5");
        assertThat(editor.get("w.Wall.text")).isEqualTo("\"the second\"");
        assertThat(editor.run("log")).doesNotContain("warning");

        editor.run("stop", "save");
        editor.write("assets/new.txt", "").run("reload");
        assertThat(editor.get("w.Wall.heard")).isEqualTo("[\"new.txt\"]");
        assertThat(editor.dirty()).isFalse();
    }

    @Test
    void aProjectsOwnSpriteIsNeverTakenForTheStockOne() {
        String scene =
                "{actors: [{name: 'a', components: [{script: 'Sprite', properties: {own: 3}}, {script: 'TileMap'}]}]}";
        editor.write("scenes/main.json", scene)
                .script("Sprite", "does not compile")
                .start();
        assertThat(editor.run("ls")).isEqualTo("#1 a  Sprite (parked), dev.molt.kit.TileMap");
        editor.script("Sprite", "public int own;").run("reload", "attach a dev.molt.kit.Sprite");
        assertThat(editor.get("a.Sprite.own")).isEqualTo("3");
        editor.delete("scripts/Sprite.java").run("reload", "step", "stop");
        assertThat(editor.run("ls")).isEqualTo("#1 a  Sprite (parked), dev.molt.kit.TileMap, dev.molt.kit.Sprite");
    }

    @Test
    void framesThatAreRunAgainReadTheSavesOfTheirTimeAndWriteNone() {
        editor.script("Counter", """
                int seen;
                public void update(float dt) {
                    byte[] old = world().storage().read("slots/1");
                    seen = old == null ? 0 : old[0] - '0';
                    world().storage().write("slots/1", new byte[] {(byte) ('1' + seen)});
                }""").start();
        editor.commands().project().session().world().storage().keepIn(SaveFolder.inDevelopment(Project.at(folder)));
        editor.run("spawn c Counter", "step 8", "seek 2", "step");
        assertThat(editor.get("c.Counter.seen")).isEqualTo("2");
        assertThat(editor.read(".molt/saves/slots/1")).isEqualTo("8");
        assertThat(editor.run("log")).doesNotContain("warning");
        editor.run("stop", "step");
        assertThat(editor.get("c.Counter.seen")).isEqualTo("8");
    }
}
