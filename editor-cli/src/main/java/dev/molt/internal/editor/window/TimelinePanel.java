package dev.molt.internal.editor.window;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;

/** The editor's timeline, with the buttons for playback, loop and trail. */
final class TimelinePanel extends JPanel {
    private static final long serialVersionUID = 1;

    private final TimeControl time;
    private final ActorSelection selection;
    private final JButton playback;
    private final JButton loop;
    private final JButton trail;

    /**
     * Creates the panel. A click on the timeline moves the keyboard focus to {@code viewport}, so that a game key can
     * resume play from that frame.
     */
    TimelinePanel(TimeControl time, ActorSelection selection, JComponent viewport) {
        super(new BorderLayout(Theme.GAP, 0));
        this.time = time;
        this.selection = selection;
        String recent = "the last " + TimeControl.RECENT_SECONDS + " seconds";
        playback = Theme.tool("Playback", "Play the recording from here (End)", time::goOn);
        loop = Theme.tool("Loop", "Loop " + recent + ", or end the loop (Home)", time::toggleLoop);
        trail = Theme.tool(
                "Trail", "Show where the selected actor goes in the loop, or in " + recent, this::toggleTrail);
        JPanel buttons = new JPanel(new GridLayout(1, 0, Theme.GAP / 2, 0));
        buttons.add(playback);
        buttons.add(loop);
        buttons.add(trail);
        TimelineTrack track = new TimelineTrack(time);
        track.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                viewport.requestFocusInWindow();
            }
        });
        setBorder(BorderFactory.createEmptyBorder(Theme.GAP / 2, Theme.GAP, 0, Theme.GAP));
        add(buttons, BorderLayout.WEST);
        add(track);
        time.listen(this::showState);
        showState();
    }

    private void toggleTrail() {
        if (time.trail().isEmpty()) {
            selection.word().ifPresent(time::showTrail);
        } else {
            time.hideTrail();
        }
    }

    private void showState() {
        boolean hasFrames =
                time.hasHistory() && time.view().last() > time.view().first();
        boolean hasTrail = !time.trail().isEmpty();
        playback.setEnabled(time.isInThePast() || time.isLooping());
        loop.setEnabled(hasFrames);
        loop.setSelected(time.isLooping());
        trail.setEnabled(hasTrail || hasFrames && selection.id() != ActorSelection.NONE);
        trail.setSelected(hasTrail);
    }
}
