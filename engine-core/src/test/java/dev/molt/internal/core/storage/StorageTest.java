package dev.molt.internal.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.molt.internal.core.script.CatchUp;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest {
    @TempDir
    Path folder;

    static LiveStorage inMemory() {
        return new LiveStorage(new CatchUp(), () -> 0, warning -> {});
    }

    LiveStorage onDisk() {
        LiveStorage storage = inMemory();
        storage.keepIn(new SaveFolder(folder, folder.resolve("saves")));
        return storage;
    }

    @Test
    void whatIsWrittenIsACopyAndOutlastsTheStorage() {
        byte[] content = {1};
        LiveStorage storage = onDisk();
        storage.write("slots/1", content);
        storage.write("empty", new byte[0]);
        content[0] = 2;
        storage.read("slots/1")[0] = 3;
        assertThat(storage.read("slots/1")).isEqualTo(onDisk().read("slots/1")).containsExactly(1);
        assertThat(onDisk().read("empty")).isEmpty();
        storage.delete("slots/1");
        storage.delete("slots/1");
        assertThat(onDisk().read("slots/1")).isNull();
        storage.write("slots", new byte[] {4});
        storage.delete("slots/1");
        assertThat(onDisk().read("slots")).containsExactly(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ".",
                "..",
                "../out",
                "a/../../out",
                "/out",
                "..\\out",
                "C:out",
                "a//b",
                "nul.txt",
                "end.",
                "a\0"
            })
    void aNameThatLeavesTheFolderOrIsNotPortableIsRefusedInMemoryToo(String name) {
        for (LiveStorage storage : List.of(onDisk(), inMemory())) {
            assertThatThrownBy(() -> storage.write(name, new byte[1])).hasMessageContaining("cannot name a saved game");
            assertThatThrownBy(() -> storage.read(name)).hasMessageContaining("cannot name a saved game");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLinkCannotLeadOut() throws IOException {
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("saves")).resolve("up"), folder);
        assertThatThrownBy(() -> onDisk().write("up/out", new byte[1])).hasMessageContaining("a link leads out");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aFullDiskLeavesTheOldSave() throws IOException {
        try (FileSystem small = Jimfs.newFileSystem(
                Configuration.unix().toBuilder().setMaxSize(64 << 10).build())) {
            LiveStorage storage = inMemory();
            storage.keepIn(new SaveFolder(small.getPath("/"), small.getPath("/saves")));
            storage.write("slot", new byte[] {7});
            assertThatThrownBy(() -> storage.write("slot", new byte[1 << 20]))
                    .hasMessageContaining("/saves/slot cannot be written, and is unchanged");
            assertThat(storage.read("slot")).containsExactly(7);
            assertThat(small.getPath("/saves/slot")).hasBinaryContent(new byte[] {7});
            assertThat(small.getPath("/saves")).isDirectoryNotContaining("glob:**.tmp");
        }
    }

    @Test
    void eachSystemHasItsDataFolder() {
        assertThat(folderOn("Linux", Map.of(), "/h")).hasToString("/h/.local/share/g");
        assertThat(folderOn("Linux", Map.of("XDG_DATA_HOME", "/d"), "/h")).hasToString("/d/g");
        assertThat(folderOn("Mac OS X", Map.of(), "/h")).hasToString("/h/Library/Application Support/g");
        assertThat(folderOn("Windows 11", Map.of("APPDATA", "/r"), "/h")).hasToString("/r/g");
    }

    @Test
    void aRelativeDataFolderCountsOnlyIfTheGameHasSavedThere() throws IOException {
        Map<String, String> relative = Map.of("XDG_DATA_HOME", "data");
        assertThat(folderOn("Linux", relative, folder.toString())).isEqualTo(folder.resolve(".local/share/g"));
        Path earlier = Files.createDirectories(folder.resolve("data/g"));
        assertThat(folderOn("Linux", relative, folder.toString())).isEqualTo(earlier);
    }

    @Test
    void aBuiltGameKeepsItsSavesOnlyOnTheDisk() throws IOException {
        LiveStorage storage = inMemory();
        storage.keepOnlyIn(new SaveFolder(folder, folder));
        storage.write("slot", new byte[] {1});
        Files.write(folder.resolve("slot"), new byte[] {2});
        assertThat(storage.read("slot")).containsExactly(2);
        storage.delete("slot");
        assertThat(storage.read("slot")).isNull();
    }

    private static Path folderOn(String system, Map<String, String> environment, String home) {
        return SaveFolder.ofPlayer("g", system, environment, home).folder();
    }
}
