package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A second terminal, and the socket that it comes through. */
class ControlSocketIT extends EndToEnd {
    @Test
    void aSecondTerminalDrivesTheEngineAndTellsByItsExitCode() throws IOException {
        game.save("Walker", WALKER).scene("main", "w", "Walker");
        assertThat(game.molt("play").exitedWith(3).err()).contains("No engine is running", game.root.toString());
        Running engine = game.startStill();

        terminal.molt("-C=game", "play").succeeded();
        assertThat(game.molt("--json", "status")
                        .succeeded()
                        .json()
                        .at("/result/state")
                        .asText())
                .isEqualTo("playing");
        terminal.molt("-Cgame", "pause").succeeded();
        game.molt("set", "w.Walker.label", "two words").succeeded();
        assertThat(engine.text("w.Walker.label")).isEqualTo("two words");
        assertThat(game.molt("--json", "get", "nobody.Walker.sum")
                        .exitedWith(1)
                        .json()
                        .path("error")
                        .asText())
                .contains("nobody");
        assertThat(game.molt("destroy").exitedWith(2).err()).contains("Usage: destroy ACTOR");
        assertThat(game.molt("run", "--headless").exitedWith(1).err()).contains("already running");

        terminal.changeFolder(Files.createSymbolicLink(scratch.resolve("alias"), game.root));
        terminal.molt("stop").succeeded();
        assertThat(engine.status("state").asText()).isEqualTo("stopped");

        terminal.molt("quit").succeeded();
        engine.awaitExit().succeeded();
        assertThat(game.socket()).doesNotExist();
    }

    @Test
    void aKilledEnginesSocketDoesNotBlockTheNextEvenAtALongAccentedPath() throws IOException {
        Game far = newGame("mon jeu préféré/" + "very long ".repeat(20) + "name");
        terminal.environment().put("LC_ALL", "C");
        far.save("Walker", WALKER).scene("main", "w", "Walker").startStill().kill();
        assertThat(far.socket()).exists();
        far.molt("status").exitedWith(3);

        Running engine = far.start();
        far.edit("Walker", "first", "second");

        engine.awaitValue("w.Walker.label", "second");
        assertThat(far.molt("get", "w.Walker.label").succeeded().out()).contains("second");
    }

    @Test
    void aTemporaryFolderTooLongForASocketStillLetsCommandsThrough() throws IOException {
        Path temporary = Files.createDirectory(scratch.resolve("long".repeat(30)));
        terminal.environment().put("MOLT_OPTS", "-Djava.io.tmpdir=" + temporary);
        Running engine = game.startStill();

        game.molt("quit").succeeded();
        assertThat(engine.awaitExit().succeeded().err()).doesNotContain("warning");
    }

    @Test
    void withoutASocketTheGamePlaysOnAndStillOwnsItsProject() throws IOException {
        // A folder that is not empty cannot make way for the socket.
        ControlServer.claim(Project.at(game.root)).close();
        Path obstacle = Files.createDirectories(game.socket().resolve("obstacle"));
        try {
            assertThat(game.molt("run", "--detach").exitedWith(1).err()).contains("without --detach");
            Running engine = game.startStill();

            assertThat(game.molt("status").exitedWith(1).err()).contains("no control socket", "its own terminal");
            assertThatThrownBy(() -> ControlServer.claim(Project.at(game.root)))
                    .hasMessageContaining("already running");
            assertThat(engine.quit().err()).containsOnlyOnce("Commands from other terminals are unavailable");
            game.molt("status").exitedWith(3);
        } finally {
            Files.delete(obstacle);
        }
    }

    @Test
    void aSecondClaimInOneProcessIsRefusedAndLeavesTheFirstInForce() throws IOException {
        ControlServer first = ControlServer.claim(Project.at(game.root));
        try (first) {
            assertThatThrownBy(() -> ControlServer.claim(Project.at(game.root)))
                    .hasMessageContaining("already running");
            assertThat(game.frames(1).exitedWith(1).err()).contains("already running");
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "other systems do not pass a program that much")
    void argumentsOverTheLimitAreRefusedAsSuch() throws IOException {
        Running engine = game.startStill();
        String[] command = new String[16];
        Arrays.fill(command, "x".repeat(100_000));
        command[0] = "spawn";

        assertThat(game.molt(command).exitedWith(1).err()).contains("1 MiB");
        assertThat(engine.status("actors").asInt()).isZero();
    }

    @Test
    @Timeout(120)
    void clientsThatStallHangUpOrSendRubbishDisturbNothing() throws IOException {
        Running engine =
                game.save("Walker", WALKER).scene("main", "w", "Walker").start();
        Path folder = game.socket().getParent();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");

        try (SocketChannel stalled = connect()) {
            stalled.write(UTF_8.encode("molt-te"));
            connect().close();
            hangUpAfter("molt-text\0status\0");
            hangUpAfter("molt-text\0quit");
            assertThat(answerTo("quit\n".getBytes(UTF_8))).contains("not a request");
            assertThat(answerTo(new byte[] {-1, 0, -2, 0, 27, 0})).contains("not a request");
            assertThat(answerTo(new byte[(1 << 20) + 1])).contains("1 MiB");

            assertThat(game.molt("status").succeeded().out()).startsWith("playing");
        }

        long frame = engine.status("frame").asLong();
        engine.eventually(() -> assertThat(engine.number("w.Walker.sum")).isGreaterThan(frame));
        assertThat(engine.quit().err()).doesNotContain("Exception", "error:");
    }

    private SocketChannel connect() throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(game.socket()));
    }

    private void hangUpAfter(String request) throws IOException {
        try (SocketChannel client = connect()) {
            client.write(UTF_8.encode(request));
        }
    }

    private String answerTo(byte[] request) throws IOException {
        try (SocketChannel client = connect()) {
            client.write(ByteBuffer.wrap(request));
            client.shutdownOutput();
            return new String(Channels.newInputStream(client).readAllBytes(), UTF_8);
        }
    }
}
