package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.TimelineView;
import java.util.List;
import java.util.Locale;

/**
 * The overlay of {@code molt run}. That window lacks the editor's timeline, so after a rewind this overlay shows a text
 * that says where in the history the game is.
 */
final class GameBanners extends Banners {
    private final AsyncCommands asyncCommands;
    private final TimeControl time;
    private List<String> hint = List.of();

    /** Whether the user has rewound the game, and has not resumed live play since. */
    private boolean wentBack;

    GameBanners(Host window, Session session, AsyncCommands asyncCommands, TimeControl time) {
        super(window, session, asyncCommands, time);
        this.asyncCommands = asyncCommands;
        this.time = time;
        time.listen(() -> {
            wentBack = time.isInThePast() || time.isLooping() || (wentBack && session.state() == PlayState.PAUSED);
            List<String> now = describeTime();
            if (!now.equals(hint)) {
                hint = now;
                window.repaintOverlay();
            }
        });
        session.events().onGameKey(() -> window.execute(this::playOnIfAtTheEnd));
        asyncCommands.onReply(reply -> {
            window.refresh();
            if (!reply.ok()) {
                showRefusal(reply.text());
            }
        });
    }

    /**
     * Resumes live play if the user has rewound the game and then moved forward to its newest frame. At earlier frames,
     * pressing one of the game's own keys resumes play by itself, as it interrupts the recorded input. At the newest
     * frame no recording is left to interrupt, so the {@code play} command is needed.
     */
    private void playOnIfAtTheEnd() {
        if (wentBack && !time.isInThePast() && !time.isLooping()) {
            asyncCommands.run(Command.Simple.PLAY);
        }
    }

    @Override
    List<String> hint() {
        return hint;
    }

    private List<String> describeTime() {
        TimelineView view = time.view();
        TimelineView.FrameRange loop = view.loop();
        if (loop != null) {
            return List.of(
                    "Looping frames " + loop.from() + " to " + loop.to(), "Home ends the loop. A game key takes over.");
        } else if (!wentBack) {
            return List.of();
        }
        return List.of(
                view.frame() < view.last()
                        ? String.format(
                                Locale.ROOT,
                                "Frame %d, %.1f s back",
                                view.frame(),
                                time.seconds(view.last() - view.frame()))
                        : "Frame " + view.frame() + ", the end of the recording",
                "Page Up and Down move, Home loops, End goes on. A game key takes over.");
    }
}
