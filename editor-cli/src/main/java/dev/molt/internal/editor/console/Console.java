package dev.molt.internal.editor.console;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The engine's terminal, which prints its messages and reads commands. */
public interface Console extends AutoCloseable {
    /** Opens a console on this process's standard streams. Pass null for {@code project} if no command will be read. */
    static Console open(Streams streams, boolean json, @Nullable Project project) {
        // Read the descriptor directly. System.in calls available(), which fails for some pipes, as under Wine.
        InputStream in = new FileInputStream(FileDescriptor.in);
        // Standard input carries commands, and a script that read it would steal them.
        System.setIn(InputStream.nullInputStream());
        if (project == null) {
            return new PipedConsole(in, streams, json);
        }
        if (Tty.isInputInBackground()) {
            return new PipedConsole(Tty.onceInForeground(in), streams, json);
        }
        Console prompt = !json && Tty.canEditLines() ? PromptConsole.open(streams, project) : null;
        return prompt != null ? prompt : new PipedConsole(in, streams, json);
    }

    void show(Log.Entry entry);

    /**
     * Reads and runs commands until the input ends, or until a command ends the engine. It blocks, so call it on a
     * thread of its own.
     */
    void read(CommandRunner commands);

    @Override
    void close();
}
