package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SceneEditingIT extends EndToEnd {
    @Test
    void afterAKillTheNextStartOffersTheUnsavedEdits() throws IOException {
        Running engine =
                game.save("Walker", WALKER).scene("main", "a", "Walker").startStill();
        engine.ask("set a.Walker.stride 7");
        engine.kill();

        engine = game.startStill();
        assertThat(engine.number("a.Walker.stride")).isEqualTo(1);
        assertThat(engine.log()).contains("unsaved edits", "'recover'");
        engine.ask("recover");
        assertThat(engine.number("a.Walker.stride")).isEqualTo(7);
        assertThat(engine.status("dirty").asBoolean()).isTrue();
        assertThat(engine.interrupt().err()).contains("Unsaved edits to scenes/main.json are in");
    }

    @Test
    void aSceneSavedInAnEditorIsTakenUpByTheWatcher() throws IOException {
        Running engine =
                game.save("Walker", WALKER).scene("main", "a", "Walker").start("--stopped");
        engine.ask("status");
        game.scene("main", "renamed", "Walker");
        engine.awaitValue("#1.name", "renamed");
    }
}
