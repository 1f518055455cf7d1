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
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void moltJsonSetsTheTimeLimitForTheNextPlay(@TempDir Path folder) {
        LiveGame files = new LiveGame(folder)
                .write("molt.json", "{\"timeLimit\": 0.1}")
                .write("scenes/main.json", "{\"actors\": [{\"components\": [{\"script\": \"A\"}]}]}")
                .script(
                        "A",
                        "public void update(float dt) { try { Thread.sleep(1200); } catch (InterruptedException e) {} }");
        List<String> log = new CopyOnWriteArrayList<>();
        try (Engine engine = HotReload.builder(folder).noWatch().log(log::add).open()) {
            engine.step(1);
            assertThat(log).anyMatch(line -> line.contains("more than 0.1 s") && line.contains("molt.json"));
            files.write("molt.json", "{\"timeLimit\": 0}");
            engine.stop();
            log.clear();
            engine.step(1);
            assertThat(log).noneMatch(line -> line.startsWith("error"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "0.01", "1e9", "\"2s\"", "true"})
    void aBadTimeLimitIsRefusedWithItsLine(String value, @TempDir Path folder) {
        new LiveGame(folder).write("molt.json", "{\n\"timeLimit\": " + value + "}");
        assertThatThrownBy(() -> HotReload.open(folder)).hasMessageContainingAll("molt.json:2", "0 for no limit");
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
