package dev.molt.engine;

import static dev.molt.engine.MapGame.SET;
import static dev.molt.engine.MapGame.layer;
import static dev.molt.engine.MapGame.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.kit.TileMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TileMapFilesTest {
    private static final String CELLS = "1,0,0,0, 0,0,0,0, 0,0,0,0";
    private static final String GOOD = map(SET + layer("ground", CELLS));

    /** The cells 1, 2, 3, 4, seven empty ones and 2, as the program zstd packs them. */
    private static final String ZSTD = "KLUv/QRYxQAAkAEAAAACAAAAAwAAAAQAAgAAAAEAIlACyYDzjw==";

    @TempDir
    Path folder;

    private MapGame maps;

    @BeforeEach
    void create() {
        maps = new MapGame(folder, getClass());
    }

    static Stream<String[]> badMaps() throws IOException {
        ByteArrayOutputStream zeros = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(zeros)) {
            out.write(new byte[1 << 20]);
        }
        String packed = GOOD.replace("'csv'", "'base64' compression='zlib'");
        return Stream.of(new String[][] {
            {GOOD.replace("orthogonal", "oblique"), ":1: the orientation 'oblique' is not supported"},
            {
                packed.replace("zlib", "lzma"),
                ":3: the compression 'lzma' is not supported. In Tiled, choose zlib or gzip or zstd."
            },
            {packed.replace("zlib", "zstd").replace(CELLS, ZSTD.substring(0, 24)), ":3: the layer's data is damaged"},
            {packed.replace("zlib", "zstd").replace(CELLS, "AAAAAAAAAAAA"), ":3: the layer's data is damaged"},
            {GOOD.replace("<image ", "<image trans='pink' "), ":2: 'transparentcolor' is \"pink\""},
            {GOOD.replace("source='sheet.png'/>", "><data>AAAA</data></image>"), ":2: an embedded image"},
            {GOOD.replace("sheet.png", "../sheet.png"), ":2: '../sheet.png' is not inside assets/"},
            {map("<tileset firstgid='1' source='C:\\set.tsx'/>"), ":2: 'C:\\set.tsx' is not inside assets/"},
            {map("<tileset firstgid='1' source='level.tmx'/>"), ":1: this is not a tileset"},
            {GOOD.replace("tilecount='4'", "tilecount='200000000'"), ":2: the tile sets have more than"},
            {GOOD.replace("d' width='4' height='3'", "d' width='90000' height='90000'"), ":3: the tile layers span more"
            },
            {GOOD.replace(CELLS, "1,2"), ":3: the layer's data has fewer than the 12 cells"},
            {GOOD.replace(CELLS, "x" + CELLS), ":3: the layer has 'x1'"},
            {packed.replace(CELLS, "AAAA"), ":3: the layer's data is damaged"},
            {
                packed.replace(CELLS, Base64.getEncoder().encodeToString(zeros.toByteArray())),
                ":3: the layer's data has more"
            },
            {map("<group>".repeat(5000)), ":2: it is nested more than 100 deep"},
            {GOOD.substring(0, GOOD.length() - 20), ":3: "},
            {"", " is empty"},
            {"{\"type\": \"map\",\n\"layers\": [", ":2: "},
            {
                "{tilewidth: 8, tileheight: 8, layers: [\n\n{type: 'tilelayer', width: 1, height: 1, data: [1.5]}]}",
                ":3: layers[0]: the layer has '1.5'"
            },
            {"[]", ":1: this is not a map"}
        });
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badMaps")
    void aBadMapGivesOneWarningAndTheLastGoodVersionStays(String text, String warning) {
        maps.open(GOOD);
        maps.save("level.tmx", text);
        maps.game.session.step(2);
        assertThat(maps.tileMap().tileAt("ground", 1, 1)).isEqualTo(1);
        assertThat(maps.warnings())
                .singleElement()
                .asString()
                .startsWith("assets/level.tmx" + warning)
                .endsWith("last good version stays.");
        maps.game.session.stop();
        assertThat(maps.tileMap().tileAt("ground", 1, 1)).isEqualTo(1);
    }

    @Test
    void aMissingTileSetIsNamedAndTheMapAppearsWithIt() {
        TileMap map = maps.open(map("<tileset firstgid='1' source='sets/a.tsx'/>" + layer("ground", CELLS)));
        assertThat(map.tileAt("ground", 1, 1)).isZero();
        assertThat(maps.warnings()).singleElement().asString().contains("assets/sets/a.tsx", "not shown");
        maps.save("sets/a.tsx", SET);
        assertThat(map.tileAt("ground", 1, 1)).isEqualTo(1);
    }

    @Test
    void aDoctypeIsSkippedAndNoEntityIsLoaded() throws IOException {
        String dtd = Files.writeString(folder.resolve("map.dtd"), "not a DTD")
                .toUri()
                .toString();
        assertThat(maps.open("<!DOCTYPE map SYSTEM '" + dtd + "'>" + GOOD).tileAt("ground", 1, 1))
                .isEqualTo(1);
        assertThat(maps.warnings()).isEmpty();
        String cells = Files.writeString(folder.resolve("cells.txt"), CELLS.replace('1', '2'))
                .toUri()
                .toString();
        maps.save(
                "level.tmx",
                "<!DOCTYPE map [<!ENTITY cells SYSTEM '" + cells + "'>]>" + GOOD.replace(CELLS, "&cells;"));
        assertThat(maps.tileMap().tileAt("ground", 1, 1)).isEqualTo(1);
        assertThat(maps.warnings()).singleElement().asString().contains("level.tmx:3", "cells");
    }

    @Test
    void aMapMayHoldAnyNumberOfEscapedCharacters() {
        String sign = "<object id='1'><properties><property name='text' value='%s'/></properties></object>";
        TileMap map = maps.open(
                map("<objectgroup name='signs'>" + sign.formatted("&quot;".repeat(200_000)) + "</objectgroup>"));
        assertThat(maps.warnings()).isEmpty();
        assertThat(map.objects("signs")).hasSize(1);
    }

    @Test
    void aMapShowsDespiteALostTileOrABlendModeAndNamesThem() {
        TileMap map = maps.open(map(SET + layer("ground", "9" + CELLS).replace("<layer ", "<layer mode='multiply' ")));
        assertThat(map.overlaps("ground", 1, 1, 1, 1)).isTrue();
        assertThat(maps.warnings())
                .satisfiesExactly(
                        mode -> assertThat(mode).contains("level.tmx:3: the blend mode 'multiply'"),
                        tile -> assertThat(tile).contains("level.tmx:3: no tile set has the tile 91"));
    }

    @Test
    void aBrokenAnimationIsNamedOnlyWhereItIsUsed() {
        String set = SET.replace(
                "</tileset>", "<tile id='1'><animation><frame tileid='7' duration='9'/></animation></tile></tileset>");
        maps.open(map(set + layer("ground", CELLS)));
        assertThat(maps.warnings()).isEmpty();
        maps.save("level.tmx", map(set + layer("ground", CELLS.replace('1', '2'))));
        assertThat(maps.warnings()).singleElement().asString().contains("the animation shows the tile 7");
    }

    @Test
    void aLayerMayBePackedWithZstd() {
        TileMap map =
                maps.open(GOOD.replace("'csv'", "'base64' compression='zstd'").replace(CELLS, ZSTD));
        assertThat(map.tileAt("ground", 40, 1)).isEqualTo(3);
        assertThat(map.tileAt("ground", 60, 40)).isEqualTo(2);
    }

    @Test
    void jsonFromBeforeTiled12IsRead() {
        TileMap map = maps.open("""
                {width: 1, height: 1, tilewidth: 16, tileheight: 16, properties: {},
                 tilesets: [{firstgid: 1, image: 'a.png', imagewidth: 16, imageheight: 16, tilewidth: 16, tileheight: 16,
                             tileproperties: {'0': {hp: 3}}, tilepropertytypes: {'0': {hp: 'int'}}}],
                 layers: [{type: 'objectgroup', name: 'things', objects: [
                     {gid: 1, properties: {glow: '#80ff0000', note: 'hi'}, propertytypes: {glow: 'color'}}]}]}""");
        assertThat(map.objects("things").get(0).properties())
                .hasToString("{\"hp\":3,\"glow\":\"#ff000080\",\"note\":\"hi\"}");
    }
}
