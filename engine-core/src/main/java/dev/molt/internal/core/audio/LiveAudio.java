package dev.molt.internal.core.audio;

import static java.util.Objects.requireNonNull;

import dev.molt.audio.Audio;
import dev.molt.audio.Sound;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Audio}. Its music and volume are part of the game's state. A script's call only records a request,
 * and {@link #publish} sends it to the mixer after the frame, so that {@code play(name).setVolume(0)} is never heard.
 */
@Rewound
public final class LiveAudio implements Audio {
    private final CatchUp catchUp;
    private final SoundLoader files;
    private final VoiceScheduler voices;
    private @Nullable LiveSound music;
    private float volume = 1;

    public LiveAudio(Project project, Log log, CatchUp catchUp) {
        this.catchUp = catchUp;
        files = new SoundLoader(project, log);
        voices = new VoiceScheduler(files);
    }

    /**
     * Sets the output. Without one, files are still checked, but nothing is played. The mixer's thread opens the sink
     * when the first sound plays.
     */
    public synchronized void soundThrough(Sink sink) {
        voices.soundThrough(sink);
    }

    @Override
    public synchronized Sound play(String asset) {
        LiveSound effect = new LiveSound(requireNonNull(asset, "A sound needs a file's name"));
        if (!catchUp.isUnderWay()) {
            voices.askFor(effect);
        }
        return effect;
    }

    @Override
    public synchronized Sound music(String asset) {
        requireNonNull(asset, "Music needs a file's name");
        if (music == null || music.isStopped() || !music.asset.equals(asset)) {
            music = new LiveSound(asset);
        }
        return music;
    }

    @Override
    public synchronized float volume() {
        return volume;
    }

    @Override
    public synchronized void setVolume(float factor) {
        volume = LiveSound.usableVolume(factor);
    }

    /**
     * Sends the scripts' requests to the mixer. While the game is not playing, sounds are paused and new effects are
     * dropped. Do not call it from script code: it may start threads, and a new thread keeps alive the class loaders of
     * the code that created it.
     */
    public synchronized void publish(boolean playing) {
        if (!catchUp.isUnderWay()) {
            voices.follow(wantedMusic(), volume, playing);
        }
    }

    /** Stops all effects after a jump in time. The music continues if the game plays the same file at the new frame. */
    public synchronized void afterJump() {
        voices.endEffects();
        voices.keepMusicFor(wantedMusic());
    }

    public synchronized void assetsChanged() {
        files.refresh();
    }

    /** Ends every sound, and forgets the music and the volume. */
    public synchronized void clear() {
        music = null;
        volume = 1;
        voices.endEffects();
        voices.follow(null, volume, false);
    }

    /**
     * Ends the threads, after a short wait for files that are being checked, so that a brief run still gives their
     * warnings.
     */
    public synchronized void close() {
        voices.close();
        files.close();
    }

    private @Nullable LiveSound wantedMusic() {
        return music == null || music.isStopped() ? null : music;
    }
}
