package dev.molt.internal.core.storage;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The saved games outside the game, which do not go back in time: files in a folder, or else in memory. */
@NotRewound
final class Disk {
    @Nullable
    SaveFolder folder;

    /** False in a built game that is not being recorded. The folder is then the only place that holds a saved game. */
    boolean remembers = true;

    /**
     * Whether {@link #reads} outlasts the play. A built game has only one, and writes its replay after that has ended.
     */
    boolean keepsReads;

    /** What this play has read. */
    ReadLog reads = new ReadLog();

    /** What the next play is to read, if that is a replay. */
    List<SavedGameRead> given = List.of();

    /** Whether the files may hold writes of frames that the recording no longer has. */
    boolean isOutdated;

    private final Map<String, byte[]> inMemory = new HashMap<>();

    /** The earlier content of each file that this play has changed. */
    private final Map<String, Optional<byte[]>> beforeThisPlay = new HashMap<>();

    /** The writes that the files show. After a jump, the game's own differ from these. */
    private Writes shown = Writes.NONE;

    /** The file as it is apart from this play's writes. */
    Optional<byte[]> original(String name) {
        Optional<byte[]> known = beforeThisPlay.get(name);
        return known != null ? known : folder != null ? folder.read(name) : Optional.ofNullable(inMemory.get(name));
    }

    /** Writes or deletes a file for good. */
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

    /** Changes the files to what they would be if the play had made exactly those writes. */
    void show(Writes wanted) {
        if (wanted == shown) {
            return;
        }
        Map<String, Optional<byte[]>> contents = new HashMap<>(beforeThisPlay);
        contents.putAll(wanted.byName());
        Writes before = shown;
        try {
            // Deletions come first, because a file such as slots/1 keeps the file slots from being written.
            contents.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.comparing(Optional::isPresent)))
                    .filter(file -> !Writes.same(
                            Objects.requireNonNullElseGet(
                                    before.byName().get(file.getKey()), () -> original(file.getKey())),
                            file.getValue()))
                    .forEach(file -> change(file.getKey(), file.getValue()));
        } finally {
            // After a failure too, or each later frame would try again.
            shown = wanted;
        }
    }

    /** Makes the present files the originals of a new play. */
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
