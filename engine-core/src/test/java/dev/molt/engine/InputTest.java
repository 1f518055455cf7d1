package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Input;
import dev.molt.host.Engine;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.WindowFeed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
    private Path folder;
    private TestGame game;
    private Engine engine;
    private Input input;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        folder = scratch;
        game = new TestGame(folder, InputTest.class);
        game.world.setSettings(settings("{\"actions\": {\"jump\": [\"space\", \"pad-a\"], \"left\": [\"a\"]}}"));
        engine = game.engine;
        input = game.world.input();
        engine.play();
    }

    @Test
    void anActionIsPressedWithItsFirstKeyAndReleasedWithItsLast() {
        assertThat(after("space", true, "jump")).isEqualTo("down pressed");
        assertThat(after("pad-a", true, "jump")).isEqualTo("down");
        assertThat(after("space", false, "jump")).isEqualTo("down");
        assertThat(after("pad-a", false, "jump")).isEqualTo("released");
        engine.key("space", true);
        assertThat(after("space", false, "jump")).isEqualTo("down pressed released");
        assertThat(after("left", true, "left")).isEmpty();
        assertThat(after("a", true, "left")).isEqualTo("down pressed");
    }

    @Test
    void aBindingLastsUntilItIsResetOrPlayEnds() {
        input.bind("jump", "k", "pad1-b");
        assertThat(input.keys("jump")).containsExactly("k", "pad-b");
        assertThat(after("space", true, "jump")).isEmpty();
        assertThat(after("k", true, "jump")).isEqualTo("down pressed");
        input.resetBindings();
        assertThat(input.keys("jump")).containsExactly("space", "pad-a");
        input.bind("jump");
        engine.stop();
        assertThat(input.keys("jump")).containsExactly("space", "pad-a");
        assertThat(input.actions()).containsExactly("jump", "left");
    }

    @Test
    void aModifierIsDownWhileEitherSideIs() {
        assertThat(after("left-shift", true, "shift")).isEqualTo("down pressed");
        assertThat(input.pressedKey()).isEqualTo("shift");
        assertThat(after("right-shift", true, "shift")).isEqualTo("down");
        assertThat(after("left-shift", false, "shift")).isEqualTo("down");
        assertThat(after("right-shift", false, "shift")).isEqualTo("released");
        assertThat(input.pressedKey()).isNull();
    }

    @Test
    void aPushedStickIsAKeyAndUnpluggingLetsGoOfThatPadAlone() {
        engine.axis("pad2-left-y", -0.6f);
        engine.step(1);
        assertThat(input.pressedKey()).isEqualTo("pad2-left-stick-up");
        assertThat(List.of(input.padConnected(1), input.padConnected(2))).containsExactly(false, true);
        engine.axis("pad2-left-y", -0.45f);
        engine.key("pad-a", true);
        assertThat(after("pad2-x", true, "pad2-left-stick-up")).isEqualTo("down");
        assertThat(after("pad2-connected", false, "pad2-x")).isEqualTo("released");
        assertThat(input.released("pad2-left-stick-up")).isTrue();
        assertThat(input.axis("pad2-left-y")).isZero();
        assertThat(List.of(input.down("pad-a"), input.padConnected(2))).containsExactly(true, false);
    }

    @Test
    void whatIsConsumedIsHiddenForOneFrame() {
        engine.wheel(1);
        engine.wheel(0.5f);
        engine.type("Zo\b");
        engine.type("ë😀");
        after("space", true, "jump");
        assertThat(input.wheel() + input.typed()).isEqualTo("1.5Zoë😀");
        input.consume("jump");
        input.consumeTyped();
        input.consumeWheel();
        assertThat(stateOf("space") + input.wheel() + input.typed() + input.pressedKey())
                .isEqualTo("0.0null");
        engine.step(1);
        assertThat(stateOf("space")).isEqualTo("down");
    }

    @Test
    void aWindowLeavesATimeKeyToAGameThatReadsIt() {
        WindowFeed feed = new WindowFeed(game.session);
        engine.step(1);
        input.down("home");
        assertThat(feed.isTimeKey("home", false)).isFalse();
        assertThat(feed.isTimeKey("home", true)).isTrue();
        assertThat(feed.isTimeKey("end", false)).isTrue();
        engine.pause();
        assertThat(feed.isTimeKey("home", false)).isTrue();
        engine.step(60);
        assertThat(feed.isTimeKey("home", false)).isTrue();
    }

    @Test
    void aBadNameOrValueIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> input.down("jmup")).hasMessageContaining("Did you mean 'jump'?");
        assertThatThrownBy(() -> input.down(";")).hasMessageContaining("Did you mean 'semicolon'?");
        assertThatThrownBy(() -> input.down("bracket")).hasMessageContaining("left-bracket, right-bracket");
        assertThatThrownBy(() -> input.down("pad-left-x")).hasMessageContaining("use 'axis'");
        assertThatThrownBy(() -> input.axis("pad-lx")).hasMessageContaining("pad-left-x");
        assertThatThrownBy(() -> input.bind("jum", "k")).hasMessageContaining("Did you mean 'jump'?");
        assertThatThrownBy(() -> input.bind("jump", "k", "spcae")).hasMessageContaining("Did you mean 'space'?");
        assertThat(input.keys("jump")).containsExactly("space", "pad-a");
        assertThatThrownBy(() -> input.padConnected(0)).hasMessageContaining("from 1 to 8");
        assertThatThrownBy(() -> input.rumble(1, 2, 1)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> engine.axis("pad-left-x", Float.NaN)).hasMessageContaining("from -1 to 1");
        assertThatThrownBy(() -> engine.axis("pad-left-trigger", -1)).hasMessageContaining("from 0 to 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"actions\": {\"jump\": [\"a\", \"spcae\"]} | actions.jump[1] | Did you mean 'space'?",
                "\"actions\": {\"jump\": \"space\"}          | actions.jump    | a list of keys",
                "\"actions\": [\"jump\"]                     | actions         | expected",
                "\"deadZone\": 1                             | deadZone        | from 0 to 0.9"
            })
    void aBadSettingIsRefusedWithItsPlace(String member, String place, String remedy) {
        assertThatThrownBy(() -> settings("{\n" + member + "}")).hasMessageContainingAll("molt.json:2", place, remedy);
    }

    @Test
    void aBuiltGameDrawsASeedUnlessOneIsGiven() throws IOException {
        assertThat(settings("{\"seed\": 0}").withNewSeedUnlessGiven().seed()).isZero();
        assertThat(settings("{}").withNewSeedUnlessGiven().seed())
                .isNotEqualTo(settings("{}").withNewSeedUnlessGiven().seed());
    }

    private Settings settings(String text) throws IOException {
        Files.writeString(folder.resolve("molt.json"), text);
        return Project.at(folder).readSettings(warning -> {});
    }

    private String after(String key, boolean down, String asked) {
        engine.key(key, down);
        engine.step(1);
        return stateOf(asked);
    }

    private String stateOf(String name) {
        List<String> states = new ArrayList<>();
        if (input.down(name)) {
            states.add("down");
        }
        if (input.pressed(name)) {
            states.add("pressed");
        }
        if (input.released(name)) {
            states.add("released");
        }
        return String.join(" ", states);
    }
}
