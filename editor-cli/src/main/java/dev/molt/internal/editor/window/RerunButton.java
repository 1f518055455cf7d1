package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.session.PlayState;
import java.awt.Color;
import java.awt.Cursor;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.plaf.basic.BasicButtonUI;

/**
 * The button that offers {@code rerun} when a save waits, or when set-up code was edited. During a rerun it shows the
 * progress, and a click cancels the rerun.
 */
final class RerunButton extends JButton {
    private static final long serialVersionUID = 1;

    private final AsyncCommands asyncCommands;
    private Runnable click = () -> {};

    RerunButton(AsyncCommands asyncCommands, Color color) {
        this.asyncCommands = asyncCommands;
        setName("rerun");
        // Style the button by hand. It lies over the game's picture in both windows, whose look and feel differs.
        setUI(new BasicButtonUI());
        setOpaque(true);
        setBackground(color);
        setForeground(Color.WHITE);
        setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createLineBorder(Color.WHITE),
                BorderFactory.createEmptyBorder(4, Theme.GAP, 4, Theme.GAP)));
        setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        // The button must not take the keyboard focus, or keys would stop reaching the game.
        setFocusable(false);
        setVisible(false);
        addActionListener(event -> click.run());
    }

    void follow(EngineStatus status) {
        if (status.rerunTarget().isPresent()) {
            offer(
                    "Stop rerun: frame " + status.frame() + " of "
                            + status.rerunTarget().getAsLong(),
                    () -> asyncCommands.run(Command.Simple.PAUSE));
        } else if (status.state() == PlayState.STOPPED) {
            // The game is stopped, so there is no play to repeat. But onCreated has run, so offer to rerun those
            // scripts.
            List<String> scripts = status.outdatedScripts();
            offer(
                    scripts.isEmpty() ? "" : "Rerun: set-up was edited",
                    () -> scripts.forEach(script -> asyncCommands.run(new WorldEdit.RerunSetUp(script))));
        } else {
            offer(
                    status.saveWaits() ? "Rerun: a save waits" : status.setUpEdited() ? "Rerun: set-up was edited" : "",
                    () -> asyncCommands.runAside(Command.Simple.RERUN));
        }
    }

    private void offer(String text, Runnable action) {
        click = action;
        setText(text);
        setVisible(!text.isEmpty());
    }
}
