package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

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
}
