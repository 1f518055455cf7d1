package dev.molt.internal.core.chance;

/** Spreads a number's bits. Replay files depend on the exact results, so the constants must never change. */
public final class Scrambler {
    private Scrambler() {}

    /**
     * Returns the number with its bits scrambled. Neighbouring numbers give unrelated results, so those can serve as
     * seeds or hashes.
     */
    public static long mix(long number) {
        long mixed = (number ^ number >>> 32) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
        return mixed ^ mixed >>> 32;
    }
}
