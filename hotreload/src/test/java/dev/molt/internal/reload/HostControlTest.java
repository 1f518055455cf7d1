package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.host.Engine;
import dev.molt.hotreload.HotReload;
import dev.molt.hotreload.Scoreboard;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.replay.Replay;
import dev.molt.internal.core.replay.ReplayReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host's engine under {@code control()}. Commands come through the socket while this thread ticks. */
class HostControlTest {
    private static final String WALKER = """
            public float x; public int stride = 1; public float mouseX; public int rights;
            public void update(float dt) {
                x += stride * dt; mouseX = input().mouse().x(); if (input().down("right")) rights++;
                if (!world().catchingUp()) world().host(AtomicInteger.class).incrementAndGet();
            }
            """;

    private final AtomicInteger shownFrames = new AtomicInteger();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private LiveGame files;
    private Path folder;
    private Engine engine;

    @BeforeEach
    void writeProject(@TempDir Path scratch) throws IOException {
        folder = scratch.toRealPath();
        files = new LiveGame(folder).script("Walker", WALKER).write("scenes/main.json", scene("w", 1));
    }

    @AfterEach
    void close() throws IOException {
        if (engine != null) {
            engine.close();
        }
        Files.deleteIfExists(ControlAddress.of(folder).lock());
    }

    @Test
    void thePastIsPlayedWithItsOwnTimesAndInput() throws IOException {
        engine = builder().noWatch().open();
        engine.play();
        for (int frame = 0; frame < 40; frame++) {
            engine.mouse(frame, 0);
            engine.key("right", frame >= 10 && frame < 15);
            engine.tick(frame < 20 ? 0.125f : 0.25f);
        }
        engine.pause();

        assertThat(ask("rewind 5.5s").path("frame").asInt()).isEqualTo(16);
        assertThat(values("x", "mouseX", "rights")).containsExactly(2.0, 15.0, 5.0);
        assertThat(shownFrames).hasValue(40);

        ask("step 2");
        assertThat(values("x")).containsExactly(2.25);

        files.edit("Walker", "stride * dt", "2 * stride * dt");
        assertThat(ask("reload").path("patched")).hasSize(files.patches() ? 1 : 0);
        ask("playback");
        for (int tick = 0; tick < 30; tick++) {
            // A host that reports its keys in every frame must not take over by that, nor by a click or a shortcut.
            engine.key("right", false);
            engine.key("mouse-left", tick == 1);
            engine.key("alt", tick == 2);
            engine.key("tab", tick == 2);
            engine.mouse(99, 0);
            engine.tick(1);
        }
        assertThat(ask("status").path("state").asText()).isEqualTo("paused");
        assertThat(values("x", "mouseX")).containsExactly(2.25 + 2 * 5.25, 39.0);

        ask("seek 30");
        engine.key("right", true);
        engine.tick(1);
        engine.pause();
        assertThat(ask("timeline").path("last").asInt()).isEqualTo(31);
        assertThat(values("mouseX", "rights")).containsExactly(99.0, 6.0);

        ask("speed 2.5");
        assertThat(framesIn(4)).isEqualTo(10);
        ask("speed 0.1");
        assertThat(framesIn(20)).isEqualTo(2);
        engine.step(3);
        engine.pause();
        assertThat(engine.world().frame()).isEqualTo(46);

        ask("speed 3");
        ask("break w.Walker.rights");
        assertThat(framesIn(2)).isEqualTo(1);

        assertThat(ask("record walk").path("warnings").toString()).contains("--accept");
        Replay replay = ReplayReader.read(Project.at(folder), "walk");
        assertThat(replay.input().at(20).dt()).isEqualTo(0.25f);
        assertThat(replay.checks()).singleElement().matches(check -> check.frame() == 47);

        ask("break off");
        ask("loop 5 8");
        for (int tick = 0; tick < 10; tick++) {
            engine.tick(1);
            assertThat(engine.world().frame()).isBetween(5L, 8L);
        }
        assertThat(log).noneMatch(line -> line.startsWith("warning") || line.startsWith("error"));
    }

