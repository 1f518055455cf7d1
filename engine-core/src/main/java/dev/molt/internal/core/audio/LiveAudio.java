package dev.molt.internal.core.audio;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.TickHandle;
import dev.molt.Ticker;
import dev.molt.audio.Audio;
import dev.molt.audio.Sound;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Audio}. Its music, loops and volumes are part of the game's state. A script's call only records a
 * request, and {@link #publish} sends it to the mixer after the frame, so that {@code play(name).setVolume(0)} is never
 * heard.
 */
@Rewound
public final class LiveAudio implements Audio {
    /**
     * A looping sound effect. {@code binding} is the handle of a ticker callback that does nothing, and belongs to the
     * component that started the loop. Removing that component ends the callback, which signals that the sound must end
     * too.
     */
    private record Loop(LiveSound sound, TickHandle binding) {}

    private final CatchUp catchUp;
    private final Ticker ticker;
    private final SoundLoader files;
    private final VoiceScheduler voices;
    private @Nullable LiveSound music;
    private final List<Loop> loops = new ArrayList<>();

    /** The list that {@link #wantedLoops()} fills and returns. It is reused, to avoid an allocation in each frame. */
    @NotRewound
    private final List<LiveSound> wantedLoops = new ArrayList<>();

    private float volume = 1;
    private float musicVolume = 1;
    private float effectsVolume = 1;

    public LiveAudio(Project project, Log log, CatchUp catchUp, Ticker ticker) {
        this.ticker = ticker;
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
    public synchronized Sound loop(Component owner, String asset) {
        LiveSound sound = new LiveSound(requireNonNull(asset, "A sound needs a file's name"));
        loops.add(new Loop(sound, ticker.bind(owner, dt -> {})));
        return sound;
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

    @Override
    public synchronized float musicVolume() {
        return musicVolume;
    }

    @Override
    public synchronized void setMusicVolume(float factor) {
        musicVolume = LiveSound.usableVolume(factor);
    }

    @Override
    public synchronized float effectsVolume() {
        return effectsVolume;
    }

    @Override
    public synchronized void setEffectsVolume(float factor) {
        effectsVolume = LiveSound.usableVolume(factor);
    }

    /**
     * Drops the loops that have ended. Unlike {@link #publish}, it also works in frames that are repeated for a jump,
     * because the list of loops is game state, and must come out the same each time.
     */
    public synchronized void endFrame() {
        for (int i = loops.size() - 1; i >= 0; i--) {
            if (hasEnded(loops.get(i))) {
                loops.remove(i).binding.unbind();
            }
        }
    }

    /**
     * Sends the scripts' requests to the mixer. While the game is not playing, sounds are paused and new effects are
     * dropped. Do not call it from script code: it may start threads, and a new thread keeps alive the class loaders of
     * the code that created it.
     */
    public synchronized void publish(boolean playing) {
        if (!catchUp.isUnderWay()) {
            voices.followLoops(wantedLoops());
            voices.follow(wantedMusic(), volume * musicVolume, volume * effectsVolume, playing);
        }
    }

    /**
     * Updates the sound after a jump in time, such as a rewind. One-shot effects are stopped. The music and each loop
     * continue without a restart if the game plays the same file at the new frame.
     */
    public synchronized void afterJump() {
        voices.endEffects();
        voices.keepMusicFor(wantedMusic());
        voices.keepLoopsFor(wantedLoops());
    }

    public synchronized void assetsChanged() {
        files.refresh();
    }

    /** Ends every sound, and forgets the music, the loops and the volumes. */
    public synchronized void clear() {
        music = null;
        loops.clear();
        volume = 1;
        musicVolume = 1;
        effectsVolume = 1;
        voices.endEffects();
        voices.followLoops(List.of());
        voices.follow(null, volume, volume, false);
    }

    /**
     * Ends the mixer's thread and the thread that loads sound files. It waits briefly for files that are still loading,
     * so that even a short run of the game logs the warnings about bad ones.
     */
    public synchronized void close() {
        voices.close();
        files.close();
    }

    /**
     * Returns the looping sounds that have not ended, newest first. It returns at most
     * {@link VoiceScheduler#MAX_EFFECTS}, as the mixer plays no more than that.
     */
    private List<LiveSound> wantedLoops() {
        wantedLoops.clear();
        for (int i = loops.size() - 1; i >= 0 && wantedLoops.size() < VoiceScheduler.MAX_EFFECTS; i--) {
            if (!hasEnded(loops.get(i))) {
                wantedLoops.add(loops.get(i).sound);
            }
        }
        return wantedLoops;
    }

    private static boolean hasEnded(Loop loop) {
        return loop.sound.isStopped() || !loop.binding.active();
    }

    private @Nullable LiveSound wantedMusic() {
        return music == null || music.isStopped() ? null : music;
    }
}
