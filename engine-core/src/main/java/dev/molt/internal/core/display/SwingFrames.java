package dev.molt.internal.core.display;

import java.awt.Desktop;
import java.awt.desktop.QuitStrategy;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import javax.swing.JFrame;
import javax.swing.WindowConstants;

/** Makes the Swing frames of the software window and the editor. */
public final class SwingFrames {
    private SwingFrames() {}

    /** A frame whose close button, and on macOS Command-Q, only calls {@code onClose}. */
    public static JFrame create(String title, Runnable onClose) {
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
