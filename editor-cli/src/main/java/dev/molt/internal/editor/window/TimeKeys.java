package dev.molt.internal.editor.window;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Handles the keys that move through the history: Page Up, Page Down, Home and End. {@code WindowFeed.isTimeKey}
 * decides whether a press is handled here, or goes to the game.
 */
final class TimeKeys {
    private static final int REPEAT_MILLIS = 33;

    private final TimeControl time;
    private final AsyncCommands asyncCommands;

    /**
     * The number of frames that the next seek will move by, negative for backwards. It accumulates while a key is held,
     * so that time moves at the same speed even if each seek is slow.
     */
    private final AtomicLong framesDue = new AtomicLong();

    /**
     * The key that was pressed last, while it is down. It is needed to tell a new press from the system's auto-repeat.
     */
    private @Nullable String held;

    /**
     * Counts key presses and releases. While a key such as Page Up is held, {@link #keepMoving} seeks again and again,
     * and it stops once this count differs from the one at that key's press.
     */
    private int changes;

    TimeKeys(TimeControl time, AsyncCommands asyncCommands) {
        this.time = time;
        this.asyncCommands = asyncCommands;
    }

    void press(String key, boolean isTimeKey) {
        if (key.equals(held)) {
            return;
        }
        letGo();
        held = key;
        switch (isTimeKey ? key : "") {
            case "page-up" -> keepMoving(true, changes, REPEAT_MILLIS / 1000.0);
            case "page-down" -> keepMoving(false, changes, REPEAT_MILLIS / 1000.0);
            case "home" -> time.toggleLoop();
            case "end" -> time.goOn();
            // Any other key may resume the game. Cancel a waiting seek, which would pause it again.
            default -> {
                time.cancelSeek();
                framesDue.set(0);
            }
        }
    }

    void release(String key) {
        if (key.equals(held)) {
            letGo();
        }
    }

    /**
     * Treats the held key as released. Call it when the window will not get the release event, as after losing the
     * focus.
     */
    void letGo() {
        held = null;
        changes++;
    }

    /**
     * Seeks back or forward by {@code seconds}, and schedules itself again until the next key press or release. Each
     * repeat moves by the real time since the last one, so the speed stays the same when a busy window delays it.
     */
    private void keepMoving(boolean back, int press, double seconds) {
        if (press != changes) {
            return;
        }
        if (back || time.isInThePast()) {
            long frames = Math.max(1, time.frames(seconds));
            framesDue.addAndGet(back ? -frames : frames);
            time.seek(present -> present + framesDue.getAndSet(0));
        }
        // Without a history each seek fails, and one error message is enough.
        if (time.hasHistory()) {
            long now = System.nanoTime();
            asyncCommands.onWindowAfter(REPEAT_MILLIS, () -> keepMoving(back, press, (System.nanoTime() - now) / 1e9));
        }
    }
}
