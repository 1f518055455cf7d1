package dev.molt.internal.core.tick;

/** Counts frames and seconds. A sum of float {@code dt}s drifts, so the clock multiplies a count of frames by a double. */
public final class Clock {
    private long frame;
    private float lastDt;
    private double lastSeconds;
    private double timeAtChange;
    private long ticksSinceChange;

    /** 1/60f is taken for exactly a sixtieth; any other value for what it is. */
    public double seconds(float dt) {
        if (dt != lastDt) {
            timeAtChange = time();
            ticksSinceChange = 0;
            lastDt = dt;
            double nearestRate = 1 / Math.rint(1.0 / dt);
            lastSeconds = (float) nearestRate == dt ? nearestRate : dt;
        }
        return lastSeconds;
    }

    public void advance(float dt, boolean paused) {
        frame++;
        if (!paused) {
            seconds(dt);
            ticksSinceChange++;
        }
    }

    public void reset() {
        frame = 0;
        timeAtChange = 0;
        ticksSinceChange = 0;
    }

    public long frame() {
        return frame;
    }

    public double time() {
        return timeAtChange + ticksSinceChange * lastSeconds;
    }
}
