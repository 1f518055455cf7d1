package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeepTest extends EditorTest {
    private static final String RENAMED = "@FormerName(\"jump\") public float leap = 600; public int lives = 3;";

    private void play() {
        editor.script("Player", "public float jump = 600; public int lives = 3;")
                .start()
                .run("spawn p Player Lever", "step");
    }

    @Test
    void aValueIsKeptAfterItsScriptAndFieldWereRenamed() {
        play();
        editor.renameScript("Player", "Hero", RENAMED).run("reload", "set p.Hero.leap 700", "keep p.Hero.leap", "stop");
        assertThat(editor.get("p.Hero.leap")).isEqualTo("700.0");
        assertThat(editor.saved()).doesNotContain("jump", "Player");
    }

    @Test
    void aKeptValueFollowsEditsUnderItsNewName() {
        play();
        editor.run("set p.Player.jump 650", "keep p.Player.jump");
        editor.renameScript("Player", "Hero", RENAMED).run("reload", "set p.Hero.leap 700", "stop");
        assertThat(editor.get("p.Hero.leap")).isEqualTo("700.0");
    }

    @Test
    void theEarlierDefaultCanBeKeptAfterTheDefaultWasEdited() {
        play();
        editor.script("Player", "public float jump = 900;")
                .run("reload", "set p.Player.jump 600", "keep p.Player.jump", "stop");
        assertThat(editor.get("p.Player.jump")).isEqualTo("600.0");
    }

    @Test
    void aKeptReferenceDoesNotFollowAnEditToWhatEndsWithPlay() {
        editor.start().run("spawn door Door", "set door.Door.range 5", "spawn bare", "spawn lever Lever", "step");
        editor.run(
                "set lever.Lever.door door", "keep lever.Lever.door", "spawn late Door", "set lever.Lever.door late");
        editor.run("attach bare Door", "set lever.Lever.door bare", "stop");
        assertThat(editor.get("lever.Lever.door.range")).isEqualTo("5.0");
    }

    @Test
    void anActorAndAComponentThatWereAddedInPlayAreKeptAsOneStep() {
        play();
        editor.run(
                "spawn gate Door", "spawn post Lever", "reparent post gate", "set post.Lever.door gate", "keep gate");
        editor.run("attach p Door", "set p.Door.range 6", "keep p.Door", "set p.Lever.door gate", "keep p.Lever.door");
        editor.run(
                "set gate.Door.range 9",
                "set gate.position [3,4]",
                "spawn dropped",
                "keep dropped",
                "destroy dropped",
                "spawn other");

        editor.run("stop");

        assertThat(editor.run("ls")).hasLineCount(3);
        assertThat(List.of(
                        editor.get("post.Lever.door.range"),
                        editor.get("p.Lever.door.range"),
                        editor.get("p.Door.range"),
                        editor.get("gate.position.y")))
                .containsExactly("9.0", "9.0", "6.0", "4.0");
        assertThat(editor.run("undo", "ls")).isEqualTo("#1 p  Player, Lever");
    }

    @Test
    void anInstanceThatWasPlacedInPlayStaysAnInstance() {
        editor.write(
                "scenes/gate.json", "{actors: [{id: 1, components: [{script: 'Door'}]}, {name: 'post', parent: 1}]}");
        play();

        editor.run("place gate g 5 0", "keep g.Door.range", "set g.Door.range 7", "set post.layer 2", "stop");

        assertThat(editor.saved()).contains("\"prefab\": \"gate\"");
        assertThat(editor.run("load main", "get g.Door.range") + editor.get("post.layer"))
                .isEqualTo("7.02");
    }

    @Test
    void whatEachPlayMakesAgainIsNotKept() {
        editor.script(
                "Maker", "public void start() { actor().add(Door.class); world().spawn(\"egg\").setParent(actor()); }");
        editor.start().run("step", "spawn m Maker", "step");

        assertThat(editor.refusal("keep egg")).contains("would give two");
        assertThat(editor.refusal("keep m.Door")).contains("would give two");
        assertThat(editor.run("keep m", "stop", "ls")).isEqualTo("#1 m  Maker");
    }

    @Test
    void anActorIsKeptInTheSceneThatIsBeingPlayed() {
        editor.script("Go", "public void start() { world().loadScene(\"two\"); }")
                .write("scenes/two.json", "// mine\n{actors: [{id: 7, name: 'wall'}]}");

        editor.start()
                .run("spawn go Go", "step 2", "spawn late Door", "reparent late wall", "keep late", "stop", "save");

        assertThat(editor.read("scenes/two.json")).contains("// mine", "late", "\"parent\": 7");
        assertThat(editor.read("scenes/main.json")).doesNotContain("late");
    }
}
