package dev.molt.internal.core.chance;

/**
 * What rewritten libraries call in place of {@code System}'s clocks, so that a frame which is run again leaves the same
 * timings in a library's objects. These readings serve jumps in time alone. They are kept apart from the scripts',
 * because a built game does not rewrite its libraries, and must still play the same replay files.
 */
public final class LibraryClock {
    private LibraryClock() {}

    public static long nanoTime() {
        return read(ClockSource.NANOS);
    }

    public static long currentTimeMillis() {
        return read(ClockSource.MILLIS);
    }

    private static long read(ClockSource source) {
        SeededSources sources = SeededSources.current();
        return sources == null ? source.now() : sources.readForLibrary(source);
    }
}
