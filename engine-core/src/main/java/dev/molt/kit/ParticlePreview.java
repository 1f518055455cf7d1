package dev.molt.kit;

/**
 * Plays an effect again and again while the game is stopped. It has its own particles, so the play begins with none.
 */
final class ParticlePreview {
    private static final float STEP = 1 / 60f;

    /**
     * The most seconds of the effect that are simulated to draw one picture, so that a long lifetime does not stall the
     * editor.
     */
    private static final float LONGEST_RUN = 5;

    /**
     * How many particles the preview emits for an effect that has no rate or burst of its own, and so relies on a
     * script to call {@code burst}.
     */
    private static final int SAMPLE_BURST = 20;

    private final Particles settings;
    private ParticleEmitter emitter;
    private double shownTime;

    ParticlePreview(Particles settings) {
        this.settings = settings;
        emitter = new ParticleEmitter(settings);
    }

    /** The particles at that {@link dev.molt.Canvas#previewTime}. */
    ParticleCloud at(double time) {
        if (shownTime == 0) {
            // Start the effect afresh, and run it ahead so that there is something to see. Without a window the preview
            // time stays at 0, so this happens for each picture, which thus shows the latest edits.
            emitter = new ParticleEmitter(settings);
            float lifetime = Math.max(settings.lifetime.min(), settings.lifetime.max());
            run(settings.rate > 0 && settings.duration == 0 ? lifetime : lifetime / 3);
        } else {
            run(time - shownTime);
        }
        shownTime = time;
        return emitter.cloud;
    }

    private void run(double seconds) {
        for (double left = Math.min(seconds, LONGEST_RUN); left > 0; left -= STEP) {
            if (emitter.cloud.living() == 0 && !emitter.hasMoreToEmit()) {
                emitter.restart();
                emitter.burst(settings.rate == 0 && settings.burst == 0 ? SAMPLE_BURST : 0);
            }
            emitter.advance((float) Math.min(left, STEP), true);
        }
    }
}
