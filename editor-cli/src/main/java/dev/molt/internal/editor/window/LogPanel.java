package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.report.Log;
import java.awt.Font;
import javax.swing.BorderFactory;
import javax.swing.JTextPane;
import javax.swing.text.BadLocationException;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;

/** Shows the engine's log, and the errors of commands that were given in the window. */
final class LogPanel extends JTextPane {
    private static final long serialVersionUID = 1;
    private static final int MAX_CHARACTERS = 100_000;

    LogPanel(Log log) {
        setName("log");
        setEditable(false);
        setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
        setBackground(Theme.LINE);
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP / 2, Theme.GAP, Theme.GAP / 2, Theme.GAP));
        log.listen(entry -> javax.swing.SwingUtilities.invokeLater(() -> append(entry)));
        log.latest().forEach(this::append);
    }

    /**
     * Makes the text wrap at the panel's width. A long run of spaces, as before the ^ in a compile error, would
     * otherwise push the other lines out of sight.
     */
    @Override
    public boolean getScrollableTracksViewportWidth() {
        return true;
    }

    void append(Log.Entry entry) {
        SimpleAttributeSet style = new SimpleAttributeSet();
        StyleConstants.setForeground(
                style,
                switch (entry.level()) {
                    case INFO -> getForeground();
                    case WARNING -> Theme.WARNING;
                    case ERROR -> Theme.ERROR;
                });
        StyledDocument text = getStyledDocument();
        try {
            text.insertString(
                    text.getLength(), (text.getLength() == 0 ? "" : "\n") + Printable.text(entry.toString()), style);
            text.remove(0, Math.max(0, text.getLength() - MAX_CHARACTERS));
        } catch (BadLocationException e) {
            throw new IllegalStateException(e);
        }
        setCaretPosition(text.getLength());
    }
}
