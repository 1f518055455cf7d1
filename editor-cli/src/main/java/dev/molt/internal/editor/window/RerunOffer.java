package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.session.PlayState;
import java.util.List;

/**
 * The text and the action of the button that offers {@code rerun} when a saved edit needs a rerun to take effect, or
 * when set-up code such as {@code start} was edited after it had run. During a rerun it shows the progress, and a click
 * cancels the rerun.
 *
 * @param text empty if there is nothing to offer
 */
record RerunOffer(String text, Runnable click) {
    static final RerunOffer NONE = new RerunOffer("", () -> {});

    static RerunOffer of(EngineStatus status, AsyncCommands asyncCommands) {
        if (status.rerunTarget().isPresent()) {
            return new RerunOffer(
                    "Stop rerun: frame " + status.frame() + " of "
                            + status.rerunTarget().getAsLong(),
                    () -> asyncCommands.run(Command.Simple.PAUSE));
        }
        if (status.state() == PlayState.STOPPED) {
            // The game is stopped, so there is no play to repeat. But onCreated runs in a stopped game too, so offer to
            // run it again for the scripts whose set-up code was edited.
            List<String> scripts = status.outdatedScripts();
            return new RerunOffer(
                    scripts.isEmpty() ? "" : "Rerun: set-up was edited",
                    () -> scripts.forEach(script -> asyncCommands.run(new WorldEdit.RerunSetUp(script))));
        }
        return new RerunOffer(
                status.saveWaits() ? "Rerun: a save waits" : status.setUpEdited() ? "Rerun: set-up was edited" : "",
                () -> asyncCommands.runAside(Command.Simple.RERUN));
    }
}
