package dev.molt.internal.core.audio;

import dev.molt.MoltException;
import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotRewound;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Loads and caches the sound files that the game has asked for. They are read on a background thread, which ends when
 * it is idle. Callers must hold {@link LiveAudio}'s lock.
 */
@NotRewound
final class SoundLoader {
    private static final long IDLE_SECONDS = 1;
    private static final long CLOSING_SECONDS = 2;

    private final Project project;
    private final Log log;
    private final Map<String, Entry> byName = new HashMap<>();
    private @Nullable ExecutorService reader;

    /**
     * One sound file with its cache. Files do not share an {@link AssetCache}, as that is not thread-safe: the game
     * thread may look for a missing file while the loader's thread reads another.
     */
    private record Entry(String name, SoundFile file, AssetCache<Clip> cache) {
        void read() {
            cache.expire();
            file.clip = cache.get(name);
            file.wasRead = true;
        }
    }

    SoundLoader(Project project, Log log) {
        this.project = project;
        this.log = log;
    }

    /**
     * Returns the sound file of that name at once. On the first request, its content is read in the background. If the
     * file does not exist, the warning is logged before this returns.
     */
    SoundFile get(String name) {
        Entry entry = byName.get(name);
        if (entry == null) {
            entry = new Entry(
                    name,
                    new SoundFile(name, log),
                    new AssetCache<>(
                            project,
                            log,
                            "played",
                            "The game goes on without it.",
                            content -> ClipDecoder.decode(name, content)));
            byName.put(name, entry);
            if (exists(name)) {
                reader().execute(entry::read);
            } else {
                entry.read();
            }
        }
        return entry.file;
    }

    /** Reads the files that have changed on disk again, in the background. */
    void refresh() {
        byName.values().forEach(entry -> reader().execute(entry::read));
    }

    void close() {
        ExecutorService ending = reader;
        reader = null;
        if (ending != null) {
            ending.shutdown();
            try {
                ending.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean exists(String name) {
        try {
            return Files.isRegularFile(project.asset(name));
        } catch (MoltException unusableName) {
            return false;
        }
    }

    private ExecutorService reader() {
        if (reader == null) {
            reader = new ThreadPoolExecutor(
                    0,
                    1,
                    IDLE_SECONDS,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    work -> SoundThreads.create("molt-sound-files", work));
        }
        return reader;
    }
}
