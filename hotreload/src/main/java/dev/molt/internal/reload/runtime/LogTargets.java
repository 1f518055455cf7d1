package dev.molt.internal.reload.runtime;

import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SocketHandler;

/** Tells whether a message to one of the JDK's loggers is written to a file or a socket. */
final class LogTargets {
    private LogTargets() {}

    /**
     * Whether {@code receiver}, a {@link Logger} or a {@link System.Logger}, would
     * write the message to a file or a socket, through its own
     * handlers or its parents'. {@code message} gives the level: it is a {@code Level}, a level's name, or a
     * {@code LogRecord}.
     */
    static boolean leadOutside(Object receiver, Object message) {
        // By default, a System.Logger passes its messages to the Logger of the same name.
        Logger logger =
                receiver instanceof System.Logger system ? Logger.getLogger(system.getName()) : (Logger) receiver;
        Level level = levelOf(message);
        if (!logger.isLoggable(level)) {
            return false;
        }
        for (Logger each = logger; each != null; each = each.getUseParentHandlers() ? each.getParent() : null) {
            for (Handler handler : each.getHandlers()) {
                if ((handler instanceof FileHandler || handler instanceof SocketHandler)
                        && level.intValue() >= handler.getLevel().intValue()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Level levelOf(Object message) {
        if (message instanceof LogRecord entry) {
            return entry.getLevel();
        } else if (message instanceof System.Logger.Level level) {
            return Level.parse(String.valueOf(level.getSeverity()));
        }
        return message instanceof Level level ? level : Level.parse((String) message);
    }
}
