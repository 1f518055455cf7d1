package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixtures are frozen, as the program of their time wrote them. Every later release must open them whole. */
class StoredFormatsTest {
    @TempDir
    Path folder;

    private static String fixture(String name) throws IOException {
        return IOUtils.resourceToString("/" + name, StandardCharsets.UTF_8);
    }

    @Test
    void theFirstReleasesSceneSettingsAndAutosaveOpenWholeAndStayFormatOne() throws IOException {
        try (Editor editor = new Editor(folder)) {
            editor.write("scripts/Shelf.java", fixture("released/Shelf.script"))
                    .script("Mover", "public float speed;")
                    .write("molt.json", fixture("released/molt.json"))
                    .write("scenes/main.json", fixture("released/scene.json"))
                    .write(".molt/autosave/main/1798283310009.json", fixture("released/autosave.json"));
            editor.start(Project.at(folder).readSettings(Assertions::fail), true);
            assertThat(editor.get("top.Shelf.children[0].pages")).isEqualTo("9007199254740993");
            assertThat(editor.saved()).isEqualTo(fixture("released/scene.json"));
            editor.run("recover");
            assertThat(editor.saved()).isEqualTo(fixture("released/autosave.json"));
        }
    }

    @Test
    void aFormatTwoSceneOpensWholeAndIsSavedAsItWas() throws IOException {
        try (Editor editor = new Editor(folder)) {
            editor.script("Coin", PrefabTest.COIN)
                    .script("Glow", PrefabTest.GLOW)
                    .write(
                            "scenes/coin.json",
                            "{actors: [" + PrefabTest.ROOT.formatted("size: 2") + "," + PrefabTest.SHINE + ","
                                    + PrefabTest.RING + "]}")
                    .write("scenes/main.json", fixture("format-2.json"))
                    .start();
            assertThat(editor.run("ls")).isEqualTo("""
                    #1 gold (prefab coin)  Coin (disabled), Glow
                      #3 halo  Glow
                        #4 hat
                    #5 coin (prefab coin)  Coin
                      #6 shine
                      #7 ring  Glow""");
            assertThat(editor.get("halo.Glow.power")).isEqualTo("5");
            assertThat(editor.get("gold.Coin.size")).isEqualTo("2");
            assertThat(editor.saved()).isEqualTo(fixture("format-2.json"));
        }
    }
}
