package dev.molt.internal.history;

import dev.molt.internal.reload.plan.Program;
import org.jspecify.annotations.Nullable;

/** Something that changed the world between two frames. */
public sealed interface Event {
    /**
     * A command.
     *
     * @param line as it was typed
     * @param field the field that it sets, if it does. One field has one spelling here, however it was typed, with a dot before each part
     * @param again carries it out again, without recording it. It holds text alone
     */
    record Command(String line, @Nullable String field, Runnable again) implements Event {
        /** What a saved file did to the world. A replay file leaves it out, as it plays on the newest files from the start. */
        static Command unspoken(String subject, Runnable again) {
            return new Command("", subject, again);
        }
    }

    /** A save, or the state of an earlier frame being brought to the newest code. */
    record Reload(Program program, int edition) implements Event {}
}
