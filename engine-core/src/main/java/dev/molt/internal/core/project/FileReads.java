package dev.molt.internal.core.project;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.function.Supplier;

/**
 * Every read of a prefab, map or asset that can affect the game passes through here. The history intercepts these
 * reads, so that a frame which is run again gets the file as it was when that frame first ran.
 */
@NotRewound
public final class FileReads {
    /**
     * Decides whether a read gets the file as it is on disk now, or a version that was recorded earlier. It is called
     * on whichever thread does the reading.
     */
    public interface Interceptor {
        Object read(String name, Supplier<?> newest);
    }

    private volatile Interceptor interceptor = (name, newest) -> newest.get();

    public void interceptWith(Interceptor newer) {
        interceptor = newer;
    }

    /**
     * Returns a file's content: the result of {@code newest}, or the recorded result if this frame is being run again.
     * If {@code newest} throws a {@link MoltException}, so does this method.
     *
     * @param name identifies the file, such as {@code assets/level.txt}
     * @param newest reads the file from the disk, and may be called again later. It must return bytes, or an immutable
     *     value that stays equal while the file stays the same
     */
    public <T> T read(String name, Class<T> type, Supplier<T> newest) {
        return type.cast(interceptor.read(name, newest));
    }
}
