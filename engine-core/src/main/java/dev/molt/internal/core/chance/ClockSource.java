package dev.molt.internal.core.chance;

/** The JVM's two clocks. */
enum ClockSource {
    NANOS(1_000_000, 1),
    MILLIS(1, 0);

    final long unitsPerMilli;

    /**
     * The least difference between two readings in a row. It is 1 for {@code nanoTime}, because code may divide by that
     * difference.
     */
    final long leastAdvance;

    ClockSource(long unitsPerMilli, long leastAdvance) {
        this.unitsPerMilli = unitsPerMilli;
        this.leastAdvance = leastAdvance;
    }

    long now() {
        return this == NANOS ? System.nanoTime() : System.currentTimeMillis();
    }
}
