package dev.molt.internal.core.storage;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.FileNames;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import dev.molt.storage.Storage;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The storage behind {@link Storage}. What this play has written is part of the game's state, so that frames which are
 * run again read what they read the first time, whatever the disk holds by then.
 */
@Rewound
public final class LiveStorage implements Storage {
    private final CatchUp catchUp;
    private final Disk disk = new Disk();
    private Writes writes = Writes.NONE;

    public LiveStorage(CatchUp catchUp) {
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
     * Call it when a scene is opened: there is no way back to the earlier play. A play that is run again finds what it
     * found the first time.
     */
    public synchronized void beginAfresh() {
        if (!catchUp.isSecondRun()) {
            disk.earlierWrites = disk.folder == null ? writes : Writes.NONE;
            disk.beforeThisPlay.clear();
        }
        writes = disk.earlierWrites;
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
        Optional<byte[]> known = writes.byName().getOrDefault(name, disk.beforeThisPlay.get(name));
        SaveFolder folder = disk.folder;
        return (known != null
                        ? known.map(byte[]::clone)
                        : folder != null ? folder.read(name) : Optional.<byte[]>empty())
                .orElse(null);
    }

    private synchronized void change(String name, Optional<byte[]> content) {
        requireUsable(name);
        SaveFolder folder = disk.folder;
        if (folder != null && !catchUp.isSecondRun()) {
            if (disk.remembers) {
                disk.beforeThisPlay.computeIfAbsent(name, folder::read);
            }
            content.ifPresentOrElse(bytes -> folder.write(name, bytes), () -> folder.delete(name));
        }
        if (disk.remembers) {
            writes = writes.with(name, content);
        }
    }

    private static void requireUsable(String name) {
        if (!Arrays.stream(name.split("/", -1)).allMatch(FileNames::isPortable)) {
            throw new MoltException("'" + Wording.shorten(name) + "' cannot name a saved game. Use a name such as slot1"
                    + " or slots/1, which stays in its folder. " + FileNames.ADVICE);
        }
    }
}
