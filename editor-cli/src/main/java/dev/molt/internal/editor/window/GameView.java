package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.TimelineView;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Locale;

/** The view of {@code molt run}. It has no timeline, so a hint says where in the history the game is. */
final class GameView extends BannerView {
    private static final long serialVersionUID = 1;

    private final TimeControl time;

    /** Whether the game has gone back, and has not played live since. */
    private boolean wentBack;

    GameView(Session session, AsyncCommands asyncCommands, TimeControl time) {
        super(session, asyncCommands, time);
        this.time = time;
        setName("game");
        time.listen(() -> {
            wentBack = time.isInThePast() || time.isLooping() || (wentBack && session.state() == PlayState.PAUSED);
            getAccessibleContext().setAccessibleName(String.join("\n", hint()));
        });
        asyncCommands.onReply(reply -> {
            refresh();
            if (!reply.ok()) {
                showRefusal(reply.text());
            }
        });
        addKeyListener(new KeyAdapter() {
            /**
             * After a jump back, a game key resumes play by interrupting the recording. At the recording's end there is
             * nothing to interrupt, so this sends the play command instead.
             */
            @Override
            public void keyPressed(KeyEvent event) {
                if (wentBack && !time.isInThePast() && !time.isLooping() && takesOver(event)) {
                    asyncCommands.run(Command.Simple.PLAY);
                }
            }
        });
    }

    @Override
    List<String> hint() {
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
