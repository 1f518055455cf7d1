package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.display.FirstThread;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The launcher, in a checkout of its own, with a PATH that holds the shell's tools but neither Java nor Maven. */
class LauncherIT extends EndToEnd {
    private static final List<String> TOOLS =
            List.of("cp", "dirname", "find", "head", "ln", "mkdir", "readlink", "rm", "sed", "sleep", "touch");

    private Path checkout;
    private Path bin;
    private Path source;

    @BeforeEach
    void makeAnUnbuiltCheckout() throws IOException {
        checkout = scratch.resolve("my checkout");
        source = Files.createFile(
                Files.createDirectories(checkout.resolve("editor-cli/src/main")).resolve("Main.java"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("editor-cli/pom.xml"));
        terminal.useLauncher(Files.copy(Terminal.CHECKOUT.resolve("molt"), checkout.resolve("molt")));
        bin = Files.createDirectory(scratch.resolve("bin"));
        for (String tool : TOOLS) {
            program(bin.resolve(tool), "exec '" + installed(tool) + "' \"$@\"");
        }
        terminal.environment().put("PATH", bin.toString());
    }

    @Test
    void aMissingOrOldJdkIsNamedWithTheRemedy() throws IOException {
        terminal.environment().remove("JAVA_HOME");
        assertRefusal("java was not found", "17 or newer", "JAVA_HOME");

        program(bin.resolve("java"), "echo 'java version \"1.8.0_402\"' >&2");
        assertRefusal(bin.resolve("java") + " is not Java 17 or newer");

        Path jdk = scratch.resolve("old jdk");
        terminal.environment().put("JAVA_HOME", jdk.toString());
        assertRefusal("JAVA_HOME is " + jdk, "no bin/java");

        program(jdk.resolve("bin/java"), "exit 0");
        Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"11.0.2\"\n");
        assertRefusal(jdk.resolve("bin/java") + " is not Java 17 or newer");
    }

    @Test
    void aMissingMavenOrAFailedBuildIsSaidPlainly() throws IOException {
        assertRefusal("Maven was not found", "Install Maven");

        program(bin.resolve("mvn"), "echo 'no luck'; exit 1");
        assertRefusal("no luck", "the build failed");
    }

    @Test
    void itBuildsOnlyWhenStaleAndKeepsTheBuildOffStandardOutput() throws IOException {
        // A real build takes too long, so this Maven hands over the one under test.
        terminal.environment()
                .put("BUILT", Terminal.CHECKOUT.resolve("editor-cli/target").toString());
        program(bin.resolve("mvn"), "echo 'maven at work'; cp -R \"$BUILT/molt.jar\" \"$BUILT/lib\" editor-cli/target");
        Files.createSymbolicLink(
                Files.createDirectory(checkout.resolve("editor-cli/target")).resolve("build.lock"),
                Path.of("a builder that is gone"));

        Finished first = terminal.molt("--version").succeeded();
        assertThat(first.out()).matches("molt \\d\\S+\n");
        assertThat(first.err()).contains("building", "maven at work");

        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(3600)));
        assertThat(terminal.molt("status").exitedWith(3).err()).contains("maven at work");

        terminal.useLauncher(Files.createSymbolicLink(bin.resolve("molt"), Path.of("../my checkout/molt")));
        assertThat(terminal.molt("status").exitedWith(3).err()).doesNotContain("building");
    }

    @Test
    void onMacOsOnlyTheGpuWindowGetsTheFirstThread() throws IOException {
        Files.createFile(
                Files.createDirectory(checkout.resolve("editor-cli/target")).resolve("molt.jar"));
        Path jdk = scratch.resolve("jdk");
        program(jdk.resolve("bin/java"), "echo \"$*\"");
        Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"17\"\n");
        terminal.environment().put("JAVA_HOME", jdk.toString());
        String flags = String.join(" ", FirstThread.FLAGS);

        program(bin.resolve("uname"), "echo Linux");
        assertThat(terminal.molt("run").succeeded().out()).doesNotContain("FirstThread");
        program(bin.resolve("uname"), "echo Darwin");
        assertThat(terminal.molt("-C", "game", "run", "--detach").succeeded().out())
                .contains(flags);
        for (String other : List.of("edit", "test", "run --software", "run --headless", "run --frames=3")) {
            assertThat(terminal.molt((Object[]) other.split(" ")).succeeded().out())
                    .doesNotContain("FirstThread");
        }
        terminal.environment().put("MOLT_OPTS", "-XstartOnFirstThread");
        assertThat(terminal.molt("run").succeeded().out()).doesNotContain("windowOnFirstThread");
    }

    private void assertRefusal(String... message) throws IOException {
        Finished refused = terminal.molt("--version").exitedWith(1);
        assertThat(refused.err()).contains(message).doesNotContain("not found\n");
        assertThat(refused.out()).isEmpty();
    }

    private static void program(Path file, String script) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static Path installed(String tool) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(tool + " is not on the PATH"));
    }
}
