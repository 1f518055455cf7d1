package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.molt.internal.control.command.Verb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The archives, unpacked in a folder with a space in its name and run through symbolic links. */
class PackageIT extends EndToEnd {
    private String name;
    private Path home;

    @BeforeEach
    void unpack() throws Exception {
        name = terminal.molt("--version").succeeded().out().strip().replace(' ', '-');
        assumeTrue(
                System.getProperty("quick") == null || Files.exists(archive(".tar.gz")),
                "-Dquick builds no package, and no full build has left one");
        Path folder = Files.createDirectory(scratch.resolve("my tools"));
        output("tar", "-xzf", archive(".tar.gz").toString(), "-C", folder.toString());
        home = folder.resolve(name);

        // A relative link, in a folder that is itself reached by a link.
        Path bin = Files.createDirectories(scratch.resolve("local/bin"));
        Files.createSymbolicLink(bin.resolve("molt"), bin.relativize(home.resolve("bin/molt")));
        terminal.useLauncher(
                Files.createSymbolicLink(scratch.resolve("path"), bin).resolve("molt"));
    }

    @Test
    void itPlaysAndReloadsAGame() throws IOException {
        game.save("Walker", WALKER).scene("main", "hero", "Walker");
        Running engine = game.startStill();
        engine.ask("step 3");
        game.edit("Walker", "first", "second");
        engine.ask("reload", "step");

        assertThat(engine.text("hero.Walker.label")).isEqualTo("second");
        assertThat(engine.number("hero.Walker.sum")).isEqualTo(4);
        assertThat(engine.quit().err()).doesNotContain("building");
    }

    @Test
    void itsAgentPatchesAPlainProgram() throws IOException {
        PlainProgram program = new PlainProgram(game, terminal).withLauncher();
        program.save("Foe", "class Foe { Object show(String line) { return 1; } }")
                .build()
                .start();
        assertThat(program.ask("")).isEqualTo("1");

        program.edit("Foe", "return 1", "return 2");
        program.reload();

        assertThat(program.ask("")).isEqualTo("2");
    }

    @Test
    void aLauncherCopiedOutOfItSaysToLinkInstead() throws IOException {
        terminal.useLauncher(Files.copy(home.resolve("bin/molt"), scratch.resolve("local/molt")));
        assertThat(terminal.molt("--version").exitedWith(1).err()).contains("molt.jar is missing", "symbolic link");
    }

    @Test
    void itHoldsTheLibrariesThatTheProgramNamesAndALicenceForEach() throws IOException {
        List<String> libraries = files().filter(file -> file.startsWith("lib/")).toList();
        try (JarFile program = new JarFile(home.resolve("molt.jar").toFile())) {
            String classPath = program.getManifest().getMainAttributes().getValue("Class-Path");
            assertThat(libraries).containsExactlyInAnyOrder(classPath.split(" "));
        }
        Map<String, String> licences = Pattern.compile("(?m)^(\\S+\\.jar)\\R +Licence: .+(\\R +\\S.*)*")
                .matcher(Files.readString(home.resolve("THIRD-PARTY-NOTICES.txt")))
                .results()
                .collect(Collectors.toMap(
                        notice -> notice.group(1), notice -> notice.group().toLowerCase(Locale.ROOT)));
        assertThat(licences.keySet().stream().map(jar -> "lib/" + jar))
                .containsExactlyInAnyOrderElementsOf(libraries.stream()
                        .filter(library -> !library.startsWith("lib/molt-"))
                        .map(library -> library.replaceFirst("-natives-.*", ".jar"))
                        .distinct()
                        .toList());
        for (String jar : licences.keySet()) {
            try (JarFile library = new JarFile(home.resolve("lib").resolve(jar).toFile())) {
                boolean holdsText =
                        library.stream().anyMatch(entry -> entry.getName().matches("META-INF/LICENSE.*|about\\.html"));
                // A text is named for a library, for the project that makes it, or for a licence.
                boolean hasTextBeside = files().filter(file -> file.matches("licenses/.+\\.txt"))
                        .map(file -> file.replaceAll("^licenses/|\\.txt$", "").toLowerCase(Locale.ROOT))
                        .anyMatch(licences.get(jar)::contains);
                assertThat(holdsText || hasTextBeside)
                        .as("the licence text of %s; add it to src/package/licenses", jar)
                        .isTrue();
            }
        }
    }

    @Test
    void theZipHoldsTheSameFilesAsTheTarball() throws IOException {
        assertThat(files())
                .contains(
                        "bin/molt.cmd",
                        "LICENSE",
                        "licenses/jorbis-sources.jar",
                        "licenses/sdl.txt",
                        "README.md",
                        "docs/debugging.md",
                        "docs/api/dev/molt/Component.html",
                        "docs/api/dev/molt/hotreload/HotReload.html");
        try (ZipFile zip = new ZipFile(archive(".zip").toFile())) {
            assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .containsExactlyInAnyOrderElementsOf(
                            files().map(file -> name + "/" + file).toList());
        }
    }

    @Test
    void bashCompletesEveryCommandOfTheHelpAndTheirFlags() throws Exception {
        List<String> listed = Pattern.compile("(?m)^  ([a-z][a-z-]*)")
                .matcher(terminal.molt("--help").succeeded().out())
                .results()
                .map(found -> found.group(1))
                // The help has replay twice: as a tool, and as a command for a running engine.
                .distinct()
                .toList();
        assertThat(listed).contains("run", "check").containsAll(Verb.words());

        assertThat(completions("")).containsExactlyInAnyOrderElementsOf(listed);
        assertThat(completions("run", "--de")).containsExactlyInAnyOrder("--debug-port", "--detach");
        assertThat(completions("-C", "game", "ste")).containsExactly("step");
    }

    private List<String> completions(String... words) throws Exception {
        String script = """
                compopt() { :; } # The builtin works only at a prompt.
                . "$0"; COMP_WORDS=(molt "$@"); COMP_CWORD=$#; COMP_LINE="molt $*"
                _complete_molt; printf '%s\\n' "${COMPREPLY[@]}"
                """;
        Stream<String> bash = Stream.of(
                "bash", "-c", script, home.resolve("completion/molt.bash").toString());
        return output(Stream.concat(bash, Arrays.stream(words)).toArray(String[]::new))
                .lines()
                .map(String::strip)
                .toList();
    }

    private Path archive(String extension) {
        return Terminal.CHECKOUT.resolve("editor-cli/target/" + name + extension);
    }

    private Stream<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(home)) {
            return all
                    .filter(Files::isRegularFile)
                    .map(file -> home.relativize(file).toString())
                    .toList()
                    .stream();
        }
    }

    private static String output(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
