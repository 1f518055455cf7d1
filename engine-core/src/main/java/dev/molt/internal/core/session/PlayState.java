package dev.molt.internal.core.session;

import java.util.Locale;

/** Whether the game is stopped, playing or paused. The game loop runs frames only while it is playing. */
public enum PlayState {
    STOPPED,
    PLAYING,
    PAUSED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
