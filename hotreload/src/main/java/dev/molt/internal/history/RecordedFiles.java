package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * The versions of prefabs, maps and assets that a play has read. When a jump repeats a recorded frame, that frame gets
 * the versions that it read the first time. Any other frame or command reads the disk. If it finds a new file or
 * version there, an {@link Event.FilesRead} is recorded just before it. For the game thread.
 */
@Rewound
final class RecordedFiles {
    /** The version of each file that the game has read so far, by name. */
    record Versions(@NotRewound PMap<String, FileVersion> byName) {}

    private static final Versions NONE = new Versions(HashTreePMap.empty());

    private Versions known = NONE;

    /** The files that the current frame, command or reload has read in another version than {@link #known} has. */
    @NotRewound
    private final Map<String, FileVersion> changed = new HashMap<>();

    /**
     * The files that the running frame has read so far. It gets the same versions if it reads them again, so a file
     * that is saved in the middle of a frame takes effect in the next.
     */
    @NotRewound
    private final Map<String, FileVersion> ofThisFrame = new HashMap<>();

    @NotRewound
    private boolean inFrame;

    @NotRewound
    private boolean repeating;

    /**
     * Whether a file is being read from the disk. Reads that are nested in that one, as of a prefab inside another
     * prefab, are not recorded on their own.
     */
    @NotRewound
    private boolean reading;

    /**
     * The name of a file that a repeated frame or event has asked for, but whose recorded version is neither in memory
     * nor on the disk any more.
     */
    @NotRewound
    private @Nullable String lost;

    /** See {@link FileReads.Interceptor}. */
    Object read(String name, Supplier<?> newest) {
        if (reading) {
            return newest.get();
        }
        FileVersion version = repeating ? known.byName.get(name) : ofThisFrame.get(name);
        Object value = (version != null ? version : fromDisk(name, newest)).value();
        if (value == null && repeating) {
            lost = name;
        }
        return value != null ? value : newest.get();
    }

    /**
     * Runs recorded frames or events, and gives them the versions of files that they read the first time. It throws
     * afterwards if such a version was neither in memory nor on the disk any more.
     */
    void asRecorded(Runnable work) {
        repeating = true;
        lost = null;
        try {
            work.run();
        } finally {
            repeating = false;
        }
        if (lost != null) {
            throw new MoltException(lost + " has changed since, and memory was too short to keep its earlier version.");
        }
    }

    void readingEachOnce(Runnable frame) {
        inFrame = true;
        try {
            frame.run();
        } finally {
            inFrame = false;
            ofThisFrame.clear();
        }
    }

    /**
     * Starts collecting the file reads of one step: a frame, command or reload that is to be recorded. Reads since the
     * last step, as by the editor, are forgotten.
     */
    void beginStep() {
        changed.clear();
    }

    /**
     * Returns the event that must be recorded before the frame, command or reload that has run since
     * {@link #beginStep}. It is empty unless that has read a new file or a new version.
     */
    Optional<Event.FilesRead> endStep() {
        if (changed.isEmpty()) {
            return Optional.empty();
        }
        known = new Versions(known.byName.plusAll(changed));
        changed.clear();
        return Optional.of(new Event.FilesRead(known));
    }

    void use(Versions recorded) {
        known = recorded;
    }

    /**
     * Checks whether any file on disk differs from its version in {@link #known} or in one of {@code later}. If so, it
     * switches to the versions on disk, and returns the event that records this.
     */
    Optional<Event.FilesRead> findSaved(Stream<Versions> later) {
        beginStep();
        Map<String, FileVersion> today = new HashMap<>();
        Stream.concat(Stream.of(known), later)
                .forEach(versions -> versions.byName.forEach((name, version) -> {
                    FileVersion newest = today.computeIfAbsent(name, unused -> unrecorded(version::newest));
                    if (!newest.isSameAs(version)) {
                        changed.put(name, newest);
                    }
                }));
        return endStep();
    }

    void clear() {
        known = NONE;
        changed.clear();
    }

    private FileVersion fromDisk(String name, Supplier<?> newest) {
        FileVersion version = unrecorded(() -> FileVersion.read(newest));
        FileVersion before = known.byName.get(name);
        if (before != null && before.isSameAs(version)) {
            version = before;
        } else {
            changed.put(name, version);
        }
        if (inFrame) {
            ofThisFrame.put(name, version);
        }
        return version;
    }

    private FileVersion unrecorded(Supplier<FileVersion> read) {
        reading = true;
        try {
            return read.get();
        } finally {
            reading = false;
        }
    }
}
