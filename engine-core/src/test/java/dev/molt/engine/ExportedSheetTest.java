package dev.molt.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.core.sheet.SheetReader;
import dev.molt.kit.Sprite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportedSheetTest {
    private Easel easel;
    private Sprite sprite;

    /** The image has three pixels by two, whose blue counts from 1. */
    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        easel = new Easel(folder);
        easel.save(
                "hero.png",
                3,
                IntStream.rangeClosed(1, 6).map(i -> 0xFF000000 + i).toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "forward, 0, 011201120112, false",
        "reverse, 0, 211021102110, false",
        "pingpong, 0, 011211011211, false",
        "pingpong_reverse, 0, 211011211011, false",
        "forward, 2, 011201122222, true",
        "pingpong, 1, 011222222222, true",
        "pingpong, 2, 011211000000, true",
        "pingpong, 3, 011211011222, true",
        "pingpong_reverse, 2, 211011222222, true"
    })
    void aTagPlaysInItsDirectionWithItsTimesAndRepeats(String direction, int repeat, String shown, boolean ends)
            throws IOException {
        show(aseprite("{name: 'run', from: 0, to: 2, direction: '%s', repeat: '%d'}".formatted(direction, repeat)), "");
        assertThat(framesOfTenths(12)).isEqualTo(shown);
        assertThat(sprite.finished()).isEqualTo(ends);
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void numberedNamesListsAndSingleFramesAreAnimationsThatAnEntryCanTune() throws IOException {
        String frames = Stream.of("run_10.png", "run_2.png", "coin.png", "run_1.png")
                .map(name -> "{filename: '" + name + "', frame: {x: 0, y: 0, w: 1, h: 1}}")
                .collect(joining(","));
        show(
                "{frames: [" + frames + "], animations: {spin: ['coin.png', 'run_2.png']}}",
                ", animations: {spin: {fps: 5, loop: false}, pair: {first: 2, count: 2}}");
        assertThat(framesOfTenths(4)).isEqualTo("3103");
        sprite.play("spin");
        assertThat(framesOfTenths(6)).isEqualTo("221111");
        assertThat(sprite.finished()).isTrue();
        sprite.play("pair");
        assertThat(framesOfTenths(3)).isEqualTo("232");
        sprite.play("coin");
        assertThat(framesOfTenths(2)).isEqualTo("22");
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void aTrimmedAndRotatedFrameIsDrawnAsItWasAboutItsPivot() throws IOException {
        show("""
                {textures: [{image: 'hero.png', frames: [{filename: 'run', rotated: true, frame: {x: 0, y: 0, w: 2, h: 3},
                  spriteSourceSize: {x: 1, y: 0, w: 2, h: 3}, sourceSize: {w: 4, h: 4}, pivot: {x: 0, y: 0}}]}]}""", "");
        assertThat(corner()).isEqualTo("0360 0250 0140 0000");

        sprite.flipX = true;
        sprite.flipY = true;
        sprite.origin.set(0.75f, 1);
        assertThat(corner()).isEqualTo("0000 4100 5200 6300");
        assertThat(easel.warnings()).isEmpty();
    }

    @Test
    void asepritesFramesKeepTheirOrderWhenAFormatterHasSortedTheKeys() {
        String frames = Stream.of(0, 1, 10, 2)
                .map(number -> "'hero " + number + ".ase': {frame: {x: " + number + ", y: 0, w: 1, h: 1}, duration: 9}")
                .collect(joining(",", "{frames: {", "}}"));
        assertThat(SheetReader.read("hero.json", frames.getBytes(UTF_8)).frames())
                .extracting(frame -> (int) frame.packed().x())
                .containsExactly(0, 1, 2, 10);
    }

    @Test
    void aSlicesPivotIsTheOrigin() throws IOException {
        show("""
                {frames: {run: {frame: {x: 0, y: 0, w: 3, h: 2}}}, meta: {slices: [{keys: [{frame: 0, bounds: {x: 0, y: 0}}]},
                  {keys: [{frame: 0, bounds: {x: 1, y: 0}, pivot: {x: -2, y: -1}}]}]}}""", "");
        assertThat(corner()).isEqualTo("0000 0123 0456 0000");
    }

    @ParameterizedTest
    @CsvSource({
        "a.png, art/a.png",
        "../images/./a.png, images/a.png",
        "../../a.png, art/a.png",
        "C:\\\\Users\\\\ann\\\\a.png, art/a.png",
        "/home/ann/a.png, art/a.png",
        "'', art/hero.png"
    })
    void theImageIsFoundFromTheFilesFolder(String written, String asset) {
        String json = "{frames: [{frame: {x: 0, y: 0, w: 1, h: 1}}], meta: {image: '" + written + "'}}";
        assertThat(SheetReader.read("art/hero.json", json.getBytes(UTF_8))
                        .frames()
                        .get(0)
                        .image())
                .isEqualTo(asset);
    }

    @Test
    void aSavedSheetShowsAtOnceAndABrokenOneLeavesTheLast() throws IOException {
        show(aseprite("{name: 'run', from: 0, to: 0}"), "");
        save(aseprite("{name: 'run', from: 2, to: 2}"));
        assertThat(sprite.frame()).isEqualTo(2);

        save("{frames: {\n a: {frame: {x: 0, y: 0, w: -1, h: 1}}}}");
        Sprite another = easel.game.world.spawn("another").add(Sprite.class);
        another.sheet = "hero.json";
        another.play("run");
        assertThat(framesOfTenths(2)).isEqualTo("22");
        assertThat(another.frame()).isEqualTo(2);
        assertThat(easel.warnings())
                .containsExactly("assets/hero.json:2: frames.a.frame.w: expected a size of 0 or more, but found -1."
                        + " The sheet's last good version stays.");
    }

    @Test
    void aFileThatWasNeverGoodGetsOneWarningAndAPlaceholder() throws IOException {
        show("{\"frames\": [", "");
        sprite.play("jump");
        framesOfTenths(1);
        assertThat(easel.draw(canvas -> {})[0]).isEqualTo(0xFFFF00FF);
        assertThat(easel.warnings()).singleElement().asString().startsWith("assets/hero.json:1: ");
    }

    @Test
    void aBadOrMissingTagGetsOneWarningAndTheOthersPlay() throws IOException {
        show(aseprite("{name: 'run', from: 1, to: 7}, {name: 'idle', from: 2, to: 2}"), "");
        assertThat(framesOfTenths(2)).isEqualTo("00");
        sprite.play("idle");
        assertThat(framesOfTenths(2)).isEqualTo("22");
        sprite.animation = "jump";
        assertThat(framesOfTenths(2)).isEqualTo("00");
        corner();
        assertThat(easel.warnings())
                .satisfiesExactly(
                        bad -> assertThat(bad)
                                .startsWith(
                                        "assets/hero.json:4: meta.frameTags[0].to: expected a whole number from 1 to 2"),
                        missing -> assertThat(missing).contains("'jump'", "assets/hero.json", "[run, idle, hero]"));
    }

    @Test
    void playThrowsForAMisspeltNameButNotForOneThatAnExportHasLost() throws IOException {
        show(aseprite("{name: 'run', from: 1, to: 1}"), "");
        assertThatThrownBy(() -> sprite.play("rnu")).hasMessageContainingAll("'rnu'", "[run, hero]");
        save(aseprite(""));
        sprite.play("run");
        framesOfTenths(1);
        assertThat(easel.warnings()).singleElement().asString().contains("'run'");
    }

    @Test
    void aWaveOfSpritesReadsItsSheetOnce() throws IOException {
        show(aseprite("{name: 'run', from: 2, to: 2}"), "");
        for (int i = 0; i < 50; i++) {
            Sprite another = easel.game.world.spawn("another").add(Sprite.class);
            another.sheet = "hero.json";
            another.animation = "run";
        }
        List<String> reads = new ArrayList<>();
        easel.game.world.context().fileReads().interceptWith((name, newest) -> {
            reads.add(name);
            return newest.get();
        });
        easel.game.session.step(2);
        assertThat(reads).containsOnlyOnce("assets/hero.json");
        assertThat(easel.game.world.all(Sprite.class)).allMatch(each -> each.frame() == 2);
    }

    /** Three frames, of which the middle one lasts twice as long as the others. */
    private static String aseprite(String tags) {
        return """
                {frames: {'hero 0.aseprite': {frame: {x: 0, y: 0, w: 1, h: 1}, duration: 100},
                  'hero 1.aseprite': {frame: {x: 1, y: 0, w: 1, h: 1}, duration: 200},
                  'hero 2.aseprite': {frame: {x: 2, y: 0, w: 1, h: 1}, duration: 100}},
                 meta: {image: 'hero.png', frameTags: [%s]}}""".formatted(tags);
    }

    private void show(String json, String properties) throws IOException {
        save(json);
        easel.game.open("{actors: [{name: 'hero', components: [{script: 'Sprite', properties: {sheet: 'hero.json',"
                + " animation: 'run'" + properties + "}}]}]}");
        easel.game.world.camera().position().set(Easel.SIDE / 2f);
        sprite = easel.game.world.first(Sprite.class);
    }

    private void save(String json) throws IOException {
        easel.save("hero.json", json.getBytes(UTF_8));
        easel.game.world.assetNotices().changeLog().add(List.of("hero.json"));
        easel.game.world.assetNotices().notifyListeners();
    }

    /** Plays on, and returns the frame that shows at the start of each tenth of a second. */
    private String framesOfTenths(int tenths) {
        StringBuilder frames = new StringBuilder();
        for (int i = 0; i < tenths; i++) {
            frames.append(sprite.frame());
            easel.game.session.step(6);
        }
        return frames.toString();
    }

    /** The blue of the picture's first four rows and columns. The background is 0. */
    private String corner() {
        int[] pixels = easel.draw(canvas -> {});
        int background = pixels[pixels.length - 1];
        return IntStream.range(0, 4)
                .mapToObj(y -> IntStream.range(0, 4)
                        .map(x -> pixels[y * Easel.SIDE + x])
                        .mapToObj(pixel -> String.valueOf(pixel == background ? 0 : pixel & 0xFF))
                        .collect(joining()))
                .collect(joining(" "));
    }
}
