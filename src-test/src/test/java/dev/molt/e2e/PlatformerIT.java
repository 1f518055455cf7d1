package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A whole game on sprites, maps, sound and saves. {@link SampleProjectsIT} checks it, as it does every sample. */
class PlatformerIT extends EndToEnd {
    @BeforeEach
    void copy() throws IOException {
        FileUtils.copyDirectory(
                Terminal.CHECKOUT.resolve("projects/platformer").toFile(),
                game.root.toFile(),
                file -> !file.getName().equals(".molt"));
    }

    @Test
    void itsReplayWinsBothLevels() throws IOException {
        Finished replay = terminal.molt("replay", game.root).succeeded();
        assertThat(replay.out()).contains("ok      both-levels");
        assertThat(replay.err()).doesNotContain("warning:");
    }

    @Test
    void itsJarIsPlayedFullscreenWithAGamepadAndTheRecordingRepeats() throws IOException {
        try (Desktop desktop = new Desktop()) {
            String display = desktop.start(scratch);
            game.molt("build").succeeded();
            terminal.environment().put("DISPLAY", display);
            terminal.environment().put("XDG_DATA_HOME", scratch.resolve("data").toString());
            terminal.environment().put("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", VirtualPad.ONLY_THESE);
            String classPath =
                    game.root.resolve("build/game.jar") + File.pathSeparator + System.getProperty("java.class.path");
            Path replay = game.root.resolve("replays/both-levels.json");

            Finished played = terminal.java("-cp", classPath, PlatformerScenario.class.getName(), "--record", replay);

            assertThat(played.succeeded().err()).doesNotContain("warning:", "error:", "Exception");
            assertThat(replay).content().contains("\"fullscreen\":true", "pad-a", "pad-left-x");
        }
        terminal.molt("replay", game.root).succeeded();
    }
}
