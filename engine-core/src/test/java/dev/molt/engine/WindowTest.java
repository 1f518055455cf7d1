package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.molt.host.DecodedImage;
import dev.molt.internal.core.display.WindowDressing;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.window.Window;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What molt.json and the scripts ask of a window, as the calls that its toolkit gets. */
class WindowTest implements WindowDressing.Target {
    private final List<String> calls = new ArrayList<>();
    private Path folder;
    private TestGame game;
    private WindowDressing dressing;

    @BeforeEach
    void start(@TempDir Path scratch) {
        folder = scratch;
        game = new TestGame(folder, WindowTest.class);
        dressing = new WindowDressing(game.world, this);
    }

    @Test
    void scriptsOverrideTheDefaultsUntilPlayStopsAndOnlyChangesAreSent() throws IOException {
        saveImage("a.png", 8);
        configure("{'title': 'T', 'icon': 'a.png', 'cursor': 'a.png', 'cursorHotspot': [2, 99]}");
        assertThat(dress()).containsExactly("title T", "icon 8", "cursor true 8 at 2,7");
        assertThat(dress()).isEmpty();

        game.session.play();
        Window window = game.world.window();
        window.setTitle("U");
        window.setCursorVisible(false);
        window.setCursor(null, 0, 0);
        window.setFullscreen(true);
        assertThat(dress()).containsExactly("fullscreen true", "title U", "cursor false arrow at 0,0");

        game.session.stop();
        assertThat(dress()).containsExactly("title T", "cursor true 8 at 2,7");
    }

    @Test
    void aMissingIconWarnsOnceAndShowsWhenItIsSaved() throws IOException {
        game.world.window().setIcon("late.png");
        dress();
        saveImage("late.png", 4);
        await().pollInSameThread().until(() -> dress().contains("icon 4"));
        assertThat(game.logged(Log.Level.WARNING)).singleElement().asString().contains("assets/late.png", "icon");
    }

    @Test
    void aBadSettingIsRefusedWithItsChoices() {
        assertThatThrownBy(() -> configure("{'scaling': 'stretch'}"))
                .hasMessageContainingAll("molt.json", "scaling", "\"integer\"");
    }

    @Test
    void anExpandedViewGrowsOneWayAndKeepsTheOriginInItsCorner() {
        game.world.window().setScaling(Window.Scaling.EXPAND);
        game.engine.resize(640, 640);
        game.engine.resize(0, 0);
        game.session.step(1);
        assertThat(game.world.viewSize()).isEqualTo(new Vector2f(1280, 1280));
        assertThat(game.world.camera().viewToWorld(new Vector2f())).isEqualTo(new Vector2f());
    }

    @Test
    void integerScalingShrinksOnlyInAWindowSmallerThanTheView() {
        Vector2f view = new Vector2f(400, 300);
        assertThat(ViewTransform.inWindow(Window.Scaling.INTEGER, view, 1280, 800))
                .isEqualTo(new ViewTransform(240, 100, 2));
        assertThat(ViewTransform.inWindow(Window.Scaling.INTEGER, view, 200, 150))
                .isEqualTo(new ViewTransform(0, 0, 0.5));
    }

    private void configure(String window) throws IOException {
        Files.writeString(folder.resolve("molt.json"), "{\"window\": " + window.replace('\'', '"') + "}");
        game.world.setSettings(Project.at(folder).readSettings(warning -> {}));
    }

    private void saveImage(String name, int side) throws IOException {
        Path file = Files.createDirectories(folder.resolve("assets")).resolve(name);
        ImageIO.write(new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB), "png", file.toFile());
    }

    private List<String> dress() {
        calls.clear();
        dressing.readWorld();
        dressing.apply();
        return calls;
    }

    @Override
    public void setTitle(String title) {
        calls.add("title " + title);
    }

    @Override
    public void setIcon(DecodedImage icon) {
        calls.add("icon " + icon.width());
    }

    @Override
    public void setCursor(boolean visible, DecodedImage image, int hotspotX, int hotspotY) {
        calls.add("cursor " + visible + " " + (image == null ? "arrow" : image.width()) + " at " + hotspotX + ","
                + hotspotY);
    }

    @Override
    public void setFullscreen(boolean fullscreen) {
        calls.add("fullscreen " + fullscreen);
    }
}
