package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.process.SecondJvm;
import dev.molt.internal.core.display.FirstThread;
import dev.molt.internal.editor.console.Streams;
import java.io.File;

/** The molt program. Exit codes: 0 fine, 1 the work failed, 2 wrong usage, 3 no engine is running for the project. */
public final class Main {
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;
    static final int NO_ENGINE = 3;

    private Main() {}

    public static void main(String[] arguments) {
        FirstThread.runProgram(() -> run(arguments));
    }

    private static void run(String[] arguments) {
        Streams streams = Streams.standard();
        int exitCode;
        try {
            // Commands that are sent to a running engine are parsed without picocli, as starting picocli would double
            // the time that they take.
            RemoteCommand remote = RemoteCommand.parse(arguments);
            if (remote == null) {
                SecondJvm.startFromClassPath();
                exitCode = MoltCommand.execute(arguments, streams);
            } else {
                exitCode = remote.send(streams);
                // Halting is faster: since Java 21, System.exit searches every jar for a logger. A remote command has
                // nothing to clean up, except on Windows, where JLine unpacks a native library.
                if (File.separatorChar == '/') {
                    Runtime.getRuntime().halt(exitCode);
                }
            }
        } catch (MoltException refusal) {
            streams.err().println(Reply.failure(refusal.getMessage()).render(false));
            exitCode = FAILED;
        }
        // Threads that scripts started must not keep the process alive.
        System.exit(exitCode);
    }
}
