package dev.molt.internal.editor.window;

import dev.molt.internal.core.audio.LiveAudio;
import dev.molt.internal.core.audio.Sink;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javax.swing.Box;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;

/** Plays one sound at a time for the user to hear. It has its own mixer, so the game and its history never notice. */
final class SoundPlayer {
    private final Project project;
    private final Log log;
    private final Supplier<Sink> output;

    /** Closing a mixer waits for its threads, so this thread does it and not Swing's. */
    private final Executor worker = AsyncCommands.newWorker("molt-window-sound");

    private @Nullable Session playing;

    SoundPlayer(Project project, Log log, Supplier<Sink> output) {
        this.project = project;
        this.log = log;
        this.output = output;
    }

    /** Stops any sound that this player is playing, and plays the file as it is on disk now. */
    void play(String name) {
        stop();
        worker.execute(() -> {
            Session session = ScriptlessSession.open(project, log);
            playing = session;
            LiveAudio audio = session.world().audio();
            audio.soundThrough(output.get());
            audio.play(name);
            audio.publish(true);
        });
    }

    void stop() {
        worker.execute(() -> {
            if (playing != null) {
                playing.close();
                playing = null;
            }
        });
    }

    /**
     * Makes a play button and a stop button. {@code name} supplies the sound file at each click, and {@code owner} is
     * the prefix of the buttons' Swing names.
     */
    JComponent buttons(String owner, Supplier<String> name) {
        Box row = Box.createHorizontalBox();
        row.add(Theme.iconTool(InspectorIcon.PLAY, owner + " play", "Listen", () -> play(name.get())));
        row.add(Theme.iconTool(InspectorIcon.STOP, owner + " stop", "Stop listening", this::stop));
        return row;
    }
}
