package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.joml.Vector2f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tiled 1.8.2 wrote the maps and tile sets in {@code maps/}. Its {@code tmxrasterizer} drew {@code all.png} from {@code all.tmx}
 * with the template detached, as it leaves out objects from templates.
 */
class TileMapDrawingTest {
    public static class Cover extends Component {
        @Override
        public void draw(Canvas canvas) {
            canvas.rect(0, 0, 200, 200, Color.RED);
        }
    }

    @TempDir
    Path folder;

    private MapGame maps;

    @BeforeEach
    void copyMaps() throws Exception {
        Path from = Path.of(getClass().getResource("maps").toURI());
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        folder.resolve("assets").resolve(from.relativize(file).toString()));
            }
        }
        maps = new MapGame(folder, getClass());
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.tmx", "all.tmj", "zlib.tmj", "infinite.tmx", "infinite.tmj"})
    void aMapLooksAsItDoesInTiled(String name) throws IOException {
        assertThat(maps.openAsset(name).size()).isEqualTo(new Vector2f(96, 80));
        assertLooksAsInTiled(0);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aTileReachesIntoTheViewFromACellOutsideIt() throws IOException {
        maps.openAsset("all.tmx");
        for (int shift = 36; shift < 60; shift += 5) {
            maps.tileMap().actor().position().set(-shift, 0);
            assertLooksAsInTiled(shift);
        }
    }

    @Test
    void anAnimationFollowsTheWorldsTime() {
        maps.open(small("<layer width='2' height='1'><data><tile gid='4'/><tile gid='1'/></data></layer>"));
        List<Boolean> showsSecondFrame = new ArrayList<>();
        for (int frames : new int[] {0, 5, 1, 11, 1}) {
            maps.game.session.step(frames);
            BufferedImage picture = picture();
            showsSecondFrame.add(Arrays.equals(cell(picture, 0, 0), cell(picture, 8, 0)));
        }
        assertThat(showsSecondFrame).containsExactly(false, false, true, true, false);
    }

    @Test
    void offsetsAddUpAndParallaxFactorsMultiply() {
        maps.open(small(oneTile("", "")));
        int[] tile = cell(picture(), 0, 0);
        maps.open(small("<group offsetx='5' offsety='1' parallaxx='0.5'>" + oneTile("offsetx='2' parallaxx='0.5'", "")
                + "</group>"));
        assertThat(cell(picture(), 7 + (int) (maps.game.world.camera().position().x * 0.75f), 1))
                .isEqualTo(tile);
    }

    @Test
    void aLayerWithTheLayerPropertyCoversActors() {
        maps.open(small(oneTile("", "")));
        int[] tile = cell(picture(), 0, 0);
        maps.game.world.spawn("cover").add(new Cover());
        assertThat(cell(picture(), 0, 0)).containsOnly(0xffff0000);
        maps.save(
                "level.tmx",
                small(oneTile("", "<properties><property name='layer' type='int' value='3'/></properties>")));
        int[] shown = cell(picture(), 0, 0);
        assertThat(IntStream.range(0, 64).filter(i -> tile[i] != 0xff000000))
                .isNotEmpty()
                .allMatch(i -> shown[i] == tile[i]);
        maps.tileMap().setEnabled(false);
        assertThat(cell(picture(), 0, 0)).containsOnly(0xffff0000);
    }

    private static String oneTile(String attributes, String properties) {
        return "<layer width='1' height='1' " + attributes + ">" + properties
                + "<data encoding='base64'>AQAAAA==</data></layer>";
    }

    private static String small(String layers) {
        return "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='sets/sheet.tsx'/>"
                + layers + "</map>";
    }

    private static int[] cell(BufferedImage picture, int x, int y) {
        return picture.getRGB(x, y, 8, 8, null, 0, 8);
    }

    private BufferedImage picture() {
        BufferedImage picture = new BufferedImage(640, 100, BufferedImage.TYPE_INT_RGB);
        new Renderer(maps.game.world).drawView(picture, ViewTransform.ONE_TO_ONE);
        return picture;
    }

    /** Within the map's 96 by 80 pixels. Blending rounds a little differently in Tiled. */
    private void assertLooksAsInTiled(int left) throws IOException {
        BufferedImage picture = picture();
        BufferedImage expected = ImageIO.read(folder.resolve("assets/all.png").toFile());
        List<String> wrong = new ArrayList<>();
        for (int y = 0; y < 80; y++) {
            for (int x = left; x < 96; x++) {
                int want = expected.getRGB(x, y);
                int got = picture.getRGB(x - left, y);
                if (IntStream.of(0, 8, 16)
                        .anyMatch(
                                bit -> Math.abs((want >> bit & 255) * (want >>> 24) / 255 - (got >> bit & 255)) > 4)) {
                    wrong.add("%d,%d is %x, not %x".formatted(x, y, got, want));
                }
            }
        }
        assertThat(wrong).isEmpty();
    }
}
