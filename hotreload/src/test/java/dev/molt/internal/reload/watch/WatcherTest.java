package dev.molt.internal.reload.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatcherTest {
    private final Set<Path> heard = ConcurrentHashMap.newKeySet();
    private final Log log = new Log();
    private Path root;
    private Path scripts;
    private Watcher watcher;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        scripts = Files.createDirectory(root.resolve("scripts"));
    }

    @AfterEach
    void closeWatcher() {
        if (watcher != null) {
            watcher.close();
        }
    }

    private void watch() {
        watcher = new Watcher(root, List.of(scripts), log);
        watcher.start(files -> {}, heard::addAll);
    }

    private Path write(String name) throws IOException {
        Path file = scripts.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, "class A {}");
    }

    private void awaitHeard(Path file) {
        await().atMost(Duration.ofSeconds(30)).until(() -> heard.remove(file));
    }

    @Test
    void newAndMovedFoldersAreCovered() throws IOException {
        watch();
        awaitHeard(write("deep/er/A.java"));
        Files.move(scripts.resolve("deep"), scripts.resolve("moved"));
        awaitHeard(scripts.resolve("moved/er/A.java"));
        awaitHeard(write("moved/er/B.java"));
    }

    @Test
    void aScriptsFolderThatAppearsLaterIsCovered() throws IOException {
        Files.delete(scripts);
        watch();
        awaitHeard(write("A.java"));
    }

    @Test
    void anOverflowLosesNoFileAndABurstComesAsOne() throws IOException {
        watcher = new Watcher(root, List.of(scripts), log);
        Set<Path> written = new HashSet<>();
        // Nobody takes the events yet, and the JDK keeps at most 512 for a folder.
        for (int i = 0; i < 1500; i++) {
            written.add(write("A" + i + ".java"));
        }
        BlockingQueue<Set<Path>> bursts = new LinkedBlockingQueue<>();
        watcher.start(files -> {}, bursts::add);
        await().atMost(Duration.ofSeconds(30)).until(() -> !bursts.isEmpty());
        assertThat(bursts.peek()).isEqualTo(written);
    }

    @Test
    void whereEventsDoNotComeScansTakeOver() throws IOException {
        WatchService silent = root.getFileSystem().newWatchService();
        Path elsewhere = Files.createDirectory(root.resolve("elsewhere"));
        Files.writeString(elsewhere.resolve("A.java"), "one");
        // A write through a link's target raises no event in the link's folder, as on a network drive.
        Path link = Files.createSymbolicLink(scripts.resolve("A.java"), elsewhere.resolve("A.java"));
        watcher = new Watcher(root, List.of(scripts), log, silent);
        watcher.start(files -> {}, heard::addAll);
        Files.writeString(elsewhere.resolve("A.java"), "another");
        awaitHeard(link);
        assertThat(log.latest()).singleElement().asString().contains("scans for changes");
    }

    @Test
    void withoutAnyEventsScansDoTheWork() throws IOException {
        watcher = new Watcher(root, List.of(scripts), log, null);
        watcher.start(files -> {}, heard::addAll);
        Path file = write("game/A.java");
        awaitHeard(file);
        Files.delete(file);
        awaitHeard(file);
    }

    @Test
    void aScanSkipsEditorsFilesAndSurvivesLinkLoops() throws IOException {
        Path real = write("game/A.java");
        for (String name : List.of(
                ".#A.java", "#A.java#", "A.java~", ".A.java.swp", "._A.java", ".git/B.java", "A.java___jb_tmp___")) {
            write(name);
        }
        Files.createSymbolicLink(scripts.resolve("game/loop"), scripts);
        Files.createSymbolicLink(scripts.resolve("alias"), scripts.resolve("game"));
        Files.createSymbolicLink(scripts.resolve("Self.java"), scripts.resolve("Self.java"));
        assertThat(TreeScan.of(List.of(scripts)).files()).containsOnlyKeys(real);
    }

    @Test
    void aLoneSaveIsPreviewedBeforeItIsAnnounced() throws IOException {
        List<String> calls = new CopyOnWriteArrayList<>();
        watcher = new Watcher(root, List.of(scripts), log);
        Path file = write("A.java");
        write("sedX1b2");
        watcher.start(
                files -> calls.add("preview " + files.contains(file)),
                files -> calls.add("change " + files.contains(file)));
        await().atMost(Duration.ofSeconds(30)).until(() -> calls.contains("change true"));
        assertThat(calls).startsWith("preview true", "change true");
    }
}
