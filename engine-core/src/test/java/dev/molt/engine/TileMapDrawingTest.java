package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import java.awt.Rectangle;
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
 * with the template detached, as it leaves out objects from templates. It also drew the pictures in {@code grids/}, from
 * {@code map.tmx} with the orientation, stagger axis and stagger index that each is named after.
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
        assertLooksAsInTiled("all.png", 0);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aTileReachesIntoTheViewFromACellOutsideIt() throws IOException {
        maps.openAsset("all.tmx");
        for (int shift = 36; shift < 60; shift += 5) {
            maps.tileMap().actor().position().set(-shift, 0);
            assertLooksAsInTiled("all.png", shift);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "isometric-y-odd",
                "staggered-x-odd",
                "staggered-x-even",
                "staggered-y-odd",
                "staggered-y-even",
                "hexagonal-x-odd",
                "hexagonal-x-even",
                "hexagonal-y-odd",
                "hexagonal-y-even"
            })
    void otherOrientationsLookAsTheyDoInTiled(String name) throws IOException {
        String attributes = "'%s' staggeraxis='%s' staggerindex='%s'".formatted((Object[]) name.split("-", -1));
        String text = Files.readString(folder.resolve("assets/grids/map.tmx"));
        maps.save("grids/map.tmx", text.replace("\"isometric\"", attributes));
        BufferedImage expected =
                ImageIO.read(folder.resolve("assets/grids/" + name + ".png").toFile());
        assertThat(maps.openAsset("grids/map.tmx").size())
                .isEqualTo(new Vector2f(expected.getWidth(), expected.getHeight()));
        for (int shift = 0; shift < 30; shift += 7) {
            maps.tileMap().actor().position().set(-shift, 0);
            assertLooksAsInTiled("grids/" + name + ".png", shift);
        }
        assertThat(maps.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "gif", "bmp"})
    void aTileSetIsCutByItsImageAndFollowsIt(String format) {
        maps.saveSheet("sheet." + format, 2, 0, 0, 0, 0xffffff);
        maps.open(
                MapGame.map(MapGame.SET.replace("png", format) + MapGame.layer("ground", "4,0,0,0, 0,0,0,0, 0,0,0,0")));
        assertThat(maps.picture().getRGB(8, 8) & 0xff).isGreaterThan(240);
        maps.saveSheet("sheet." + format, 3, 0, 0, 0, 0x808080, 0xffffff, 0, 0, 0, 0);
        assertThat(maps.picture().getRGB(8, 8) & 0xff).isBetween(120, 136);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void aTransparentColourHoldsOnlyForTheImageThatNamesIt() {
        maps.saveSheet("keyed.png", 2, 0xff00ff, 0x00ff00);
        String set = "<tileset firstgid='%d' tilewidth='16' tileheight='16'><image source='keyed.png' %s/></tileset>";
        maps.open(MapGame.map(set.formatted(1, "trans='ff00ff'") + set.formatted(3, "")
                        + MapGame.layer("ground", "1,2,3,536870913, 0,0,0,0, 0,0,0,0")
                        + "<imagelayer offsety='16'><image source='keyed.png' trans='#00ff00'/></imagelayer>")
                .replace("<map ", "<map backgroundcolor='#0000ff' "));
        BufferedImage picture = maps.picture();
        assertThat(IntStream.range(0, 6).map(i -> picture.getRGB(i % 4 * 16, i / 4 * 16) & 0xffffff))
                .containsExactly(0x0000ff, 0x00ff00, 0xff00ff, 0x0000ff, 0xff00ff, 0x0000ff);
    }

    @Test
    void aTileObjectIsDrawnAtAnyAngleUntilItsPrefabIsPlaced() {
        maps.saveSheet("sheet.png", 1, 0x00ff00);
        String map = MapGame.map(MapGame.SET
                + "<objectgroup><properties><property name='layer' type='int' value='2'/></properties>"
                + "<object gid='1' type='plank' x='20' y='20' width='40' height='4' rotation='45'/></objectgroup>");
        maps.open(map);
        assertThat(maps.picture().getRGB(41, 38)).isEqualTo(0xff00ff00);
        assertThat(maps.picture().getRGB(41, 18)).isNotEqualTo(0xff00ff00);
        maps.game.writeScene("plank", "{actors: [{name: 'plank'}]}");
        maps.open(map);
        assertThat(maps.picture().getRGB(41, 38)).isNotEqualTo(0xff00ff00);
    }

    @Test
    void aTextIsWrappedAndAlignedInItsBox() {
        maps.open(
                MapGame.map(
                        "<objectgroup><object x='100' y='10' width='40' height='80'>"
                                + "<text wrap='1' color='#00ff00' halign='right' valign='bottom' pixelsize='20'>HI HI</text></object></objectgroup>"));
        BufferedImage picture = maps.picture();
        Rectangle ink = new Rectangle(0, 0, -1, -1);
        IntStream.range(0, 640 * 100)
                .filter(i -> (picture.getRGB(i % 640, i / 640) & 0xff00) > 0x8000)
                .forEach(i -> ink.add(i % 640, i / 640));
        assertThat(new Rectangle(112, 43, 28, 47).contains(ink)).as("%s", ink).isTrue();
        assertThat(ink.height).isGreaterThan(30);
        assertThat(maps.warnings()).isEmpty();
    }

    @Test
    void anAnimationFollowsTheWorldsTime() {
        maps.open(small("<layer width='2' height='1'><data><tile gid='4'/><tile gid='1'/></data></layer>"));
        List<Boolean> showsSecondFrame = new ArrayList<>();
        for (int frames : new int[] {0, 5, 1, 11, 1}) {
            maps.game.session.step(frames);
            BufferedImage picture = maps.picture();
            showsSecondFrame.add(Arrays.equals(cell(picture, 0, 0), cell(picture, 8, 0)));
        }
        assertThat(showsSecondFrame).containsExactly(false, false, true, true, false);
    }

    @Test
    void offsetsAddUpAndParallaxFactorsMultiply() {
        maps.open(small(oneTile("", "")));
        int[] tile = cell(maps.picture(), 0, 0);
        maps.open(small("<group offsetx='5' offsety='1' parallaxx='0.5'>" + oneTile("offsetx='2' parallaxx='0.5'", "")
                + "</group>"));
        assertThat(cell(maps.picture(), 7 + (int) (maps.game.world.camera().position().x * 0.75f), 1))
                .isEqualTo(tile);
    }

    @Test
    void aLayerWithTheLayerPropertyCoversActors() {
        maps.open(small(oneTile("", "")));
        int[] tile = cell(maps.picture(), 0, 0);
        maps.game.world.spawn("cover").add(new Cover());
        assertThat(cell(maps.picture(), 0, 0)).containsOnly(0xffff0000);
        maps.save(
                "level.tmx",
                small(oneTile("", "<properties><property name='layer' type='int' value='3'/></properties>")));
        int[] shown = cell(maps.picture(), 0, 0);
        assertThat(IntStream.range(0, 64).filter(i -> tile[i] != 0xff000000))
                .isNotEmpty()
                .allMatch(i -> shown[i] == tile[i]);
        maps.tileMap().setEnabled(false);
        assertThat(cell(maps.picture(), 0, 0)).containsOnly(0xffff0000);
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

    /** Within the map's size. Blending rounds a little differently in Tiled. */
    private void assertLooksAsInTiled(String reference, int left) throws IOException {
        BufferedImage picture = maps.picture();
        BufferedImage expected =
                ImageIO.read(folder.resolve("assets/" + reference).toFile());
        List<String> wrong = new ArrayList<>();
        for (int y = 0; y < maps.tileMap().size().y(); y++) {
            for (int x = left; x < maps.tileMap().size().x(); x++) {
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
