package dev.molt.internal.core.session;

/**
 * Slow motion and fast forward. They change how often frames run, and never a frame's {@code dt}, so the game plays the
 * same.
 */
public final class Pace {
    private double speed = 1;

    /** The fraction of a frame that is left over from earlier ticks. At speed 0.5, it is 0.5 after every other tick. */
    private double remainder;

    /**
     * Returns the speed of play, where 1 is normal. At 2, twice as many frames run each second as the tick rate says.
     */
    public double speed() {
        return speed;
    }

    public void setSpeed(double factor) {
        speed = factor;
        remainder = 0;
    }

    /**
     * Returns how many frames to run in the host's next tick. At speed 2 that is two, and at speed 0.5 it alternates
     * between none and one.
     */
    int framesForTick() {
        double due = remainder + speed;
        int frames = (int) (due + 1e-9);
        remainder = due - frames;
        return frames;
    }
}
