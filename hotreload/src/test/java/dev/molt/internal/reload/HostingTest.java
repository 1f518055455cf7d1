package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.molt.Component;
import dev.molt.host.Engine;
import dev.molt.hotreload.HotReload;
import dev.molt.hotreload.Scoreboard;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game that embeds Molt through its public API. */
class HostingTest {

    @Test
    void scriptsSeeTheHostAndWhatItHoldsOfThemIsMended(@TempDir Path folder) {
        LiveGame files = new LiveGame(folder)
                .write("scenes/main.json", "{\"actors\": [{\"components\": [{\"script\": \"A\"}]}]}")
                .source("A", """
                public class A extends Component implements Supplier<String> { public dev.molt.hotreload.Scoreboard board; int frames;
                    public void onCreated() { world().host(dev.molt.hotreload.Scoreboard.class).source = this; }
                    public void update(float dt) { frames++; } public String get() { return "old " + frames; } }
                """);
        Scoreboard board = new Scoreboard();
        try (Engine engine = HotReload.open(folder, board)) {
            engine.step(3);
            assertThat(board.source.get()).isEqualTo("old 3");
            assertThat(engine.world().first(Component.class).serialize().has("board"))
                    .isFalse();
            files.edit("A", "old", "new");
            await().pollInSameThread().atMost(Duration.ofSeconds(60)).until(() -> {
                engine.tick(0.01f);
                return board.source.get().startsWith("new");
            });
            assertThat(board.source.get()).isEqualTo("new " + engine.world().frame());
            assertThatThrownBy(() -> engine.world().host(String.class)).hasMessageContaining("HotReload.open");
        }
    }

    @Test
    void aHostsNextPlayTakesUpEditedSettings(@TempDir Path folder) {
        LiveGame files = new LiveGame(folder).write("molt.json", "{}");
        try (Engine engine = HotReload.open(folder)) {
            files.write("molt.json", "{\"tickRate\": 4}");
            engine.step(2);
            assertThat(engine.world().time()).isEqualTo(0.5);
        }
    }
}
