package dev.molt.internal.core.audio;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Starts, updates and stops the mixer's voices to match what the scripts have requested. A rewind does not restore it.
 * {@link LiveAudio}'s lock guards it.
 */
@NotRewound
final class VoiceScheduler {
    static final int MAX_EFFECTS = 32;

    /**
     * A stopped sound normally stays in the mixer until it has faded out, so stopped sounds could pile up. If the mixer
     * has more sounds than this in all, the stopped ones are removed without a fade.
     */
    private static final int MAX_WITH_FADING = 4 * MAX_EFFECTS;

    private static final int MAX_ASKED = 1000;

    private final SoundLoader files;
    private final List<LiveSound> asked = new ArrayList<>();
    private final List<Voice> effects = new ArrayList<>();
    private final List<Voice> loops = new ArrayList<>();
    private final List<Voice> mixed = new CopyOnWriteArrayList<>();
    private @Nullable Voice music;
    private @Nullable Mixer mixer;

    VoiceScheduler(SoundLoader files) {
        this.files = files;
    }

    void soundThrough(Sink sink) {
        close();
        mixer = new Mixer(sink, mixed);
    }

    void askFor(LiveSound effect) {
        if (asked.size() < MAX_ASKED) {
            asked.add(effect);
        }
    }

    /**
     * Applies the scripts' requests to the voices. It runs after every frame, so it allocates only when a sound begins
     * or ends.
     */
    void follow(@Nullable LiveSound wantedMusic, float musicVolume, float effectsVolume, boolean playing) {
        dropEnded();
        followMusic(wantedMusic);
        for (int i = 0; i < asked.size(); i++) {
            LiveSound effect = asked.get(i);
            SoundFile file = files.get(effect.asset);
            if (playing && mixer != null && !effect.isStopped() && i >= asked.size() - MAX_EFFECTS) {
                addEffect(new Voice(effect, file, false));
            }
        }
        asked.clear();
        for (int i = 0; i < mixed.size(); i++) {
            Voice voice = mixed.get(i);
            voice.follow(voice == music ? musicVolume : effectsVolume, playing);
        }
        if (playing && mixer != null && !mixed.isEmpty()) {
            mixer.startOnce();
        }
    }

    /** Ends the voices of loops that are no longer wanted, and starts those of new ones. */
    void followLoops(List<LiveSound> wanted) {
        for (int i = loops.size() - 1; i >= 0; i--) {
            if (!wanted.contains(loops.get(i).sound)) {
                loops.remove(i).end();
            }
        }
        for (int i = 0; i < wanted.size(); i++) {
            LiveSound sound = wanted.get(i);
            if (!isLooping(sound)) {
                Voice voice = new Voice(sound, files.get(sound.asset), true);
                loops.add(voice);
                mixed.add(voice);
            }
        }
    }

    /**
     * Hands the voice of each loop that is not in {@code wanted} to a wanted loop of the same file that has no voice
     * yet. The sound then continues without a restart.
     */
    void keepLoopsFor(List<LiveSound> wanted) {
        for (Voice voice : loops) {
            if (!wanted.contains(voice.sound)) {
                wanted.stream()
                        .filter(sound -> sound.asset.equals(voice.sound.asset) && !isLooping(sound))
                        .findFirst()
                        .ifPresent(sound -> voice.sound = sound);
            }
        }
    }

    void endEffects() {
        asked.clear();
        effects.forEach(Voice::end);
        effects.clear();
    }

    /** Lets the playing music continue as {@code wanted}, without a restart, if both are the same file. */
    void keepMusicFor(@Nullable LiveSound wanted) {
        if (music != null && wanted != null && music.sound.asset.equals(wanted.asset)) {
            music.sound = wanted;
        }
    }

    void close() {
        if (mixer != null) {
            mixer.close();
            mixer = null;
        }
    }

    private void followMusic(@Nullable LiveSound wanted) {
        if (music != null && music.sound != wanted) {
            music.end();
            music = null;
        }
        if (music == null && wanted != null) {
            music = new Voice(wanted, files.get(wanted.asset), true);
            mixed.add(music);
        }
    }

    private boolean isLooping(LiveSound sound) {
        for (int i = 0; i < loops.size(); i++) {
            if (loops.get(i).sound == sound) {
                return true;
            }
        }
        return false;
    }

    private void addEffect(Voice voice) {
        if (effects.size() == MAX_EFFECTS) {
            effects.remove(0).end();
        }
        effects.add(voice);
        mixed.add(voice);
    }

    private void dropEnded() {
        for (int i = mixed.size() - 1; i >= 0; i--) {
            Voice voice = mixed.get(i);
            if (voice.isOver() || voice.isEnding() && mixed.size() > MAX_WITH_FADING) {
                mixed.remove(i);
                effects.remove(voice);
                loops.remove(voice);
            }
        }
    }
}
