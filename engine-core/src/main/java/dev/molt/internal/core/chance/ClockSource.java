package dev.molt.internal.core.chance;

/** The JVM's two clocks. */
enum ClockSource {
    NANOS(1_000_000, 1),
    MILLIS(1, 0);

    final long unitsPerMilli;

    /** How far apart two readings are at least. Code may divide by the difference of two {@code nanoTime} calls. */
    final long leastAdvance;

    ClockSource(long unitsPerMilli, long leastAdvance) {
        this.unitsPerMilli = unitsPerMilli;
        this.leastAdvance = leastAdvance;
    }

    long now() {
        return this == NANOS ? System.nanoTime() : System.currentTimeMillis();
    }
}
