package dev.molt.internal.core.session;

import java.util.Locale;

/** Whether frames run. */
public enum PlayState {
    STOPPED,
    PLAYING,
    PAUSED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
