package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.Component;
import dev.molt.RunOrder;
import dev.molt.host.Engine;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.keys.Actions;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.kit.KeyBindings;
import dev.molt.kit.Ui;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UiTest {
    private final List<String> clicks = new ArrayList<>();
    private TestGame game;
    private Engine engine;
    private Ui ui;
    private Menu menu;
    private Gun gun;
    private float volume = 0.5f;
    private boolean on;
    private String name = "";

    public static class Menu extends Component {
        Runnable body = () -> {};

        @Override
        public boolean runsWhilePaused() {
            return true;
        }

        @Override
        public void update(float dt) {
            body.run();
        }
    }

    @RunOrder(-1_000_000)
    public static class Gun extends Component {
        final List<String> seen = new ArrayList<>();

        @Override
        public void update(float dt) {
            Stream.of("mouse-left", "pad-a", "enter", "escape", "w", "key:left")
                    .filter(key -> input().down(key) || input().released(key))
                    .forEach(seen::add);
            if (input().axis("pad-left-y") != 0) {
                seen.add("stick");
            }
        }
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        game = new TestGame(folder, UiTest.class);
        engine = game.engine;
        gun = game.world.spawn("gun").add(new Gun());
        menu = game.world.spawn("menu").add(new Menu());
        ui = menu.actor().add(Ui.class);
        engine.play();
        var actions = Json.object();
        actions.set("left", Json.strings(List.of("a", "pad-left")));
        actions.set("jump", Json.strings(List.of("space", "pad-a")));
        game.world.input().declare(Actions.read(actions));
    }

    @Test
    void aClickCountsOnceAndNeverReachesTheGameEvenIfTheMenuCloses() {
        show(() -> buttons("Play", "Quit"));
        Ui.click(engine, "Quit");
        engine.step(3);
        assertThat(clicks).containsExactly("Quit");

        hold("mouse-left", 1);
        menu.body = () -> {};
        engine.step(3);
        release("mouse-left");
        assertThat(gun.seen).isEmpty();
        assertThat(clicks).hasSize(1);
        tap("mouse-left");
        assertThat(gun.seen).containsExactly("mouse-left");
    }

    @Test
    void aPressAndItsReleaseMustBothBeOnTheButton() {
        show(() -> buttons("Play"));
        engine.mouse(5, 5);
        hold("mouse-left", 1);
        engine.mouse(640, 360);
        release("mouse-left");
        assertThat(gun.seen).hasSize(2);
        hold("mouse-left", 1);
        engine.mouse(5, 5);
        release("mouse-left");
        assertThat(gun.seen).hasSize(2);
        assertThat(clicks).isEmpty();
    }

    @Test
    void keysAndAnyPadMoveThroughRowsAndSkipWhatIsDisabled() {
        show(() -> {
            buttons("Top");
            ui.button("Locked", false);
            ui.row(() -> {
                ui.column(() -> buttons("A1", "A2"));
                ui.column(() -> buttons("B1", "B2"));
            });
        });
        List<String> path = new ArrayList<>();
        for (String key : "down pad2-right pad-down left down up tab".split(" ")) {
            tap(key);
            path.add(ui.focused());
        }
        assertThat(path).containsExactly("A1", "B1", "B2", "A2", "Top", "A2", "B1");
        engine.axis("pad-left-y", 1);
        engine.step(2);
        engine.axis("pad-left-y", 0);
        tap("pad-a");
        assertThat(clicks).containsExactly("B2");
        assertThat(gun.seen).isEmpty();
    }

    @Test
    void aSliderStepsRepeatsAndDragsInAFrozenAndPausedGame() {
        game.world.setTimeScale(0);
        game.world.setPaused(true);
        show(() -> {
            volume = ui.slider("Volume " + volume, volume, 0, 1, 0.1f);
            on = ui.toggle("Fullscreen", on);
        });
        tap("left");
        tap("left");
        assertThat(volume).isEqualTo(0.3f);
        hold("right", 90);
        release("right");
        assertThat(volume).isEqualTo(1);
        Ui.click(engine, "Volume 1.0");
        assertThat(volume).isEqualTo(0.5f);
        hold("mouse-left", 1);
        engine.mouse(0, 0);
        release("mouse-left");
        assertThat(volume).isZero();
        Ui.click(engine, "Fullscreen");
        assertThat(on).isTrue();
    }

    @Test
    void aTextFieldEditsWholeCharactersAndTakesTheKeyboard() {
        show(() -> {
            name = ui.textField("Name", name, 4);
            buttons("OK");
        });
        engine.type("w😀ëxyz");
        hold("w", 2);
        release("w");
        assertThat(name).isEqualTo("w😀ëx");
        Stream.of("left", "left", "backspace", "home", "delete", "pad-x", "pad-right-shoulder")
                .forEach(this::tap);
        assertThat(name).isEqualTo("Bëx");
        tap("enter");
        assertThat(ui.focused()).isEqualTo("OK");
        assertThat(clicks).isEmpty();
        assertThat(gun.seen).isEmpty();
    }

    @Test
    void rebindingKeepsTheOtherDeviceTradesAClashAndSurvivesASave() {
        show(() -> game.world.input().actions().forEach(action -> ui.rebind(action, action)));
        Ui.click(engine, "jump");
        tap("escape");
        tap("w");
        assertThat(KeyBindings.of(game.world.input()).keys()).isEmpty();
        gun.seen.clear();

        Ui.click(engine, "jump");
        tap("a");
        Ui.click(engine, "left");
        tap("pad-a");
        assertThat(gun.seen).isEmpty();
        game.world.storage().writeRecord("keys", KeyBindings.of(game.world.input()));
        game.world.input().resetBindings();
        game.world.storage().readRecord("keys", new KeyBindings()).applyTo(game.world.input());
        assertThat(game.world.input().keys("jump")).containsExactly("a", "pad-left");
        assertThat(game.world.input().keys("left")).containsExactly("space", "pad-a");

        KeyBindings old = new KeyBindings(Map.of("fly", List.of("f"), "jump", List.of("no-such-key")));
        assertThat(old.applyTo(game.world.input())).containsExactlyInAnyOrder("fly", "jump");
        assertThat(game.world.input().keys("jump")).containsExactly("space", "pad-a");
    }

    @Test
    void escapeIsTakenOnlyByAMenuThatAsksAndTheFrontUiGetsTheClick() {
        Ui front = game.world.spawn("front").add(Ui.class);
        front.navigation = false;
        show(() -> {
            buttons("Behind");
            on |= front.button("Front");
        });
        Ui.click(engine, "Front");
        assertThat(on).isTrue();
        assertThat(clicks).isEmpty();
        tap("escape");
        assertThat(gun.seen).containsExactly("escape");

        show(() -> on = ui.back() && !ui.back());
        tap("escape");
        assertThat(on).isTrue();
        assertThat(gun.seen).hasSize(1);
    }

    @Test
    void aLongMenuShrinksIntoTheViewAndIsDrawnWhereItIsClicked() {
        show(() -> buttons(
                Stream.iterate(1, n -> n + 1).limit(30).map(n -> "Level " + n).toArray(String[]::new)));
        Ui.click(engine, "Level 30");
        assertThat(clicks).containsExactly("Level 30");
        BufferedImage picture = new BufferedImage(1280, 720, BufferedImage.TYPE_INT_RGB);
        new Renderer(game.world).drawView(picture, ViewTransform.ONE_TO_ONE);
        int y = (int) game.world.input().mouseInView().y();
        assertThat(picture.getRGB(580, y)).as("the focus's colour").isEqualTo(0xff414d70);
    }

    @Test
    void badValuesAreNamedOnceAndTheMenuStaysUsable() {
        ui.rowHeight = Float.NaN;
        show(() -> buttons("Play"));
        Ui.click(engine, "Play");
        assertThat(clicks).containsExactly("Play");
        assertThat(game.logged(Log.Level.WARNING)).singleElement().asString().contains("'menu'", "rowHeight");
        assertThatThrownBy(() -> Ui.click(engine, "Paly")).hasMessageContaining("There are: [Play]");
        assertThatThrownBy(() -> ui.label("late")).hasMessageContaining("in update");

        show(() -> ui.slider("Zoom", 1, 5, 5));
        assertThat(game.logged(Log.Level.ERROR)).singleElement().asString().contains("slider 'Zoom'");
    }

    private void show(Runnable body) {
        menu.body = body;
        engine.step(2);
    }

    private void buttons(String... labels) {
        Stream.of(labels).filter(ui::button).forEach(clicks::add);
    }

    private void hold(String key, int frames) {
        engine.key(key, true);
        engine.step(frames);
    }

    private void release(String key) {
        engine.key(key, false);
        engine.step(1);
    }

    private void tap(String key) {
        engine.key(key, true);
        release(key);
    }
}
