package dev.molt.internal.core.display;

import dev.molt.internal.core.project.Settings;
import java.awt.Desktop;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.desktop.QuitStrategy;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.function.Supplier;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** The window that a game is played in. */
public final class GameWindow {
    private GameWindow() {}

    /**
     * Opens the window later on Swing's thread, where it also makes the view. {@code onClose} runs on that thread when
     * somebody closes it.
     */
    public static void open(Settings settings, Supplier<WorldView> views, Runnable onClose) {
        SwingUtilities.invokeLater(() -> {
            WorldView view = views.get();
            Rectangle room = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
            double scale =
                    Math.min(1, Math.min(room.getWidth() / settings.width(), room.getHeight() / settings.height()));
            view.setPreferredSize(new Dimension((int) (settings.width() * scale), (int) (settings.height() * scale)));
            JFrame frame = frame(settings.title(), onClose);
            frame.add(view);
            frame.pack();
            frame.setLocationRelativeTo(null);
            frame.setVisible(true);
            view.requestFocusInWindow();
            view.refresh();
        });
    }

    /** A frame whose close button, and on macOS Command-Q, only calls {@code onClose}. */
    public static JFrame frame(String title, Runnable onClose) {
        // Command-Q would call System.exit. The system is checked first, as using Desktop on Linux loads GTK.
        if (System.getProperty("os.name").startsWith("Mac")) {
            Desktop.getDesktop().setQuitStrategy(QuitStrategy.CLOSE_ALL_WINDOWS);
        }
        JFrame frame = new JFrame(title);
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                onClose.run();
            }
        });
        return frame;
    }
}
