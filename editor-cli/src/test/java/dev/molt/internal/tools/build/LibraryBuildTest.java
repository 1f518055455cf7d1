package dev.molt.internal.tools.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.shipped.ShippedEngine;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryBuildTest {
    private static final List<String> WARNINGS = new ArrayList<>();

    @TempDir
    static Path scratch;

    private static Path library;

    @BeforeAll
    static void build() throws IOException {
        Path root = BuildFiles.folder(
                scratch.resolve("my game"),
                "molt.json",
                "{\"scene\": \"first\"}",
                "assets/word.txt",
                "hello",
                "scenes/first.json",
                """
                {"actors": [{"components": [{"script": "Greeter", "properties": {"times": {"count": 2}}}]}]}""",
                "scripts/Greeter.java",
                """
                public class Greeter extends dev.molt.Component {
                    public static class Times { public int count; }
                    public Times times;
                    @Override public void update(float dt) {
                        world().host(host.Screen.class).accept(new String(world().asset("word.txt")).repeat(times.count));
                    }
                }""");
        BuildFiles.folder(root, "scripts/Text.java", """
                class Text {
                    java.util.function.Function<String, byte[]> a = String::getBytes;
                    String b(byte[] b) { return new String(b, java.nio.charset.StandardCharsets.UTF_8); }
                    Object c() { return new java.util.Scanner("text"); }
                    Object d() { return new java.io.PrintWriter(System.out, true); }
                }""");
        BuildFiles.jar(root.resolve("libs/extra.jar"), "extra.txt", "the host's to ship");
        Path source = BuildFiles.folder(scratch.resolve("host"), "Screen.java", """
                package host;
                public class Screen extends java.util.ArrayList<String> { public void accept(String line) { add(line); } }""");
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                source.toString(),
                                "-d",
                                source.toString(),
                                source.resolve("Screen.java").toString()))
                .isZero();
        library = GameBuild.library(Project.at(root), List.of(source), WARNINGS::add);
    }

    @Test
    void aCallThatReliesOnTheHostsCharsetIsWarnedOf() {
        assertThat(WARNINGS.stream()
                        .filter(text -> text.contains("default charset"))
                        .map(text -> text.split(": ", -1)[0]))
                .containsExactlyInAnyOrderElementsOf(
                        Runtime.version().feature() > 17
                                ? List.of()
                                : List.of("scripts/Greeter.java:5", "scripts/Text.java:2", "scripts/Text.java:5"));
    }

    @Test
    void theLibraryHoldsOnlyTheProjectsOwnFiles() throws IOException {
        assertThat(library).hasFileName("my game-library.jar");
        assertThat(BuildFiles.entries(library).keySet())
                .contains("Greeter.class", "game/assets/word.txt")
                .noneMatch(name -> name.matches("(dev|org|com|host)/.*|extra.txt"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"as it is", "merged", "unpacked"})
    void aHostPlaysItInAnyPackaging(String packaging) throws Exception {
        Path place = scratch.resolve(packaging);
        Map<String, byte[]> entries = BuildFiles.entries(library);
        entries.keySet().removeIf(name -> name.endsWith("/"));
        if (packaging.equals("merged")) {
            entries.put("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8));
            BuildFiles.jar(place, entries);
        } else if (packaging.equals("unpacked")) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                AtomicFile.write(place.resolve(entry.getKey()), entry.getValue());
            }
        } else {
            place = library;
        }
        try (URLClassLoader loader = loaderOf(place, scratch.resolve("host"))) {
            List<?> screen =
                    (List<?>) loader.loadClass("host.Screen").getConstructor().newInstance();
            try (Session session = open(loader, screen)) {
                assertThat(session.state()).isEqualTo(PlayState.STOPPED);
                session.step(1);
            }
            assertThat(screen).isEqualTo(List.of("hellohello"));
        }
    }

    @Test
    void noGameOrTwoAreRefused() throws IOException {
        Map<String, byte[]> entries = BuildFiles.entries(library);
        entries.put(ShippedEngine.GAMES + "/other", new byte[0]);
        Path both = BuildFiles.jar(scratch.resolve("both.jar"), entries);
        try (URLClassLoader none = loaderOf();
                URLClassLoader two = loaderOf(library, both);
                URLClassLoader merged = loaderOf(both)) {
            assertThatThrownBy(() -> open(none)).hasMessageContaining("molt build --library");
            assertThatThrownBy(() -> open(two)).hasMessageContainingAll("2 built games", "both.jar", "-library.jar");
            assertThatThrownBy(() -> open(merged)).hasMessageContaining("2 built games: my game, other");
        }
    }

    static URLClassLoader loaderOf(Path... places) throws IOException {
        URL[] urls = new URL[places.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = places[i].toUri().toURL();
        }
        return new URLClassLoader(urls, LibraryBuildTest.class.getClassLoader());
    }

    static Session open(ClassLoader loader, Object... hostObjects) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return ShippedEngine.open(List.of(hostObjects));
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
