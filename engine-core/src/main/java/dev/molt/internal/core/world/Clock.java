package dev.molt.internal.core.world;

/** Counts frames and seconds. Adding up a float {@code dt} drifts, so it adds the double that the float stands for. */
final class Clock {
    private long frame;
    private float lastDt;
    private double lastSeconds;
    private double timeAtChange;
    private long ticksSinceChange;

    /** 1/60f is taken for exactly a sixtieth; any other value for what it is. */
    double seconds(float dt) {
        if (dt != lastDt) {
            timeAtChange = time();
            ticksSinceChange = 0;
            lastDt = dt;
            double nearestRate = 1 / Math.rint(1.0 / dt);
            lastSeconds = (float) nearestRate == dt ? nearestRate : dt;
        }
        return lastSeconds;
    }

    void advance(float dt, boolean paused) {
        frame++;
        if (!paused) {
            seconds(dt);
            ticksSinceChange++;
        }
    }

    void reset() {
        frame = 0;
        timeAtChange = 0;
        ticksSinceChange = 0;
    }

    long frame() {
        return frame;
    }

    double time() {
        return timeAtChange + ticksSinceChange * lastSeconds;
    }
}
