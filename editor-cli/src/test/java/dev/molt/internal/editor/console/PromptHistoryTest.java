package dev.molt.internal.editor.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptHistoryTest {
    @Test
    void linesTypedWhileTheProjectIsAwayAreWrittenOnceItIsBack(@TempDir Path scratch) throws IOException {
        Project project = Project.at(Files.createDirectory(scratch.resolve("game")));
        Path file = project.state().resolve("history");
        PromptHistory history = new PromptHistory(project);
        try (Terminal terminal = new DumbTerminal(InputStream.nullInputStream(), OutputStream.nullOutputStream())) {
            history.attach(LineReaderBuilder.builder()
                    .terminal(terminal)
                    .variable(LineReader.HISTORY_FILE, file)
                    .build());
            history.add("play");
            Path moved = Files.move(project.root(), scratch.resolve("moved"));
            history.add("pause");
            assertThat(project.root()).doesNotExist();
            Files.move(moved, project.root());
            history.add("stop");
            assertThat(file).content().containsSubsequence("play", "pause", "stop");
        }
    }
}
