package dev.molt.internal.reload.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Renames that change only letter case, on disks that ignore it. On Windows the two paths are even equal. */
class LetterCaseTest {
    private FileSystem disk;
    private Project project;
    private SourceTree sources;

    static Stream<Named<Configuration>> disks() {
        return Stream.of(Named.of("macOS", Configuration.osX()), Named.of("Windows", Configuration.windows()));
    }

    @AfterEach
    void closeDisk() throws IOException {
        disk.close();
    }

    @ParameterizedTest
    @MethodSource("disks")
    void aSourceIsHeldUnderItsNewNameAloneWhicheverNameIsReported(Configuration system) throws IOException {
        open(system, "scripts/game/Npc.java");

        rename("scripts/game/Npc.java", "scripts/game/NPC.java");
        assertThat(sources.read(List.of(path("scripts/game/Npc.java")))).isTrue();
        assertThat(sources.files()).containsOnlyKeys("scripts/game/NPC.java");
        assertThat(sources.unsettled(path -> false)).containsOnly("scripts/game/Npc.java", "scripts/game/NPC.java");
        assertThat(sources.read(List.of(path("scripts/game/Npc.java")))).isFalse();

        rename("scripts/game", "scripts/Game");
        assertThat(sources.read(List.of(path("scripts/Game/NPC.java")))).isTrue();
        assertThat(sources.files()).containsOnlyKeys("scripts/Game/NPC.java");

        rename("scripts/Game/NPC.java", "scripts/Game/NPC.JAVA");
        assertThat(sources.read(List.of(path("scripts/Game/NPC.java")))).isTrue();
        assertThat(sources.files()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("disks")
    void theWatcherNoticesSuchARename(Configuration system) throws IOException {
        open(system, "scripts/game/Npc.java");
        BlockingQueue<Set<Path>> bursts = new LinkedBlockingQueue<>();
        try (Watcher watcher = new Watcher(project.root(), List.of(project.scripts()), new Log())) {
            rename("scripts/game", "scripts/Game");
            watcher.start(files -> {}, bursts::add);
            await().atMost(Duration.ofSeconds(30)).until(() -> !bursts.isEmpty());
        }
        sources.read(bursts.remove());
        assertThat(sources.files()).containsOnlyKeys("scripts/Game/Npc.java");
    }

    @ParameterizedTest
    @MethodSource("disks")
    void aRenamedAssetChangesUnderBothNames(Configuration system) throws IOException {
        open(system, "assets/hero.png");
        AssetChanges assets = new AssetChanges(project);
        rename("assets/hero.png", "assets/Hero.png");
        assertThat(assets.take()).containsExactly("Hero.png", "hero.png");
    }

    @Test
    void whereCaseMattersBothFilesAreHeld() throws IOException {
        open(Configuration.unix(), "scripts/Npc.java");
        sources.read(List.of(Files.writeString(path("scripts/NPC.java"), "class NPC {}")));
        assertThat(sources.files()).containsOnlyKeys("scripts/Npc.java", "scripts/NPC.java");
    }

    private void open(Configuration system, String file) throws IOException {
        disk = Jimfs.newFileSystem(system);
        project = Project.at(disk.getPath("").toAbsolutePath());
        Files.createDirectories(path(file).getParent());
        Files.writeString(path(file), "class Npc {}");
        sources = new SourceTree(project, project.scripts());
        sources.readAll();
    }

    private Path path(String name) {
        return project.root().resolve(name);
    }

    /** In two steps, as Jimfs does nothing when asked to move a file onto itself. */
    private void rename(String from, String to) throws IOException {
        Files.move(Files.move(path(from), path("aside")), path(to));
    }
}
