package dev.molt.internal.reload;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty project. */
abstract class LiveGameTest {
    LiveGame game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new LiveGame(folder);
    }

    @AfterEach
    void closeProject() {
        game.close();
    }
}
