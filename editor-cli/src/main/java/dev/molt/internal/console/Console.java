package dev.molt.internal.console;

import dev.molt.internal.command.Commands;
import dev.molt.internal.report.Log;

/** Where the engine's messages go and its commands come from. */
public interface Console extends AutoCloseable {
    void show(Log.Entry entry);

    /** Reads commands until the input ends or one of them ends the engine. Call it on a thread of its own. */
    void read(Commands commands);

    @Override
    void close();
}
