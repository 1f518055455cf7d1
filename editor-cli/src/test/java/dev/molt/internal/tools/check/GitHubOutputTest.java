package dev.molt.internal.tools.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitHubOutputTest {
    @Test
    void onlyMoltsOwnLinesAreCommands() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WorkflowCommandFilter filter = new WorkflowCommandFilter(new PrintStream(bytes, true, UTF_8));
        new PrintStream(filter, true, UTF_8).print("::a\n \t::b\r::c\n\u00a0::d\nList::of ###[e]");
        filter.command("::error::own");
        assertThat(bytes.toString(UTF_8).lines())
                .containsExactly("\\::a", " \t\\::b", "\\::c", "\u00a0\\::d", "List::of ###\\[e]", "::error::own");
    }

    @Test
    void aPathBeginsAtTheRepositoryThatWasCheckedOut(@TempDir Path workspace) throws IOException {
        Path game = Files.createDirectories(workspace.resolve("checkout/game"));
        assertThat(CheckFormat.fromRepositoryRoot("A.java", game, workspace.toString()))
                .isEqualTo("checkout/game/A.java");

        Files.createDirectory(workspace.resolve("checkout/.git"));
        Files.writeString(game.resolve(".git"), "gitdir: ../.git/modules/game");
        assertThat(CheckFormat.fromRepositoryRoot("A.java", game, workspace.toString()))
                .isEqualTo("game/A.java");
        assertThat(CheckFormat.fromRepositoryRoot("A.java", game, null)).isEqualTo("game/A.java");

        Files.writeString(game.resolve(".git"), "gitdir: ../.git/worktrees/game");
        assertThat(CheckFormat.fromRepositoryRoot("A.java", game, null)).isEqualTo("A.java");
    }
}
