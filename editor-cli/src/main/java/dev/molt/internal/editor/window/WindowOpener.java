package dev.molt.internal.editor.window;

import com.formdev.flatlaf.FlatDarkLaf;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.core.display.GameWindow;
import dev.molt.internal.core.display.SdlServices;
import dev.molt.internal.core.display.WindowUse;
import dev.molt.internal.core.session.Session;
import javax.swing.SwingUtilities;

/** Opens the window of {@code molt run} or of {@code molt edit}. Closing it ends the engine. */
public final class WindowOpener {
    private WindowOpener() {}

    public static void openGame(GameWindow window, CommandRunner commands) {
        Session session = commands.project().session();
        window.show(new WindowUse(
                session,
                host -> {
                    AsyncCommands asyncCommands = new AsyncCommands(commands, host);
                    TimeControl time = new TimeControl(session, commands.history(), asyncCommands);
                    return new GameBanners(host, session, asyncCommands, time);
                },
                () -> new Thread(() -> AsyncCommands.quit(commands), "molt-window-quit").start()));
    }

    public static void openEditor(CommandRunner commands, ScriptCreator scriptCreator) {
        SwingUtilities.invokeLater(() -> {
            // Swing's thread would otherwise inherit the scripts' class loader, which cannot see FlatLaf.
            Thread.currentThread().setContextClassLoader(WindowOpener.class.getClassLoader());
            FlatDarkLaf.setup();
            Session session = commands.project().session();
            AsyncCommands asyncCommands = new AsyncCommands(commands, SwingUtilities::invokeLater);
            TimeControl time = new TimeControl(session, commands.history(), asyncCommands);
            new EditorWindow(session, asyncCommands, time, scriptCreator).open();
            SdlServices.find().startPads(session);
        });
    }
}
