package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** {@code molt check}, as a build server uses it. */
class CheckIT extends EndToEnd {
    @Test
    void errorsOfSeveralProjectsComeWithPathsThatCanBeFollowed() throws IOException {
        game.save("Walker", WALKER.replace("= 1;", "= oops;"));
        newGame("other").save("Walker", WALKER).scene("main", "w", "Ghost");

        assertThat(terminal.molt("check", "game", "other").exitedWith(1).out())
                .contains("error: game/scripts/Walker.java:3:21: oops", "^", "error: other/scenes/main.json:", "Ghost")
                .endsWith("2 errors, 0 warnings\n");

        // An annotation's path begins at the repository's root, and not at the working folder.
        Files.createDirectory(scratch.resolve(".git"));
        terminal.changeFolder(game.root);
        assertThat(terminal.molt("check", "--format", "github").exitedWith(1).out())
                .startsWith("::error file=game/scripts/Walker.java,line=3,col=21::oops");
    }

    @Test
    void aWarningFailsOnlyAStrictCheckAndNoScriptIsRun() throws IOException {
        game.save("Menu", component("Menu", "static { System.out.println(\"run\"); } public void Update(float dt) {}"))
                .scene("main", "m", "Menu");

        assertThat(game.molt("check").succeeded().out()).endsWith("0 errors, 1 warning\n");

        JsonNode report =
                game.molt("check", "--strict", "--format", "json").exitedWith(1).json();
        assertThat(report.required("ok").asBoolean()).isFalse();
        assertThat(report.at("/problems/0/file").asText()).endsWith("scripts/Menu.java");
        assertThat(report.at("/problems/0/line").asInt()).isEqualTo(3);
    }
}
