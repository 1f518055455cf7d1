package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.editor.console.Streams;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The spinner, in a real terminal, around work that lasts until Enter is pressed. */
class ProgressIT extends EndToEnd {
    private static final String WORK = "\"$JAVA_HOME/bin/java\" '" + Work.class.getName() + "'";

    private Tmux tmux;

    @BeforeEach
    void openShell() throws Exception {
        assumeTrue(Tmux.isInstalled(), "tmux is not installed, so the spinner is not tested");
        Path tests = Path.of(
                Work.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        terminal.environment()
                .put("CLASSPATH", tests + File.pathSeparator + Terminal.CHECKOUT.resolve("editor-cli/target/molt.jar"));
        tmux = new Tmux(scratch, terminal.environment());
        // An echoed key would move the cursor off the spinner's line.
        tmux.enter("stty -echo; echo 'echo' 'is off'");
        tmux.awaitText("echo is off");
    }

    @AfterEach
    void closeShell() throws Exception {
        if (tmux != null) {
            tmux.close();
        }
    }

    @Test
    void longWorkShowsItsSecondsOnOneLineThatIsErasedAfterwards() throws Exception {
        tmux.enter(WORK);
        Running.patiently()
                .untilAsserted(() -> assertThat(tmux.screen())
                        .containsPattern("Toiling [1-9]\\d* s")
                        .containsOnlyOnce("Toiling"));
        tmux.press("Enter");
        tmux.awaitText("finished");
        assertThat(tmux.screen()).doesNotContain("Toiling");
    }

    @Test
    void redirectedErrorsGetNoSpinner() throws Exception {
        tmux.enter(WORK + " 2>errors");
        tmux.awaitText("begun");
        Running.patiently().during(Duration.ofSeconds(1)).until(() -> Files.size(scratch.resolve("errors")) == 0);
        tmux.press("Enter");
        tmux.awaitText("finished");
        assertThat(scratch.resolve("errors")).isEmptyFile();
    }

    static final class Work {
        private Work() {}

        public static void main(String[] arguments) throws IOException {
            Streams streams = Streams.standard();
            streams.out().println("begun");
            Progress progress = Progress.start(streams, "Toiling");
            try (progress) {
                System.in.read();
            }
            streams.out().println("finished");
        }
    }
}
