package dev.molt.internal.editor.console;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;

/**
 * Copies the log to {@code .molt/log}, which is overwritten at each start. If the folder is read-only, no file is
 * written.
 */
public final class LogFile {
    private LogFile() {}

    public static void attach(Log log, Project project) {
        try {
            project.makeFolder(project.state());
            PrintStream file = new PrintStream(
                    Files.newOutputStream(project.state().resolve("log")), true, StandardCharsets.UTF_8);
            log.listen(entry -> file.println(Instant.now() + " " + Printable.text(entry.toString())));
        } catch (IOException e) {
            log.warn(".molt/ cannot be written to (" + e + "), so there is no cache, log file or autosave.");
        }
    }
}
