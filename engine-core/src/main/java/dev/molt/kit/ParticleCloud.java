package dev.molt.kit;

import java.util.Arrays;

/**
 * The particles of one emitter, oldest first, in arrays of numbers. A dead particle stays in the arrays until a fifth
 * of all are dead, and then the living ones are moved together. So particles are seldom copied, and their drawing order
 * never changes.
 */
final class ParticleCloud {
    // Each particle has LOOK_LENGTH floats in the array "looks". These are the offsets of its values among them.
    static final int SIZE = 0;
    static final int ANGLE = 1;
    static final int TURN = 2;
    static final int RED = 3;
    static final int GREEN = 4;
    static final int BLUE = 5;
    static final int ALPHA = 6;
    static final int LOOK_LENGTH = 7;

    float[] x = {};
    float[] y = {};
    float[] velocityX = {};
    float[] velocityY = {};

    /** For each particle, the fraction of its life that has passed. From 1 on, the particle is dead. */
    float[] age = {};

    /** For each particle, how much its {@link #age} grows in a second, which is 1 divided by its lifetime. */
    float[] aging = {};

    /**
     * The values that only drawing reads, such as the size, with {@link #LOOK_LENGTH} floats for each particle. The one
     * at offset {@link #TURN} is the angle by which the particle spins in its whole life.
     */
    float[] looks = {};

    private int end;
    private int living;

    /** The index after the newest particle. */
    int end() {
        return end;
    }

    int living() {
        return living;
    }

    void clear() {
        end = 0;
        living = 0;
    }

    /**
     * Makes room for that many living particles, whose values the caller must set, and returns the first one's index.
     */
    int add(int count) {
        if (end + count > x.length) {
            dropDead();
            // Grow unless a quarter of the capacity would stay free. Dead particles need that room, or a steady stream
            // would have to compact the arrays in nearly every frame.
            if ((end + count) * 4 / 3 > x.length) {
                grow((end + count) * 3 / 2);
            }
        }
        end += count;
        living += count;
        return end - count;
    }

    /**
     * Moves and ages all particles by {@code dt} seconds. Each step is a separate loop without a branch, so that the
     * JIT can vectorize it.
     */
    void advance(float dt, Particles settings) {
        // Drag is an exponential decay. Unlike subtracting from the speed, that gives the same result at every tick
        // rate, and never reverses a particle's direction.
        float kept = settings.drag == 0 ? 1 : (float) StrictMath.exp(-settings.drag * dt);
        accelerate(velocityX, settings.gravity.x * dt, kept);
        accelerate(velocityY, settings.gravity.y * dt, kept);
        if (settings.speedCurve.length == 0) {
            addScaled(x, velocityX, dt);
            addScaled(y, velocityY, dt);
        } else {
            moveAlong(settings.speedCurve, dt);
        }
        addScaled(age, aging, dt);

        living = countLiving();
        if (end - living > end / 5) {
            dropDead();
        }
    }

    /** Interpolates between the curve's evenly spaced values, at an age from 0 to 1. The curve must not be empty. */
    static float valueAt(float[] curve, float age) {
        int last = curve.length - 1;
        float place = age * last;
        int index = Math.min((int) place, last);
        return curve[index] + (curve[Math.min(index + 1, last)] - curve[index]) * (place - index);
    }

    private void accelerate(float[] velocity, float gain, float kept) {
        for (int i = 0; i < end; i++) {
            velocity[i] = (velocity[i] + gain) * kept;
        }
    }

    private void addScaled(float[] values, float[] rates, float dt) {
        for (int i = 0; i < end; i++) {
            values[i] += rates[i] * dt;
        }
    }

    private void moveAlong(float[] curve, float dt) {
        for (int i = 0; i < end; i++) {
            float step = valueAt(curve, age[i]) * dt;
            x[i] += velocityX[i] * step;
            y[i] += velocityY[i] * step;
        }
    }

    private int countLiving() {
        int count = 0;
        for (int i = 0; i < end; i++) {
            count += oneIfAlive(i);
        }
        return count;
    }

    /**
     * Returns 1 for a living particle, and 0 for a dead one. It uses the sign bit of {@code age - 1} instead of an
     * {@code if}, which the processor would often mispredict.
     */
    private int oneIfAlive(int index) {
        return Float.floatToRawIntBits(age[index] - 1) >>> 31;
    }

    private void dropDead() {
        int kept = 0;
        for (int from = 0; from < end; from++) {
            if (age[from] < 1) {
                int to = from + 1;
                while (to < end && age[to] < 1) {
                    to++;
                }
                move(from, kept, to - from);
                kept += to - from;
                from = to;
            }
        }
        end = kept;
        living = kept;
    }

    private void move(int from, int to, int count) {
        System.arraycopy(x, from, x, to, count);
        System.arraycopy(y, from, y, to, count);
        System.arraycopy(velocityX, from, velocityX, to, count);
        System.arraycopy(velocityY, from, velocityY, to, count);
        System.arraycopy(age, from, age, to, count);
        System.arraycopy(aging, from, aging, to, count);
        System.arraycopy(looks, from * LOOK_LENGTH, looks, to * LOOK_LENGTH, count * LOOK_LENGTH);
    }

    /**
     * Enlarges all arrays. {@code x} comes last because its length serves as the capacity: if memory runs out halfway,
     * no other array is shorter than it.
     */
    private void grow(int capacity) {
        looks = Arrays.copyOf(looks, capacity * LOOK_LENGTH);
        aging = Arrays.copyOf(aging, capacity);
        age = Arrays.copyOf(age, capacity);
        velocityY = Arrays.copyOf(velocityY, capacity);
        velocityX = Arrays.copyOf(velocityX, capacity);
        y = Arrays.copyOf(y, capacity);
        x = Arrays.copyOf(x, capacity);
    }
}
