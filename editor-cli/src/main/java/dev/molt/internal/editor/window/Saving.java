package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.control.document.SceneStore;
import dev.molt.internal.control.document.TypedRefusal;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.PlayState;
import java.awt.Component;

/** Saves the open scene, and asks the questions that keep edits from being lost. */
final class Saving {
    private final Component parent;
    private final AsyncCommands asyncCommands;
    private final LogPanel log;

    Saving(Component parent, AsyncCommands asyncCommands, LogPanel log) {
        this.parent = parent;
        this.asyncCommands = asyncCommands;
        this.log = log;
    }

    void save() {
        save(SceneStore.Overwrite.OWN_VERSION, () -> {});
    }

    /**
     * Runs {@code open}, which opens another scene, unless the user cancels. During play it first asks whether to stop,
     * as the play's history would be lost. Then it asks about unsaved edits, as {@link #beforeLeaving} does.
     */
    void beforeOpening(Runnable open) {
        asyncCommands.askStatus(status -> {
            boolean inPlay = status.map(now -> now.state() != PlayState.STOPPED).orElse(false);
            if (!inPlay
                    || Dialogs.choose(
                                    parent,
                                    "The game is running",
                                    "Opening a scene or a prefab stops the play, and its history is lost.",
                                    "Stop and open",
                                    "Cancel")
                            .equals("Stop and open")) {
                beforeLeaving("Don't save", open);
            }
        });
    }

    /**
     * Runs {@code leave}, which closes the open scene. If there are unsaved edits, it first asks whether to save them.
     * {@code goOn} is the label of the button that continues without saving.
     */
    void beforeLeaving(String goOn, Runnable leave) {
        asyncCommands.askStatus(status -> {
            String answer = !status.map(EngineStatus::dirty).orElse(false)
                    ? goOn
                    : Dialogs.choose(
                            parent,
                            "Unsaved edits",
                            "The scene has unsaved edits. If you do not save them, they wait in the autosave.",
                            "Save",
                            goOn,
                            "Cancel");
            if (answer.equals(goOn)) {
                leave.run();
            } else if (answer.equals("Save")) {
                // Stop play before saving. Values that the user has marked with the "keep" command are written to the
                // scene only when play stops.
                asyncCommands.run(Command.Simple.STOP);
                save(SceneStore.Overwrite.OWN_VERSION, leave);
            }
        });
    }

    private void save(SceneStore.Overwrite overwrite, Runnable then) {
        asyncCommands.ask(new Command.SaveScene(null, overwrite), reply -> {
            log.append(new Log.Entry(reply.ok() ? Log.Level.INFO : Log.Level.ERROR, reply.text()));
            if (reply.ok()) {
                then.run();
            } else if (reply.reason() == TypedRefusal.RefusalReason.WOULD_OVERWRITE
                    && Dialogs.choose(
                                    parent,
                                    "Save",
                                    "The scene's file has changed on disk. Saving overwrites those changes.",
                                    "Overwrite",
                                    "Cancel")
                            .equals("Overwrite")) {
                save(SceneStore.Overwrite.ANYTHING, then);
            }
        });
    }
}
