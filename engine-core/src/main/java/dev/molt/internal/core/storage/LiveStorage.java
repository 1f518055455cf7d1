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

    /** Without this, nothing outlasts the engine. */
    public synchronized void keepIn(SaveFolder folder) {
        disk.folder = folder;
    }

    /** As {@link #keepIn}, for a game that never goes back in time: it keeps nothing in memory. */
    public synchronized void keepOnlyIn(SaveFolder folder) {
        disk.folder = folder;
        disk.remembers = false;
    }

    /**
     * For a built game that is being recorded: {@link #reads} then has what its replay needs, even after play has
     * ended.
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
     * Has the play of the next scene that is opened read what another play has read. It needs a storage without a
     * folder.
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

    /** Call it when recorded frames are dropped or replaced, so that their saved games do not outlast the play. */
    public synchronized void noteDroppedFuture() {
        disk.isOutdated = true;
    }

    /**
     * Makes the files agree with what the game has written up to its present frame. Call it when the game goes on from
     * there with new frames. If a file cannot be written, that is a warning, and the game still reads its own writes.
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
     * Call it when a scene is opened: there is no way back to the earlier play. A play that is run again finds what it
     * found the first time.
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

    private Optional<byte[]> readOriginal(String name) {
        // Without a folder nobody else can change a file, so the log knows best. That is how a replay gets its reads.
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
