package dev.molt.internal.core.chance;

/**
 * What rewritten libraries call in place of {@code System.nanoTime} and {@code currentTimeMillis}. The readings are
 * recorded, so that a library gets the same times when a jump runs a frame again. They are kept apart from the scripts'
 * readings and out of replay files, because a built game does not rewrite its libraries, and must still play the same
 * replays.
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
