package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What the launchers, and Molt itself, put on the command lines of other programs. */
class JvmOptionsIT extends EndToEnd {
    @Test
    void anyVariableMayChooseTheCollectorAndCountedLoopsKeepTheirSafepoints() throws IOException {
        for (String variable : List.of("MOLT_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            terminal.environment().put(variable, "-XX:+UseSerialGC -XX:+PrintFlagsFinal");
            assertThat(game.molt("status").exitedWith(3).out())
                    .containsPattern("UseSerialGC += true")
                    .containsPattern("UseCountedLoopSafepoints += true");
            terminal.environment().remove(variable);
        }
    }

    @Test
    void bothLaunchersNameTheSameFlags() throws IOException {
        assertThat(flagsIn("molt.cmd")).isNotEmpty().isEqualTo(flagsIn("molt"));
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "the flag shows by Linux's refusal of it")
    void aSecondJvmIsStartedOnTheFirstThreadIfThisOneWas() throws IOException {
        // This is the trace that the flag leaves on macOS.
        terminal.useLauncher(
                program("first-thread", "export JAVA_STARTED_ON_FIRST_THREAD_$$=1; exec \"$MOLT\" \"$@\""));
        terminal.environment().put("MOLT", Terminal.CHECKOUT.resolve("molt").toString());
        assertThat(game.molt("run", "--detach").exitedWith(1).err())
                .contains("Unrecognized option: -XstartOnFirstThread");
    }

    @Test
    void mavensCommandLineHoldsNothingOfTheProjectsPath() throws IOException {
        Path bin = program("mvn", "echo \"[ERROR] $*\"; exit 1").getParent();
        terminal.environment().merge("PATH", bin.toString(), (rest, first) -> first + File.pathSeparator + rest);
        Game odd = newGame("R&D").write("pom.xml", "<project><parent><groupId>studio</groupId></parent></project>");
        assertThat(odd.save("Walker", WALKER).molt("check").exitedWith(1).out())
                .contains("-f pom.xml", "-DoutputFile=.molt/")
                .doesNotContainPattern("Maven says.*R&D");
    }

    private Path program(String name, String script) throws IOException {
        Path file = Files.createDirectories(scratch.resolve("bin")).resolve(name);
        assertThat(Files.writeString(file, "#!/bin/sh\n" + script + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        return file;
    }

    private static Set<String> flagsIn(String launcher) throws IOException {
        return Pattern.compile("-XX:[-+\\w=]+|-Dfile\\S+|(org|dev)\\.[a-z.]+|objectweb\\.asm")
                .matcher(Files.readString(Terminal.CHECKOUT.resolve(launcher)))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }
}
