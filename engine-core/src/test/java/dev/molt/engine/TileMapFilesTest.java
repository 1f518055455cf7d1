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
            {GOOD.replace("orthogonal", "isometric"), ":1: the orientation 'isometric' is not supported"},
            {GOOD.replace("orthogonal", "hexagonal"), ":1: the orientation 'hexagonal'"},
            {
                packed.replace("zlib", "zstd"),
                ":3: the compression 'zstd' is not supported. In Tiled, choose zlib or gzip."
            },
            {GOOD.replace("<layer ", "<layer mode='multiply' "), ":3: the blend mode 'multiply'"},
            {GOOD.replace("<image ", "<image trans='ff00ff' "), ":2: a transparent colour"},
            {GOOD.replace("source='sheet.png'/>", "><data>AAAA</data></image>"), ":2: an embedded image"},
            {GOOD.replace("sheet.png", "../sheet.png"), ":2: '../sheet.png' is not inside assets/"},
            {map("<tileset firstgid='1' source='C:\\set.tsx'/>"), ":2: 'C:\\set.tsx' is not inside assets/"},
            {map("<tileset firstgid='1' source='level.tmx'/>"), ":1: this is not a tileset"},
            {GOOD.replace("tilecount='4'", "tilecount='200000000'"), ":2: the tile sets have more than"},
            {GOOD.replace("d' width='4' height='3'", "d' width='90000' height='90000'"), ":3: the tile layers span more"
            },
            {GOOD.replace(CELLS, "1,2"), ":3: the layer's data has fewer than the 12 cells"},
            {GOOD.replace(CELLS, "x" + CELLS), ":3: the layer has 'x1'"},
            {GOOD.replace(CELLS, "9" + CELLS), ":3: no tile set has the tile 91"},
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
    void whatIsNotDrawnIsNamed() {
        maps.open(
                map(
                        SET
                                + "<objectgroup name='a'><object><text>Hi</text></object><object gid='1' rotation='30'/></objectgroup>"));
        assertThat(maps.warnings())
                .satisfiesExactly(
                        text -> assertThat(text).contains("layer 'a': text objects"),
                        turned -> assertThat(turned).contains("multiple of 90"));
    }
}
