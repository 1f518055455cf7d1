package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a project's files and folder while its engine runs. */
@DisabledOnOs(OS.WINDOWS)
class ProjectFilesTest {
    @TempDir
    Path scratch;

    private Path folder;
    private Editor editor;

    @BeforeEach
    void start() throws IOException {
        folder = scratch.toRealPath().resolve("game");
        editor = new Editor(folder).script("Door", Editor.DOOR).start();
        editor.run("spawn a Door", "save", "set a.Door.range 7");
    }

    @AfterEach
    void close() {
        editor.close();
    }

    @Test
    void nothingIsWrittenWhereARenamedProjectWasAndItsEditsWaitForItsReturn() throws IOException {
        Path moved = Files.move(folder, scratch.resolve("moved"));
        editor.run("set a.Door.range 8", "reload");
        assertThat(editor.refusal("save")).contains(folder.toString(), "Move the folder back");
        assertThat(editor.refusal("screenshot \"" + folder.resolve("shots/a.png") + "\""))
                .contains("renamed or deleted");
        assertThat(folder).doesNotExist();

        Files.move(moved, folder);
        editor.run("reload");
        assertThat(editor.saved()).contains("\"range\": 8");
    }

    @Test
    void aDeletedProjectsSceneIsSavedOnceItsFolderIsMadeAgain() throws IOException {
        PathUtils.deleteDirectory(folder);
        assertThat(editor.refusal("save other --force")).contains("make it again");
        assertThat(folder).doesNotExist();
        Files.createDirectory(folder);
        assertThat(editor.saved()).contains("\"range\": 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rwxrw-rw-", "r--r-----"})
    void aSaveKeepsPermissions(String mode) throws IOException {
        Path file = folder.resolve("scenes/main.json");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
        assertThat(editor.saved()).contains("\"range\": 7");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo(mode);
    }

    @Test
    void aWriteGoesThroughLinksWhetherOrNotTheirTargetExists() throws IOException {
        Path first = Files.createSymbolicLink(folder.resolve("scenes/first.json"), Path.of("second.json"));
        Path second = Files.createSymbolicLink(folder.resolve("scenes/second.json"), Path.of("../levels/real.json"));
        editor.run("save first");
        assertThat(editor.read("levels/real.json")).contains("\"range\": 7");
        editor.run("set a.Door.range 9", "save");
        assertThat(editor.read("levels/real.json")).contains("\"range\": 9");
        assertThat(first).isSymbolicLink();
        assertThat(second).isSymbolicLink();

        Path shot = Files.createSymbolicLink(folder.resolve("shot.png"), Path.of("real.png"));
        editor.run("screenshot \"" + shot + "\"");
        assertThat(shot).isSymbolicLink();
        assertThat(folder.resolve("real.png")).isNotEmptyFile();
    }

    @Test
    void aLinkThatLeavesTheProjectOrLoopsIsRefused() throws IOException {
        Files.createSymbolicLink(folder.resolve("scenes/out.json"), Path.of("../../outside.json"));
        Files.createSymbolicLink(folder.resolve("scenes/loop.json"), Path.of("loop.json"));
        assertThat(editor.refusal("save out")).contains("not inside scenes/");
        assertThat(editor.refusal("save loop")).contains("form a loop");
        assertThat(scratch.resolve("outside.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"instantiate", "loadScene"})
    void aSceneThatAScriptUsesWarnsOnceEachTimeItsScriptGoes(String call) throws IOException {
        editor.script("Coin", "")
                .script("Mint", "public void update(float dt) { world()." + call + "(\"coin\"); }")
                .write("scenes/coin.json", "{\"actors\": [{\"components\": [{\"script\": \"Coin\"}]}]}")
                .run("reload", "spawn mint Mint", "step 2", "stop");
        for (int round = 1; round <= 2; round++) {
            Files.delete(folder.resolve("scripts/Coin.java"));
            editor.run("reload", "step 2", "stop", "step 2", "stop");
            assertThat(editor.run("log").lines().filter(line -> line.contains("warning: scenes/coin.json:1")))
                    .hasSize(round);
            editor.script("Coin", "").run("reload", "step 2", "stop");
            assertThat(editor.run("log").lines().filter(line -> line.contains("coin.json: its script Coin is back")))
                    .hasSize(round);
        }
    }
}
