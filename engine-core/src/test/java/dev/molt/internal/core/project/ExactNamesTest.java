package dev.molt.internal.core.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import com.google.common.jimfs.PathNormalization;
import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.scene.SceneCache;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExactNamesTest {
    static List<Configuration> disks() {
        return List.of(
                Configuration.unix(),
                Configuration.windows(),
                Configuration.unix().toBuilder()
                        .setNameCanonicalNormalization(PathNormalization.NFD, PathNormalization.CASE_FOLD_ASCII)
                        .build());
    }

    @ParameterizedTest
    @MethodSource("disks")
    void onlyTheExactNameIsFoundAndTheRefusalOffersIt(Configuration kind) throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(kind)) {
            Project project = Project.at(Files.createDirectories(disk.getPath("game")));
            String exact = "Art/H\u00e9ro.png";
            Files.createDirectories(project.assets().resolve("Art"));
            Files.write(project.assets().resolve(exact), new byte[] {7});
            Files.createSymbolicLink(
                    project.assets().resolve("Link"), project.assets().resolve("Art"));
            Files.writeString(Files.createDirectories(project.scenes()).resolve("Cave.json"), "{}");

            for (String name : List.of(exact, "./Art//H\u00e9ro.png", "Link/H\u00e9ro.png", "Link/../" + exact)) {
                assertThat(project.readAsset(name)).containsExactly(7);
            }
            for (String name :
                    List.of("Art/h\u00e9ro.png", "art/H\u00e9ro.png", "Art\\H\u00e9ro.png", "Art/He\u0301ro.png")) {
                assertThatThrownBy(() -> project.readAsset(name)).hasMessageContaining("Did you mean '" + exact + "'?");
                Log log = new Log();
                assertThat(new AssetCache<>(project, log, "drawn", "", content -> content).get(name))
                        .isNull();
                assertThat(log.latest()).singleElement().asString().contains("Did you mean '" + exact + "'?");
            }
            assertThatThrownBy(() -> project.readAsset("link/H\u00e9ro.png"))
                    .hasMessageContaining("Did you mean 'Link/");
            assertThatThrownBy(() ->
                            project.readAsset(project.assets().resolve(exact).toString()))
                    .hasMessageContaining("relative to assets/");
            assertThatThrownBy(() -> new SceneCache(project).read("cave")).hasMessageContaining("Did you mean 'Cave");
        }
    }
}
