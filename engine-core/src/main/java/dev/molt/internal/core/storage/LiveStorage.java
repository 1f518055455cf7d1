package dev.molt.internal.core.storage;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.FileNames;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import dev.molt.storage.Storage;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The storage behind {@link Storage}. What this play has written is part of the game's state, so that frames which are
 * run again read what they read the first time, whatever the disk holds by then.
 */
@Rewound
public final class LiveStorage implements Storage {
    private final CatchUp catchUp;

    @NotRewound
    private final LongSupplier frame;

    @NotRewound
    private final Consumer<String> warnings;

    private final Disk disk = new Disk();
    private Writes writes = Writes.NONE;

    public LiveStorage(CatchUp catchUp, LongSupplier frame, Consumer<String> warnings) {
        this.warnings = warnings;
        this.frame = frame;
        this.catchUp = catchUp;
    }

    /**
     * Stores the saved games in that folder. Without this call, they are held in memory and are lost with the engine.
     */
    public synchronized void keepIn(SaveFolder folder) {
        disk.folder = folder;
    }

    /**
     * As {@link #keepIn}, but keeps no copies of reads and writes in memory. Use it for a game that is never rewound.
     */
    public synchronized void keepOnlyIn(SaveFolder folder) {
        disk.folder = folder;
        disk.remembers = false;
    }

    /**
     * Makes a built game remember the saved games that it reads, so that {@link #reads} can supply them for its replay,
     * even after play has ended.
     */
    public synchronized void recordReads() {
        disk.remembers = true;
        disk.keepsReads = true;
    }

    /** The saved games that this play has read and had not written itself. Safe on any thread. */
    public synchronized List<SavedGameRead> reads() {
        return disk.reads.list();
    }

    /**
     * Supplies a replay's recorded reads to the play that begins when the next scene is opened. Call it only on a
     * storage that has no folder, because the contents are written as saved games.
     */
    public synchronized void giveToNextPlay(List<SavedGameRead> reads) {
        disk.given = reads;
    }

    /**
     * The contents that this play has written. A snapshot keeps them in memory, and shares them with other snapshots.
     */
    public synchronized List<byte[]> written() {
        return writes.byName().values().stream().flatMap(Optional::stream).toList();
    }

    /**
     * Notes that the files may hold writes from discarded frames, so that they are corrected before the next play. Call
     * it when recorded frames are dropped or replaced.
     */
    public synchronized void noteDroppedFuture() {
        disk.isOutdated = true;
    }

    /**
     * Makes the saved games' files agree with what the game has written up to its present frame. Call it when the game
     * plays on live after a jump in time. If a file cannot be written, a warning is logged, and the game still reads
     * back what it wrote.
     */
    public synchronized void updateFiles() {
        disk.isOutdated = false;
        try {
            disk.show(writes);
        } catch (UncheckedIOException unwritable) {
            warnings.accept(String.valueOf(unwritable.getMessage()));
        }
    }

    /**
     * Begins a new play, with no writes. Call it when a scene is opened. The earlier play's writes become permanent,
     * unless that same play is being run again: then it reads the same contents as in its first run.
     */
    public synchronized void beginAfresh() {
        if (!catchUp.isSecondRun()) {
            if (disk.isOutdated) {
                updateFiles();
            }
            disk.beginPlay();
        }
        writes = Writes.NONE;
    }

    @Override
    public void write(String name, byte[] content) {
        change(
                name,
                Optional.of(
                        requireNonNull(content, "There is no content to write").clone()));
    }

    @Override
    public void delete(String name) {
        change(name, Optional.empty());
    }

    @Override
    public synchronized byte @Nullable [] read(String name) {
        requireUsable(name);
        Optional<byte[]> written = writes.byName().get(name);
        return (written != null ? written : readOriginal(name))
                .map(byte[]::clone)
                .orElse(null);
    }

    /** Saves the record as JSON. It is synchronized, so no other thread writes between the backup and the new file. */
    @Override
    public synchronized void writeRecord(String name, Record value) {
        new RecordFiles<>(
                        this,
                        warnings,
                        requireNonNull(value, "There is no record to write").getClass())
                .write(name, value);
    }

    @Override
    public <R extends Record> R readRecord(String name, R defaults) {
        @SuppressWarnings("unchecked")
        Class<R> type =
                (Class<R>) requireNonNull(defaults, "There are no defaults").getClass();
        RecordFiles<R> files = new RecordFiles<>(this, warnings, type);
        R copy = files.copy(name, defaults);
        return Objects.requireNonNullElse(files.read(name, copy), copy);
    }

    @Override
    public <R extends Record> @Nullable R readRecord(String name, Class<R> type) {
        return new RecordFiles<>(this, warnings, type).read(name, null);
    }

    private Optional<byte[]> readOriginal(String name) {
        // Use the log of earlier reads, rather than the file, in two cases. A frame that is run again must get the
        // content that it read the first time. And saved games that are held in memory, with no folder, cannot be
        // changed by another program. A replay is of the second kind: its file has filled the log in advance.
        SavedGameRead recorded =
                catchUp.isSecondRun() || disk.folder == null ? disk.reads.find(name, frame.getAsLong()) : null;
        if (recorded != null) {
            return recorded.content();
        }
        Optional<byte[]> content = disk.original(name);
        if (disk.remembers) {
            disk.reads.add(new SavedGameRead(name, frame.getAsLong(), content));
        }
        return content;
    }

    private synchronized void change(String name, Optional<byte[]> content) {
        requireUsable(name);
        if (!disk.remembers) {
            disk.put(name, content);
            return;
        }

        if (!catchUp.isSecondRun()) {
            disk.change(name, content);
        }
        writes = writes.with(name, content);
    }

    private static void requireUsable(String name) {
        if (!Arrays.stream(name.split("/", -1)).allMatch(FileNames::isPortable)) {
            throw new MoltException("'" + Wording.shorten(name) + "' cannot name a saved game. Use a name such as slot1"
                    + " or slots/1, which stays in its folder. " + FileNames.ADVICE);
        }
    }
}
