package dev.molt.internal.core.project;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.function.Supplier;

/**
 * Every read of a prefab, map or asset that can affect the game passes through here. The history intercepts these
 * reads, so that a frame which is run again gets the file as it was when that frame first ran.
 */
@NotRewound
public final class FileReads {
    /** Decides which version a read gets. It is called on any thread that reads. */
    public interface Interceptor {
        Object read(String name, Supplier<?> newest);
    }

    private volatile Interceptor interceptor = (name, newest) -> newest.get();

    public void interceptWith(Interceptor newer) {
        interceptor = newer;
    }

    /**
     * Reads a file, or throws the {@link MoltException} that {@code newest} threw.
     *
     * @param name says what is read, such as {@code assets/level.txt}
     * @param newest reads it from the disk, and may be called again later. It gives bytes, or an immutable value that
     *     stays equal while the file stays the same
     */
    public <T> T read(String name, Class<T> type, Supplier<T> newest) {
        return type.cast(interceptor.read(name, newest));
    }
}
