package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Printable;
import java.awt.Component;
import java.util.Optional;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;

/** The modal dialogs in which the editor asks the user a question. */
final class Dialogs {
    private Dialogs() {}

    static Optional<String> askText(Component parent, String title, String question, String suggestion) {
        Object answer = JOptionPane.showInputDialog(
                parent, Theme.label(question), title, JOptionPane.PLAIN_MESSAGE, null, null, suggestion);
        return Optional.ofNullable(answer).map(text -> text.toString().strip()).filter(text -> !text.isEmpty());
    }

    /** Shows a button for each answer, and returns the chosen one. Closing the dialog counts as the last answer. */
    static String choose(Component parent, String title, String question, String... answers) {
        JTextArea text = paragraph(question);
        text.setColumns(36);
        text.setRows(3);
        int chosen = JOptionPane.showOptionDialog(
                parent, text, title, JOptionPane.DEFAULT_OPTION, JOptionPane.PLAIN_MESSAGE, null, answers, answers[0]);
        return answers[chosen < 0 ? answers.length - 1 : chosen];
    }

    static JTextArea paragraph(String text) {
        JTextArea area = new JTextArea(Printable.text(text));
        area.setEditable(false);
        area.setFocusable(false);
        area.setOpaque(false);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        return area;
    }
}
