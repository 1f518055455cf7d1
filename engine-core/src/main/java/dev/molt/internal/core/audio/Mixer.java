package dev.molt.internal.core.audio;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.sound.sampled.LineUnavailableException;

/**
 * Mixes all playing sounds ({@link Voice}s) on a thread of its own, and writes the result to the {@link Sink} in short
 * blocks. Those writes block, and so set the pace.
 */
final class Mixer {
    static final int RATE = 44_100;
    static final int BLOCK_FRAMES = 256;

    /**
     * After a loud peak has made the mixer turn the volume down, the volume rises by this much with each block of
     * samples that is mixed. It is back to its normal value of 1 within half a second.
     */
    private static final float RECOVERY = 0.012f;

    /** How long the mixer goes without a device before it looks for one again. */
    private static final int RETRY_MILLIS = 500;

    private final Sink sink;
    private final List<Voice> voices;
    private final float[] sum = new float[2 * BLOCK_FRAMES];
    private final short[] samples = new short[2 * BLOCK_FRAMES];
    private float limiterGain = 1;
    private boolean started;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** The game thread modifies {@code voices} while the mixer iterates over it, so it must be a concurrent list. */
    Mixer(Sink sink, List<Voice> voices) {
        this.sink = sink;
        this.voices = voices;
    }

    void startOnce() {
        if (!started) {
            started = true;
            SoundThreads.create("molt-mixer", this::run).start();
        }
    }

    void close() {
        closed.countDown();
    }

    /**
     * Mixes until closed. The device may be unplugged at any time, as headphones are. Mixing then continues silently in
     * real time, so that old sounds do not play late when it returns.
     */
    private void run() {
        try {
            playUntilDeviceIsLost();
            while (!closed.await(RETRY_MILLIS, TimeUnit.MILLISECONDS)) {
                for (int block = 0; block < RETRY_MILLIS * RATE / 1000 / BLOCK_FRAMES; block++) {
                    mixOrSkipBlock();
                }
                playUntilDeviceIsLost();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void playUntilDeviceIsLost() {
        try (sink) {
            sink.open();
            while (closed.getCount() > 0) {
                mixOrSkipBlock();
                sink.write(samples);
            }
        } catch (LineUnavailableException | OutOfMemoryError noDevice) {
            // A missing sound device is not an error. The game stays silent until a later attempt to open one succeeds.
        }
    }

    private void mixOrSkipBlock() {
        try {
            mixBlock();
        } catch (OutOfMemoryError heapFull) {
            // The engine survives a script that fills the heap, so the mixer plays silence for this block and goes on.
            Arrays.fill(samples, (short) 0);
        }
    }

    /**
     * Mixes the next block of all voices into {@link #samples}. If the sum is too loud, the whole block is turned down,
     * which distorts far less than clipping its peaks.
     */
    private void mixBlock() {
        Arrays.fill(sum, 0);
        for (Voice voice : voices) {
            voice.addTo(sum);
        }
        float peak = 1;
        for (float sample : sum) {
            peak = Math.max(peak, Math.abs(sample));
        }
        float target = Math.min(1 / peak, limiterGain + RECOVERY);
        for (int i = 0; i < sum.length; i++) {
            float gain = limiterGain + (target - limiterGain) * i / sum.length;
            samples[i] = (short) Math.round(Math.max(-1, Math.min(1, sum[i] * gain)) * Short.MAX_VALUE);
        }
        limiterGain = target;
    }
}
