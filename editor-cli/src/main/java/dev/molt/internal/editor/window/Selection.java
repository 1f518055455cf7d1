package dev.molt.internal.editor.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which actor the panels are about. It changes on Swing's thread, and may be read on any. */
final class Selection {
    static final int NONE = -1;

    private final List<Runnable> listeners = new ArrayList<>();
    private volatile int id = NONE;

    int id() {
        return id;
    }

    /** As a command names the actor. */
    Optional<String> word() {
        int now = id;
        return now == NONE ? Optional.empty() : Optional.of("#" + now);
    }

    void set(int actor) {
        if (actor != id) {
            id = actor;
            listeners.forEach(Runnable::run);
        }
    }

    void listen(Runnable listener) {
        listeners.add(listener);
    }
}
