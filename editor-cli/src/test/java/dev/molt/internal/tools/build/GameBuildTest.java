package dev.molt.internal.tools.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.core.display.FirstThread;
import dev.molt.internal.core.project.FileNames;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.WindowOptions;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameBuildTest {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    @TempDir
    Path root;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void theJarHasTheFilesBesideTheSources(@TempDir Path elsewhere) throws IOException {
        BuildFiles.folder(elsewhere, "game/Door.java", "package game; public class Door {}", "game/door.txt", "open");
        BuildFiles.folder(root, "scripts/top.txt", "", "scripts/top.txt~", "", "scripts/" + MANIFEST, "");
        Files.createSymbolicLink(root.resolve("scripts/src"), elsewhere);
        Files.createSymbolicLink(root.resolve("scripts/loop"), root.resolve("scripts"));

        Map<String, byte[]> entries = BuildFiles.entries(GameBuild.library(Project.at(root), List.of(), warnings::add));

        assertThat(entries.keySet())
                .contains("top.txt", "game/door.txt")
                .noneMatch(name -> name.endsWith("~") || name.endsWith(".java"));
        assertThat(warnings).singleElement().asString().contains(MANIFEST, "left out");
    }

    @Test
    void theGameHasEveryFileItsLicencesAndNoOggDecoderThatItDoesNotNeed() throws Exception {
        List<String> odd = List.of("assets/#1", "assets/~2", "assets/.hidden/3", "assets/4.tmp", "scenes/.5.json");
        for (String name : odd) {
            BuildFiles.folder(root, name, "{\"actors\": []}");
        }
        BuildFiles.folder(root, "assets/.git/HEAD", "", "assets/false.ogg", "RIFF");
        List<String> scratch = List.of(
                "assets/a.txt~",
                "assets/.a.txt.swo",
                "assets/#a.txt#",
                "assets/art/Thumbs.db",
                "assets/._a.png",
                "scenes/main.json.orig",
                "scenes/.23e1dd54d547dceb.tmp",
                "scripts/A.java.bak");
        for (String name : scratch) {
            BuildFiles.folder(root, name, "");
        }
        Files.createSymbolicLink(root.resolve("assets/link"), root.resolve("assets/.hidden"));

        Path jar = GameBuild.game(Project.at(root), warnings::add);

        Map<String, byte[]> entries = BuildFiles.entries(jar);
        assertThat(entries.keySet())
                .containsAll(odd.stream().map(name -> "game/" + name).toList())
                .contains("game/assets/link/3")
                .noneMatch(name -> name.matches("(?i).*(jorbis|jcraft|\\.git/).*"));
        assertThat(entries.keySet().stream()
                        .filter(name -> name.startsWith("META-INF/licenses/"))
                        .map(name -> new String(entries.get(name), UTF_8))
                        .collect(Collectors.joining()))
                .contains("The Molt authors", "JOML", "Jackson", "Harald Kuhr");
        assertThat(entries.keySet()).noneMatch(name -> name.startsWith("META-INF/services/javax.imageio"));
        assertThat(new String(entries.get(MANIFEST), UTF_8)).contains("Enable-Final-Field-Mutation: ALL-UNNAMED");
        assertThat(warnings).anyMatch(text -> text.startsWith("assets/.git is left out"));
        for (String name : scratch) {
            String plain = name.substring(name.lastIndexOf('/') + 1);
            assertThat(entries.keySet()).noneMatch(entry -> entry.endsWith(plain));
            assertThat(warnings).anyMatch(text -> text.contains(plain) && text.contains("left out"));
        }
        try (URLClassLoader game = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            var decode = game.loadClass("dev.molt.internal.core.audio.ClipDecoder")
                    .getDeclaredMethod("decode", String.class, byte[].class);
            decode.setAccessible(true);
            assertThatThrownBy(() -> decode.invoke(null, "a.ogg", "OggS".getBytes(UTF_8)))
                    .cause()
                    .hasMessageContaining("lacks JOrbis");
        }

        BuildFiles.folder(root, "assets/music.bin", "OggS");
        assertThat(BuildFiles.entries(GameBuild.game(Project.at(root), warnings::add)))
                .containsKeys("com/jcraft/jorbis/Info.class", "META-INF/jorbis-sources.jar");
    }

    @Test
    void mergedLibrariesFindWhatTheyFoundInTheirOwnJars() throws IOException {
        BuildFiles.jar(
                root.resolve("more/c.jar"),
                MANIFEST,
                "Class-Path: ../a.jar\n",
                "named.txt",
                "c",
                "META-INF/versions/9/named.txt",
                "unused");
        Map<String, String> merged = merge(
                BuildFiles.jar(
                        root.resolve("a.jar"),
                        MANIFEST,
                        "Class-Path: more/c.jar gone.jar\nImplementation-Version: 3\n",
                        "notice.png",
                        "picture",
                        "LICENSE",
                        "of a",
                        "empty/",
                        "",
                        "lib/A.class",
                        "a",
                        "lib/Template.java",
                        "t",
                        "reference.conf",
                        "x = a",
                        "META-INF/services/S",
                        "A",
                        "META-INF/spring.factories",
                        "k=A",
                        "plain.txt",
                        "a"),
                BuildFiles.jar(
                        root.resolve("b.jar"),
                        MANIFEST,
                        "Multi-Release: true\n",
                        "LICENSE",
                        "of b",
                        "META-INF/versions/9/lib/A.class",
                        "hidden",
                        "META-INF/versions/9/lib/B.class",
                        "b",
                        "reference.conf",
                        "x = b",
                        "META-INF/services/S",
                        "B",
                        "META-INF/spring.factories",
                        "k=B",
                        "plain.txt",
                        "b"));

        assertThat(merged)
                .containsKeys(
                        "notice.png",
                        "empty/",
                        "lib/",
                        "lib/Template.java",
                        "named.txt",
                        "META-INF/versions/9/lib/B.class")
                .doesNotContainKeys("META-INF/versions/9/lib/A.class", "META-INF/versions/9/named.txt")
                .containsEntry("LICENSE", "of a")
                .containsEntry("META-INF/licenses/b.jar/LICENSE", "of b")
                .containsEntry("reference.conf", "x = b\nx = a")
                .containsEntry("META-INF/services/S", "A\nB")
                .containsEntry("META-INF/spring.factories", "k=A,B");
        assertThat(merged.get(MANIFEST)).contains("Name: lib/\r\nImplementation-Version: 3");
        assertThat(warnings).singleElement().asString().contains("plain.txt differs between a.jar and b.jar");
    }

    @Test
    void aFileThatIsReadFromEveryJarAndCannotBeJoinedIsRefused() throws IOException {
        Path a = BuildFiles.jar(root.resolve("a.jar"), "plugins.xml", "<a/>", "A.class", "getResources plugins.xml");
        Path b = BuildFiles.jar(root.resolve("b.jar"), "plugins.xml", "<b/>");

        assertThatThrownBy(() -> merge(a, b)).hasMessageContainingAll("plugins.xml", "a.jar", "b.jar");
    }

    @Test
    void anAppNeedsTheToolsOfAJdk() {
        assertThatThrownBy(() -> new GameApp(root)).hasMessageContainingAll("jdeps, jlink, jpackage", "JAVA_HOME");
    }

    @Test
    void theEarlierAppStaysUntilTheNewOneIsInItsPlace() throws IOException {
        Path work = Files.createDirectories(root.resolve("apps/work"));
        Path app = Files.createDirectory(root.resolve("apps/game"));
        Files.writeString(app.resolve("version"), "earlier");
        Path made = work.resolve("made");

        assertThatThrownBy(() -> GameApp.replace(app, made)).isInstanceOf(IOException.class);
        assertThat(app.resolve("version")).hasContent("earlier");

        Files.writeString(Files.createDirectory(made).resolve("version"), "new");
        assertThat(GameApp.replace(app, made).resolve("version")).hasContent("new");
        assertThat(root.resolve("apps").toFile().list()).containsExactlyInAnyOrder("game", "work");
    }

    @Test
    void anAppHasAPlainNameAndOnMacOsAnIdOfItsOwn() {
        assertThat(Stream.of("my game", "Bob's $(Game) `2`; ", "-Zo\u00eb").map(AppNames::fileName))
                .containsExactly("my game", "Bobs Game 2", "Zoe");
        List<String> names = List.of("Zoe", "Zo\u00eb", "\u732b", "\u72ac", "N'UL");
        assertThat(names.stream().map(AppNames::fileName)).allMatch(FileNames::isPortable);
        assertThat(names.stream().map(AppNames::bundleId))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[A-Za-z0-9.-]+"));
        assertThat(GameApp.packageArguments("Bob's", WindowOptions.DEFAULT, "Mac OS X"))
                .containsAll(FirstThread.FLAGS)
                .containsSequence("--name", "Bobs")
                .containsSequence("--mac-package-identifier", AppNames.bundleId("Bob's"));
        assertThat(GameApp.packageArguments("Bob's", WindowOptions.DEFAULT, "Linux"))
                .doesNotContain("--mac-package-identifier", "-XstartOnFirstThread");
    }

    private Map<String, String> merge(Path... libraries) throws IOException {
        GameJar jar = new GameJar();
        LibraryMerge merge = new LibraryMerge(jar, warnings::add);
        for (Path library : libraries) {
            merge.add(library);
        }
        jar.reportHiddenFiles(warnings::add);
        jar.write(root.resolve("game.jar"));
        Map<String, String> texts = new TreeMap<>();
        BuildFiles.entries(root.resolve("game.jar"))
                .forEach((name, content) -> texts.put(name, new String(content, UTF_8)));
        return texts;
    }
}
