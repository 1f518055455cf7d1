package dev.molt.internal.tools.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.source.Diagnostic;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapFindingsTest {
    private static final String MAP = """
            <?xml version="1.0" encoding="UTF-8"?>
            <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
             <tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="2" columns="2">
              <image source="tiles.png" width="16" height="8"/>
             </tileset>
             <imagelayer name="sky"><image source="sky.png"/></imagelayer>
             <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
             <objectgroup name="things">
              <object id="1" type="coin" x="1" y="1"/>
              <object id="2" type="coin" x="2" y="1"/>
              <object id="3" x="3" y="1"/>
             </objectgroup>
            </map>
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeProject() throws IOException {
        write("assets/level.tmx", MAP);
        for (String image : new String[] {"assets/tiles.png", "assets/sky.png"}) {
            ImageIO.write(
                    new BufferedImage(16, 8, BufferedImage.TYPE_INT_ARGB),
                    "png",
                    folder.resolve(image).toFile());
        }
        write("scenes/coin.json", "{\"format\": 1, \"actors\": [{\"name\": \"coin\"}]}");
        write("scenes/main.json", sceneShowing("level.tmx"));
        write("scenes/again.json", sceneShowing("level.tmx"));
    }

    @Test
    void aSoundMapAndOneThatNoSceneShowsHaveNoFindings() throws IOException {
        write("assets/other.tmx", MAP.replace("orthogonal", "oblique"));
        write("scenes/empty.json", sceneShowing(""));

        assertThat(ProjectCheck.run(folder, List.of())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            orthogonal, oblique,   2, oblique
            tiles.png,  Tiles.png, 1, There is no file assets/Tiles.png
            sky.png,    cloud.png, 1, There is no file assets/cloud.png
            coin,       coim,      1, There is no scene scenes/coim.json
            """)
    void eachProblemIsOneFindingAtTheMap(String right, String wrong, int line, String message) throws IOException {
        write("assets/level.tmx", MAP.replace(right, wrong));

        assertThat(ProjectCheck.run(folder, List.of())).singleElement().satisfies(found -> {
            // Only an object without its prefab leaves a map that can be shown.
            assertThat(found.isError()).isEqualTo(!right.equals("coin"));
            assertThat(found.path()).endsWith("/assets/level.tmx");
            assertThat(found.line()).isEqualTo(line);
            assertThat(found.message()).contains(message);
        });
    }

    @Test
    void aMissingMapIsFoundInAnOverride() throws IOException {
        write("scenes/second.json", """
                {"format": 2, "actors": [{"name": "level", "prefab": "main",
                  "components": [{"script": "TileMap", "properties": {"map": "second.tmx"}}]}]}
                """);

        assertThat(ProjectCheck.run(folder, List.of()))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .startsWith("There is no file assets/second.tmx.");
    }

    @Test
    void aSpriteWithoutItsSheetIsAnError() throws IOException {
        String scene =
                "{\"actors\": [{\"components\": [{\"script\": \"Sprite\", \"properties\": {\"sheet\": \"%s\"}}]}]}";
        write("scenes/good.json", scene.formatted("sky.png"));
        write("scenes/bad.json", scene.formatted("hero.png"));
        assertThat(ProjectCheck.run(folder, List.of())).singleElement().satisfies(found -> {
            assertThat(found.isError()).isTrue();
            assertThat(found.toString()).contains("scenes/bad.json", "There is no file assets/hero.png");
        });
    }

    @Test
    void aProjectsOwnTileMapIsLeftAlone() throws IOException {
        write("scripts/TileMap.java", "public class TileMap extends dev.molt.Component { public String map; }");
        write("assets/level.tmx", "##..##");

        assertThat(ProjectCheck.run(folder, List.of())).isEmpty();
    }

    @Test
    void anExportedSheetAndItsImageAreCheckedToo() throws IOException {
        write("assets/cut.json", "{\n\"frames\": 3}");
        write("assets/hero.json", """
                {frames: [{frame: {x: 0, y: 0, w: 1, h: 1}}],
                 meta: {image: 'gone.png', frameTags: [{name: 'run', from: 0, to: 1}]}}""");
        write("scenes/hero.json", """
                {actors: [{components: [{script: 'Sprite', properties: {sheet: 'hero.json'}}]},
                          {components: [{script: 'Sprite', properties: {sheet: 'cut.json'}}]}]}""");

        assertThat(ProjectCheck.run(folder, List.of()))
                .extracting(found -> found.path().replaceAll(".*/", "") + ":" + found.line() + " " + found.isError())
                .containsExactly("cut.json:2 true", "hero.json:2 false", "hero.json:1 true");
    }

    @Test
    void aMissingFileInAMarkedPropertyIsAnErrorWithItsPlace() throws IOException {
        write("scripts/Door.java", """
                import dev.molt.*;
                public class Door extends Component {
                    public record Step(@Asset String sound, String note) {}
                    @Asset(Asset.Kind.IMAGE) public String[] faces = {};
                    public java.util.List<Step> steps = java.util.List.of();
                }""");
        write("scenes/door.json", """
                {actors: [{components: [
                  {script: 'Door', properties: {faces: ['sky.png', '', 'gone.png'], steps: [{sound: 'a.wav', note: 'b'}]}},
                  {script: 'Ui', properties: {font: 'c.ttf'}}]}]}""");

        assertThat(ProjectCheck.run(folder, List.of()))
                .allMatch(found -> found.isError() && found.path().endsWith("door.json"))
                .extracting(found -> found.message().replaceAll(" lacks .*assets/(\\S+)\\. .*", " $1"))
                .containsExactly("Door.faces gone.png", "Door.steps.sound a.wav", "Ui.font c.ttf");
    }

    private static String sceneShowing(String map) {
        return """
                {"format": 1, "actors": [{"name": "level", "components": [{"script": "TileMap", "properties": {"map": "%s"}}]}]}
                """.formatted(map);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{", "{\"actors\": []}"})
    void aSceneWhosePrefabIsBrokenOrEmptyIsAnError(String prefab) throws IOException {
        write("scenes/coin.json", prefab);
        write("scenes/shop.json", "{\"format\": 2, \"actors\": [{\"name\": \"a\", \"prefab\": \"coin\"}]}");
        assertThat(ProjectCheck.run(folder, List.of()))
                .anyMatch(found -> found.isError() && found.path().endsWith("shop.json"));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
