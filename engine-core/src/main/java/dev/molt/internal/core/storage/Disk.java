package dev.molt.internal.core.storage;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores the saved games, in a folder or else in memory. Unlike {@link LiveStorage}, it is not restored by a rewind.
 */
@NotRewound
final class Disk {
    @Nullable
    SaveFolder folder;

    /**
     * Whether what a play reads and writes is also kept in memory, as rewinding and replays need. It is false in a
     * built game that is not being recorded.
     */
    boolean remembers = true;

    /**
     * Whether {@link #reads} is kept when a new play begins. A built game needs that, because it writes its replay
     * after its only play has ended.
     */
    boolean keepsReads;

    /** The saved games that the current play has read, with their contents, for rewinds and replays. */
    ReadLog reads = new ReadLog();

    /**
     * The saved games that a replay file has recorded, for the next play to read. It is empty unless that play is a
     * replay.
     */
    List<SavedGameRead> given = List.of();

    /**
     * Whether the files may still hold data that discarded frames wrote. Frames are discarded, for example, when the
     * user rewinds and then plays on differently.
     */
    boolean isOutdated;

    private final Map<String, byte[]> inMemory = new HashMap<>();

    /** The earlier content of each file that this play has changed. */
    private final Map<String, Optional<byte[]>> beforeThisPlay = new HashMap<>();

    /**
     * The saved games that this play has written, as the files hold them now. After a jump in time, they may differ
     * from what the game had written by its present frame.
     */
    private Writes shown = Writes.NONE;

    /** Returns the content that the file would have if this play had not written to it. */
    Optional<byte[]> original(String name) {
        Optional<byte[]> known = beforeThisPlay.get(name);
        return known != null ? known : folder != null ? folder.read(name) : Optional.ofNullable(inMemory.get(name));
    }

    /** Writes the file, or deletes it if {@code content} is empty. The earlier content is not remembered. */
    void put(String name, Optional<byte[]> content) {
        SaveFolder target = folder;
        if (target == null) {
            inMemory.compute(name, (unused, before) -> content.orElse(null));
        } else {
            content.ifPresentOrElse(bytes -> target.write(name, bytes), () -> target.delete(name));
        }
    }

    /** Writes or deletes a file, and keeps what it held before this play. */
    void change(String name, Optional<byte[]> content) {
        beforeThisPlay.put(name, original(name));
        put(name, content);
        shown = shown.with(name, content);
    }

    /**
     * Changes the saved games' files to what they would be if this play had made exactly the writes in {@code wanted}.
     */
    void show(Writes wanted) {
        if (wanted == shown) {
            return;
        }
        Map<String, Optional<byte[]>> contents = new HashMap<>(beforeThisPlay);
        contents.putAll(wanted.byName());
        Writes before = shown;
        try {
            // Deletions come first, because a file "slots" cannot be written while a file "slots/1" exists.
            contents.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.comparing(Optional::isPresent)))
                    .filter(file -> !Writes.same(
                            Objects.requireNonNullElseGet(
                                    before.byName().get(file.getKey()), () -> original(file.getKey())),
                            file.getValue()))
                    .forEach(file -> change(file.getKey(), file.getValue()));
        } finally {
            // Count the files as up to date even if a write failed. Otherwise each later frame would try it again.
            shown = wanted;
        }
    }

    /**
     * Begins a new play. The last play's writes can no longer be undone, and the files in {@link #given} are written.
     */
    void beginPlay() {
        beforeThisPlay.clear();
        shown = Writes.NONE;
        reads = keepsReads ? reads : new ReadLog();
        for (SavedGameRead read : given) {
            reads.add(read);
            put(read.name(), read.content());
        }
        given = List.of();
    }
}
