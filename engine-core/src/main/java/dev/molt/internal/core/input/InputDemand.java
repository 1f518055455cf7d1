package dev.molt.internal.core.input;

import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Tracks which input the scripts have read lately. A window leaves a key or the wheel to the game if scripts read it,
 * and otherwise may use it itself. It also turns on the system's text input only while scripts read text. Any thread
 * may query this class.
 */
@NotRewound
public final class InputDemand {
    /**
     * An input counts as in use for this many frames after a script reads it, since a script may not read it in every
     * frame.
     */
    private static final int FRAMES = 60;

    static final int ANY_KEY = KeyNames.ALL.size();
    static final int WHEEL = ANY_KEY + 1;
    static final int TEXT = ANY_KEY + 2;

    /**
     * For each input, the value of {@link #frames} at which it stops counting as in use. The index is a key's index,
     * {@link #ANY_KEY}, {@link #WHEEL} or {@link #TEXT}.
     */
    private final AtomicLongArray readUntil = new AtomicLongArray(TEXT + 1);

    private volatile long frames;
    private volatile boolean live;

    public boolean readsKey(String name) {
        return isRead(KeyNames.indexOf(name)) || isRead(ANY_KEY);
    }

    public boolean readsWheel() {
        return isRead(WHEEL);
    }

    public boolean readsText() {
        return isRead(TEXT);
    }

    /** Whether the latest frame took the user's input, and not that of a recording. */
    public boolean isLive() {
        return live;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the game thread writes it.
    void beginFrame(boolean isLive) {
        frames++;
        live = isLive;
    }

    void noteRead(int index) {
        readUntil.setOpaque(index, frames + FRAMES);
    }

    private boolean isRead(int index) {
        return frames < readUntil.get(index);
    }
}
