package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The dependencies of a project's pom.xml, and changes to its libraries while it runs. */
@Tag("slow")
class DependenciesIT extends EndToEnd {
    private static final String COMMONS_IO = """
            <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version></dependency>
            """;
    private static final String FOR_TESTS = """
            <dependency>
              <groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope>
            </dependency>
            """;
    private static final String MOLTS_PARENT = """
            <parent>
              <groupId>dev.molt</groupId><artifactId>written-by-molt-ide</artifactId><version>1</version>
              <relativePath>.molt/maven/pom.xml</relativePath>
            </parent>
            """;
    private static final String NO_PARENT = "<groupId>game</groupId><version>1</version>";
    private static final String NAMER = component("Namer", """
            @Override public void start() { System.out.println(org.apache.commons.io.FilenameUtils.getBaseName("a/hero.png")); }
            """);

    @Test
    void dependenciesJoinTheScriptsOfAFreshCloneAndMavenIsAskedOncePerPom() throws IOException {
        writePom(MOLTS_PARENT, COMMONS_IO);
        game.save("Namer", NAMER).scene("main", "a", "Namer");
        assertThat(game.frames(1).succeeded().out()).contains("hero");

        breakMaven();
        assertThat(game.frames(1).succeeded().out()).contains("hero");

        Path cache = game.root.resolve(".molt/dependencies");
        String answer = Files.readString(cache);
        Files.writeString(cache, answer.lines().findFirst().orElseThrow());
        assertThat(game.molt("check").exitedWith(1).out()).contains("Maven says: out of order");

        Files.writeString(cache, answer);
        writePom(MOLTS_PARENT, COMMONS_IO + FOR_TESTS);
        assertThat(game.molt("check").exitedWith(1).out()).contains("Maven says: out of order");
    }

    @Test
    void testDependenciesStayOffTheScriptsPath() throws IOException {
        writePom(NO_PARENT, COMMONS_IO + FOR_TESTS);
        game.save("Namer", NAMER).save("Prover", component("Prover", "org.assertj.core.api.Assertions all;"));
        assertThat(game.molt("check").exitedWith(1).out())
                .contains("Prover.java:3")
                .doesNotContain("Namer.java");
    }

    @Test
    void testsGetTheTestDependenciesButNoSecondJUnit() throws IOException {
        String junit = "<dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>"
                + "<version>5.14.5</version><scope>test</scope></dependency>";
        writePom(NO_PARENT, COMMONS_IO + FOR_TESTS + junit);
        assertThat(ProjectLibraries.forTests(Project.at(game.root), Assertions::fail))
                .map(jar -> jar.getFileName().toString().replaceFirst("-\\d.*", ""))
                .containsExactly("commons-io", "assertj-core", "byte-buddy");
        game.save("Namer", NAMER);
        game.write(
                "tests/SumTest.java",
                "class SumTest { @org.junit.jupiter.api.Test void adds() { org.assertj.core.api.Assertions.assertThat(1 + 1).isEqualTo(2); } }");
        assertThat(game.molt("test").succeeded().out()).contains("1 passed, 0 failed");
    }

    @Test
    void mavenIsNotRunForAPomThatAddsNothingToTheScripts() throws IOException {
        breakMaven();
        writePom(MOLTS_PARENT, FOR_TESTS + "<!--" + COMMONS_IO + "-->");
        game.save("Walker", WALKER).molt("check", "--strict").succeeded();
    }

    @Test
    void aPomThatIsNotXmlIsReportedWithItsLine() throws IOException {
        game.save("Walker", WALKER).write("pom.xml", "<project>\n<dependencies>\n</project>");
        assertThat(game.molt("check").exitedWith(1).out()).contains("pom.xml:3");
    }

    @Test
    void aChangeOfLibrariesAsksForARestartUntilItIsUndone() throws IOException {
        writePom(MOLTS_PARENT, "");
        Running engine = game.save("Walker", WALKER).start();

        writePom(MOLTS_PARENT, COMMONS_IO);
        engine.awaitLog("pom.xml changed");
        game.write("libs/tool.jar", "anything");
        engine.awaitLog("libs/tool.jar is new");
        assertThat(Running.strings(engine.ask("reload").path("warnings")))
                .hasSize(2)
                .allMatch(warning -> warning.contains("needs a restart"));

        writePom(MOLTS_PARENT, "");
        Files.delete(game.root.resolve("libs/tool.jar"));
        assertThat(engine.ask("reload").path("warnings")).isEmpty();
    }

    private void writePom(String heading, String dependencies) throws IOException {
        game.write(
                "pom.xml",
                "<project xmlns='http://maven.apache.org/POM/4.0.0'><modelVersion>4.0.0</modelVersion>" + heading
                        + "<artifactId>game</artifactId><dependencies>" + dependencies + "</dependencies></project>");
    }

    /** Puts an {@code mvn} that always fails first on the PATH. */
    private void breakMaven() throws IOException {
        Path bin = Files.createDirectory(scratch.resolve("bin"));
        Path mvn = Files.writeString(bin.resolve("mvn"), "#!/bin/sh\necho '[ERROR] out of order'\nexit 1\n");
        assertThat(mvn.toFile().setExecutable(true)).isTrue();
        terminal.environment().merge("PATH", bin.toString(), (rest, first) -> first + File.pathSeparator + rest);
    }
}