    @Test
    void savedFilesAreFollowedAndTheProjectHasOneEngineAtATime() throws IOException {
        files.write("scenes/level.json", "{\"format\": 2, \"actors\": [{\"name\": \"w\", \"prefab\": \"main\"}]}")
                .write("assets/a.txt", "old");
        assertThatThrownBy(builder().scene("nowhere")::open).hasMessageContaining("nowhere");
        List<String> assets = new ArrayList<>();
        engine = builder().scene("level").onAssetChanged(assets::add).open();
        assertThatThrownBy(builder()::open).hasMessageContaining("already");

        files.write("scenes/main.json", scene("w", 7)).write("assets/a.txt", "newer");
        tickUntil(() -> values("stride").get(0) == 7 && !assets.isEmpty());
        assertThat(assets).containsOnly("a.txt");
        files.write("scenes/level.json", scene("other", 1));
        tickUntil(() -> engine.world().find("other") != null);

        assertThat(send("quit").path("error").asText()).contains("host game", "onQuit");
        ask("spawn unsaved");
        engine.close();

        assertThat(ControlClient.send(ControlAddress.of(folder), List.of("status"), true))
                .isNull();
        assertThat(log).anyMatch(line -> line.contains("autosave"));
    }

    @Test
    void theHistoryCountsSecondsAndLeavesNativeHandlesAlone() {
        // TiledMap is Disposable only through its superclass.
        files.write("molt.json", "{\"history\": 1}").script("Walker", """
                public int stride; final com.badlogic.gdx.maps.tiled.TiledMap map = new com.badlogic.gdx.maps.tiled.TiledMap();
                public void start() { world().host(dev.molt.hotreload.Scoreboard.class).source = () -> "" + map.getProperties().get("at"); }
                public void update(float dt) { if (!world().catchingUp()) map.getProperties().put("at", world().frame()); }
                """);
        Scoreboard board = new Scoreboard();
        engine = builder().hostObjects(board).noWatch().open();
        engine.play();
        IntStream.range(0, 1000).forEach(frame -> engine.tick(frame == 0 ? 0 : 0.002f));
        engine.pause();

        assertThat(ask("rewind 1s").path("frame").asInt()).isEqualTo(500);
        assertThat(board.source.get()).isEqualTo("999");
        assertThat(send("rewind 2s").path("error").asText()).contains("outside the history");
    }

    @Test
    void aHostMayChooseTheTimeLimitAndSwaps() {
        files.script("Walker", "public int stride; public void update(float dt) { while (stride > 0) {} }");
        engine =
                builder().noWatch().swapOnly().timeLimit(Duration.ofMillis(150)).open();
        engine.step(1);
        engine.pause();
        assertThat(log).anyMatch(line -> line.startsWith("error: ") && line.contains("0.15 s"));

        files.edit("Walker", "stride > 0", "stride < 0");
        JsonNode reply = ask("reload");
        assertThat(reply.path("reloaded")).hasSize(1);
        assertThat(reply.path("patched")).isEmpty();
    }

    @Test
    void aHostsLibraryKnowsAScriptsClassOnBothSidesOfASwap() {
        files.script("Walker", """
                public int stride, first = -1, now;
                public void update(float dt) { now = org.example.ecs.Kinds.numberOf(getClass()); if (first < 0) first = now; }""");
        engine = builder().noWatch().swapOnly().open();
        ask("step 5");
        files.edit("Walker", "first < 0", "first == -1");
        ask("reload");
        for (String jump : List.of("seek 5", "seek 2", "trail w 1 3", "when w.Walker.now")) {
            ask(jump);
            ask("step 2");
            assertThat(values("now")).as(jump).isEqualTo(values("first"));
        }
    }

    private HotReload.Builder builder() {
        return HotReload.builder(folder).hostObjects(shownFrames).log(log::add).control();
    }

    private static String scene(String actor, int stride) {
        return "{actors: [{id: 1, name: '%s', components: [{script: 'Walker', properties: {stride: %d}}]}]}"
                .formatted(actor, stride);
    }

    private long framesIn(int ticks) {
        long before = engine.world().frame();
        engine.play();
        IntStream.range(0, ticks).forEach(tick -> engine.tick(0.5f));
        engine.pause();
        return engine.world().frame() - before;
    }

    private List<Double> values(String... fields) {
        return Stream.of(fields)
                .map(field -> ask("get w.Walker." + field).asDouble())
                .toList();
    }

    private JsonNode ask(String line) {
        JsonNode reply = send(line);
        assertThat(reply.path("ok").asBoolean()).as("%s gave %s", line, reply).isTrue();
        return reply.path("result");
    }

    private JsonNode send(String line) {
        CompletableFuture<ControlClient.Answer> answer = CompletableFuture.supplyAsync(
                () -> ControlClient.send(ControlAddress.of(folder), List.of(line.split(" ")), true),
                work -> new Thread(work).start());
        tickUntil(answer::isDone);
        return Json.parse(answer.join().text()).orElseThrow();
    }

    private void tickUntil(BooleanSupplier done) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(60))
                .until(() -> {
                    engine.tick(1);
                    return done.getAsBoolean();
                });
    }
}
