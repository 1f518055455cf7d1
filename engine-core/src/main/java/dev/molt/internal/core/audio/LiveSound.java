package dev.molt.internal.core.audio;

import dev.molt.audio.Sound;
import dev.molt.internal.core.chance.RepeatableHandle;
import dev.molt.internal.core.rewind.Rewound;

/**
 * The volume, pitch, pan and stopped flag that a script has set for one sound. Only scripts change them, so a rewind
 * restores them with the scripts' state.
 */
@Rewound
public final class LiveSound extends RepeatableHandle implements Sound {
    private static final float MAX_FACTOR = 16;

    final String asset;
    private float volume = 1;
    private float pitch = 1;
    private float pan;
    private boolean stopped;

    LiveSound(String asset) {
        this.asset = asset;
    }

    static float usableVolume(float factor) {
        return factor > 0 ? Math.min(factor, MAX_FACTOR) : 0;
    }

    @Override
    public float volume() {
        return volume;
    }

    @Override
    public Sound setVolume(float factor) {
        volume = usableVolume(factor);
        return this;
    }

    @Override
    public float pitch() {
        return pitch;
    }

    @Override
    public Sound setPitch(float factor) {
        pitch = factor > 1 / MAX_FACTOR ? Math.min(factor, MAX_FACTOR) : 1 / MAX_FACTOR;
        return this;
    }

    @Override
    public float pan() {
        return pan;
    }

    @Override
    public Sound setPan(float position) {
        pan = Float.isNaN(position) ? 0 : Math.max(-1, Math.min(1, position));
        return this;
    }

    @Override
    public void stop() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    @Override
    public String toString() {
        return "sound " + asset;
    }
}
