package dev.molt.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.badlogic.gdx.backends.headless.HeadlessApplication;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrbitGameTest {
    @Test
    void anEditLandsInTheHostsLoopAndTheStateIsKept(@TempDir Path project) throws IOException {
        FileUtils.copyDirectory(
                new File("game"), project.toFile(), file -> !file.getName().equals(".molt"));
        Path script = project.resolve("scripts/Orbit.java");
        List<String> shown = new CopyOnWriteArrayList<>();
        HeadlessApplication application = new HeadlessApplication(new OrbitGame(project, new Hud(shown::add)));
        try {
            await().atMost(Duration.ofSeconds(60)).until(() -> !shown.isEmpty());
            Files.writeString(script, Files.readString(script).replace("moon", "comet"));
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> shown.get(shown.size() - 1).contains("comet"));
        } finally {
            application.exit();
        }
        await().atMost(Duration.ofSeconds(60)).until(() -> shown.contains("landed"));

        List<String> reports = shown.subList(0, shown.indexOf("landed"));
        assertThat(reports.get(0)).contains("moon");
        for (int i = 0; i < reports.size(); i++) {
            assertThat(reports.get(i)).startsWith((i + 1) + ": ");
        }
    }
}
