package dev.molt.internal.control.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StaticFieldsTest extends EditorTest {
    @BeforeEach
    void open() {
        editor.write("scripts/rules/Game.java", """
                        package rules;
                        public class Game {
                            private static int lives = 3;
                            static final int MOST = 9;
                            static final int[] SCORES = {1, 2};
                            int own;
                            record Spot(int x) {}
                            enum Mode { EASY }
                            static class Best { static Spot spot = new Spot(1); }
                            static class Broken { static int n = Integer.parseInt("x"); }
                        }
                        """)
                .write("scripts/other/Best.java", "package other; interface Best { int N = 4; }")
                .start();
    }

    @Test
    void staticsAreReachedBySimpleFullAndNestedNamesUntilPlayStops() {
        editor.run("step", "set Game.lives 5", "set rules.Game.SCORES[1] 7", "set Game.Best.spot.x 8");
        assertThat(editor.get("rules.Game.lives")).isEqualTo("5");
        assertThat(editor.get("Game.SCORES")).containsPattern("1, ?7");
        assertThat(editor.get("rules.Game.Best.spot.x")).isEqualTo("8");
        assertThat(editor.get("other.Best.N")).isEqualTo("4");
        assertThat(editor.run("stop", "get Game.lives")).isEqualTo("3");
    }

    @Test
    void anActorOfTheSameNameWins() {
        editor.run("spawn Game Door");
        assertThat(editor.get("Game.Door.range")).isEqualTo("2.0");
        assertThat(editor.refusal("get Game.lives")).contains("no component 'lives'");
        assertThat(editor.get("rules.Game.lives")).isEqualTo("3");
    }

    @Test
    void refusalsSayWhy() {
        assertThat(editor.refusal("set Game.lives 1")).contains("only be set during play");
        editor.run("step");
        assertThat(editor.refusal("set Game.MOST 1")).contains("constant");
        assertThat(editor.refusal("set Game.SCORES [1]")).contains("constant");
        assertThat(editor.refusal("set Mode.EASY null")).contains("constant");
        assertThat(editor.refusal("keep Game.lives")).contains("actor's property");
        assertThat(editor.refusal("get Game.own")).contains("not static");
        assertThat(editor.refusal("get Game.livs")).contains("Did you mean 'lives'?");
        assertThat(editor.refusal("get Gaem.lives")).contains("Did you mean 'Game'?");
        assertThat(editor.refusal("get Game.Best")).contains("is a class");
        assertThat(editor.refusal("get Best.spot")).contains("other.Best, rules.Game.Best");
        assertThat(editor.refusal("get Broken.n")).contains("Game.java:10");
        assertThat(editor.get("Game.lives")).isEqualTo("3");
    }
}
