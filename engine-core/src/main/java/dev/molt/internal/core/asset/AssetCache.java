package dev.molt.internal.core.asset;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Caches the decoded asset files of one kind, such as images. If a file cannot be decoded, one warning is logged and
 * its last good version stays in use. It is not thread-safe.
 *
 * @param <T> what a file is decoded to
 */
public final class AssetCache<T> {
    /** Decodes a file's content. The message of an exception that it throws appears in the warning. */
    public interface Decoder<T> {
        T decode(byte[] content) throws IOException;
    }

    private final class Entry {
        @Nullable
        T value;

        Object version = "";
        long checkedAt = -1;

        @Nullable
        QuickStamp stamp;

        /**
         * Whether the cached value was decoded from the file as it is now, and is not the last good version of a file
         * that has since broken. Only a current value may be evicted, as only that can be decoded again.
         */
        boolean isCurrent;
    }

    private static final long MAX_BYTES = 256L << 20;

    private final Project project;
    private final Log log;
    private final String use;
    private final String fallback;
    private final Decoder<T> decoder;
    private final Map<String, Entry> entries = new HashMap<>();
    private ToLongFunction<T> bytesOf = value -> 0;
    private Consumer<T> onDrop = value -> {};
    private long budget = Long.MAX_VALUE;
    private long held;
    private long round;

    /**
     * Creates an empty cache. {@code use} and {@code fallback} are wording for the warning about a bad file.
     *
     * @param use the word that completes "... cannot be", such as "drawn" or "played"
     * @param fallback the sentence that is added if the file has no earlier good version, such as "The game goes on
     *     without it."
     */
    public AssetCache(Project project, Log log, String use, String fallback, Decoder<T> decoder) {
        this.project = project;
        this.log = log;
        this.use = use;
        this.fallback = fallback;
        this.decoder = decoder;
    }

    /**
     * Evicts the least recently used values while their total size exceeds {@code bytes}. It always keeps the values of
     * the current and the previous round (each {@link #expire} begins one), and the last good version of a file that is
     * now broken.
     */
    public void limitTo(long bytes, ToLongFunction<T> measure) {
        budget = bytes;
        bytesOf = measure;
    }

    /** Calls the listener with each value that a newer version replaces, or that is evicted. */
    public void onDrop(Consumer<T> listener) {
        onDrop = listener;
    }

    /** Makes the next {@link #get} of each file check it on disk. It is decoded again only if it has changed. */
    public void expire() {
        round++;
    }

    /** Returns the file's last good version, or null if it has never been decoded successfully. */
    public @Nullable T get(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            entry = new Entry();
            entries.put(name, entry);
        }
        if (entry.checkedAt != round) {
            entry.checkedAt = round;
            if (entry.stamp == null || !entry.stamp.stillHolds()) {
                refresh(name, entry);
            }
        }
        return entry.value;
    }

    private void refresh(String name, Entry entry) {
        Object version = "unusable";
        entry.stamp = null;
        try {
            Path file = project.asset(name);
            entry.stamp = QuickStamp.of(file);
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            version = Arrays.asList(now.lastModifiedTime(), now.size(), now.fileKey());
            if (!version.equals(entry.version)) {
                if (!now.isRegularFile()) {
                    throw new IOException("it is not a file");
                }
                if (now.size() > MAX_BYTES) {
                    throw new IOException("it is over 256 MiB, which is the limit");
                }
                T decoded = decoder.decode(Files.readAllBytes(file));
                held += bytesOf.applyAsLong(decoded);
                drop(entry);
                entry.value = decoded;
                entry.isCurrent = true;
                makeRoom();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError problem) {
            entry.isCurrent = false;
            if (!version.equals(entry.version)) {
                String cause = problem instanceof NoSuchFileException
                        ? "there is no such file." + project.suggestAsset(name)
                        : Objects.requireNonNullElse(problem.getMessage(), problem.toString());
                log.warn("assets/" + name + " cannot be " + use + ": " + Wording.sentence(cause) + " "
                        + (entry.value == null ? fallback : "Its last good version stays."));
            }
        }
        entry.version = version;
    }

    private void makeRoom() {
        if (held <= budget) {
            return;
        }
        List<Map.Entry<String, Entry>> unused = entries.entrySet().stream()
                .filter(each -> each.getValue().isCurrent && each.getValue().checkedAt < round - 1)
                .sorted(Comparator.comparingLong(each -> each.getValue().checkedAt))
                .toList();
        for (int i = 0; i < unused.size() && held > budget; i++) {
            drop(unused.get(i).getValue());
            entries.remove(unused.get(i).getKey());
        }
    }

    private void drop(Entry entry) {
        if (entry.value != null) {
            held -= bytesOf.applyAsLong(entry.value);
            onDrop.accept(entry.value);
        }
    }
}
