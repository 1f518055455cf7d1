package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.session.PlayState;
import java.awt.Color;
import java.awt.Cursor;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.plaf.basic.BasicButtonUI;

/** Offers {@code rerun} while a save waits or set-up was edited. During a rerun it shows the progress, and stops it. */
final class RerunButton extends JButton {
    private static final long serialVersionUID = 1;

    private final AsyncCommands asyncCommands;
    private Runnable click = () -> {};

    RerunButton(AsyncCommands asyncCommands, Color color) {
        this.asyncCommands = asyncCommands;
        setName("rerun");
        // The two windows have different looks, and the button lies on the game's picture in both.
        setUI(new BasicButtonUI());
        setOpaque(true);
        setBackground(color);
        setForeground(Color.WHITE);
        setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createLineBorder(Color.WHITE),
                BorderFactory.createEmptyBorder(4, Theme.GAP, 4, Theme.GAP)));
        setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        // The keys must go on reaching the game.
        setFocusable(false);
        setVisible(false);
        addActionListener(event -> click.run());
    }

    static boolean isRerunning(Reply status) {
        return status.result().path("rerun").path("target").isNumber();
    }

    void follow(Reply status) {
        JsonNode rerun = status.result().path("rerun");
        if (isRerunning(status)) {
            offer(
                    "Stop rerun: frame " + status.result().path("frame").asLong() + " of "
                            + rerun.path("target").asLong(),
                    () -> asyncCommands.run("pause"));
        } else if (status.result().path("state").asText().equals(PlayState.STOPPED.toString())) {
            // There is no play to run again, but onCreated has run.
            List<String> scripts =
                    rerun.path("scripts").valueStream().map(JsonNode::asText).toList();
            offer(
                    scripts.isEmpty() ? "" : "Rerun: set-up was edited",
                    () -> scripts.forEach(script -> asyncCommands.run("rerun", script)));
        } else {
            offer(
                    rerun.path("saveWaits").asBoolean()
                            ? "Rerun: a save waits"
                            : rerun.path("setUpEdited").asBoolean() ? "Rerun: set-up was edited" : "",
                    () -> asyncCommands.runAside("rerun"));
        }
    }

    private void offer(String text, Runnable action) {
        click = action;
        setText(text);
        setVisible(!text.isEmpty());
    }
}
