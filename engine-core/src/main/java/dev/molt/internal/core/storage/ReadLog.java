package dev.molt.internal.core.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The saved games that a play has read and had not written itself. A name has more than one entry only if another
 * program changed the file during the play.
 */
final class ReadLog {
    private final Map<String, NavigableMap<Long, SavedGameRead>> byName = new TreeMap<>();

    /**
     * Returns the latest read of this saved game at or before {@code frame}, or else its earliest read. Returns null if
     * the play has never read it.
     */
    @Nullable
    SavedGameRead find(String name, long frame) {
        NavigableMap<Long, SavedGameRead> reads = byName.get(name);
        if (reads == null) {
            return null;
        }
        Map.Entry<Long, SavedGameRead> latest = reads.floorEntry(frame);
        return (latest == null ? reads.firstEntry() : latest).getValue();
    }

    void add(SavedGameRead read) {
        SavedGameRead known = find(read.name(), read.frame());
        if (known == null || !Writes.same(known.content(), read.content())) {
            byName.computeIfAbsent(read.name(), unused -> new TreeMap<>()).put(read.frame(), read);
        }
    }

    /**
     * Returns the reads to store in a replay. Names whose file never existed are omitted, because a replay treats every
     * unlisted file as missing.
     */
    List<SavedGameRead> list() {
        List<SavedGameRead> all = new ArrayList<>();
        for (NavigableMap<Long, SavedGameRead> reads : byName.values()) {
            if (reads.values().stream().map(SavedGameRead::content).anyMatch(Optional::isPresent)) {
                all.addAll(reads.values());
            }
        }
        return all;
    }
}
