package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.graph.Snapshot;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recording of one play: its input, its events, and moments from which any later frame can be run again. */
final class Timeline {
    /**
     * How many old versions of source files may stay loaded for snapshots, beyond one old version for each of the
     * project's files.
     */
    private static final int MOST_OLD_FILES = 200;

    final InputLog input = new InputLog();

    /** The numbers of the frames in which a component threw and was suspended. */
    final NavigableSet<Long> failures = new TreeSet<>();

    /** The frames that cannot be run again, and so have a snapshot right after them, which is restored instead. */
    final NavigableSet<Long> unrepeatable = new TreeSet<>();

    /**
     * For each frame that has used something outside the game, such as a file or a thread, what it did in its first
     * run.
     */
    final NavigableMap<Long, OutsideFrames.FirstRun> outside = new TreeMap<>();

    /** The commands and reloads, keyed by the frame after which they ran. */
    private final NavigableMap<Long, List<Event>> events = new TreeMap<>();

    /**
     * The snapshots, oldest first. They are held softly, so that the JVM drops them rather than let the game run out of
     * memory.
     */
    private SoftReference<List<Moment>> moments = new SoftReference<>(new ArrayList<>());

    private boolean lostMoments;

    /**
     * The last frame that has run with the recording as it is now. After an edit at an earlier frame, the frames after
     * the edit keep their recorded input, but have no first run that a second could be compared with.
     */
    long lastRun;

    long last() {
        return input.frames();
    }

    /** The earliest frame that can be gone to; -1 if there is none. */
    long first() {
        List<Moment> all = moments();
        return all.isEmpty() ? -1 : all.get(0).firstFrame();
    }

    List<Moment> moments() {
        List<Moment> all = moments.get();
        if (all == null) {
            all = new ArrayList<>();
            moments = new SoftReference<>(all);
            lostMoments = true;
        }
        return all;
    }

    /** Whether the garbage collector has dropped the snapshots since the last call, because memory ran short. */
    boolean takeLoss() {
        moments();
        boolean lost = lostMoments;
        lostMoments = false;
        return lost;
    }

    long bytes() {
        // Moments share a saved game until it is written again, so each array counts once.
        Set<byte[]> savedGames = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Snapshot> snapshots = new ArrayList<>();
        for (Moment moment : moments()) {
            snapshots.add(moment.snapshot());
            if (!moment.savedGames().isEmpty()) {
                savedGames.addAll(moment.savedGames());
            }
        }
        return Snapshot.bytesOf(snapshots)
                + savedGames.stream().mapToLong(content -> content.length).sum();
    }

    List<Event> eventsAfter(long frame) {
        return events.isEmpty() ? List.of() : events.getOrDefault(frame, List.of());
    }

    void setEventsAfter(long frame, List<Event> list) {
        events.compute(frame, (unused, before) -> list.isEmpty() ? null : List.copyOf(list));
    }

    /** Returns the latest moment from which that frame can be reached. It may be a snapshot of that very frame. */
    Moment momentFor(long frame) {
        return latest(moment -> moment.firstFrame() <= frame, frame);
    }

    /**
     * Returns the latest moment strictly before that frame, so that reaching the frame from it runs the frame again.
     */
    Moment momentBefore(long frame) {
        return latest(moment -> moment.frame() < frame, frame);
    }

    void requireFrame(long frame) {
        if (frame < first() || frame > last()) {
            throw new MoltException(
                    "Frame " + frame + " is outside the history, which has frames " + first() + " to " + last() + ".");
        }
    }

    TimelineView.FrameRange requireRange(long from, long to) {
        requireFrame(from);
        requireFrame(to);
        if (from >= to) {
            throw new MoltException(
                    "The range from " + from + " to " + to + " is empty. Give the earlier frame first.");
        }
        return new TimelineView.FrameRange(from, to);
    }

    /**
     * Returns a summary of the timeline for the windows. {@code pending} has the events at {@code frame} that are not
     * in the timeline yet.
     */
    TimelineView view(long frame, List<Event> pending, TimelineView.@Nullable FrameRange loop) {
        long first = first();
        if (first < 0) {
            return new TimelineView(first, frame, last(), 0, List.of(), List.of(), List.of(), null);
        }
        List<InputLog.Entry> entries = input.entries();
        // After a jump back, the pending reload is only the jump's switch to the newest code. Do not show it as a save,
        // or its mark on the timeline would follow the slider as the user drags it.
        List<Event> latest = frame == last() ? pending : List.of();
        return new TimelineView(
                first,
                frame,
                last(),
                bytes(),
                Stream.concat(events.tailMap(first).entrySet().stream(), Stream.of(Map.entry(frame, latest)))
                        .filter(each -> each.getValue().stream().anyMatch(Event.Reload.class::isInstance))
                        .map(Map.Entry::getKey)
                        .distinct()
                        .toList(),
                List.copyOf(failures),
                entries.subList(input.countBefore(first), entries.size()).stream()
                        .filter(entry -> entry.input().hasKeyChanges())
                        .map(InputLog.Entry::frame)
                        .toList(),
                loop);
    }

    /**
     * Returns the text of the commands that ran before that frame, keyed by the frame after which each ran. Anything
     * that has been renamed since appears under its present name.
     */
    SortedMap<Long, List<String>> linesBefore(long frame) {
        SortedMap<Long, List<String>> lines = new TreeMap<>();
        events.headMap(frame).forEach((after, list) -> {
            for (Event event : list) {
                if (event instanceof Event.CommandRun command && !command.line().isEmpty()) {
                    lines.computeIfAbsent(after, unused -> new ArrayList<>())
                            .add(command.lineToday().get());
                }
            }
        });
        return lines;
    }

    /** The versions of files that the recording reads after that frame. */
    Stream<RecordedFiles.Versions> filesReadAfter(long frame) {
        return events.tailMap(frame, true).values().stream()
                .flatMap(List::stream)
                .flatMap(event -> event instanceof Event.FilesRead read ? Stream.of(read.versions()) : Stream.empty());
    }

    /**
     * Returns {@code frame}, unless a jump to it would have to repeat a frame whose second run cannot be checked, and
     * so be refused. It then returns a frame further in the jump's direction: for a jump back from {@code present}, the
     * one before the frame that cannot be checked, and for a jump forward, that of the next snapshot.
     */
    long nearestReachable(long frame, long present) {
        if (frame < first() || frame > last()) {
            return frame;
        }
        for (Map.Entry<Long, OutsideFrames.FirstRun> each :
                outside.subMap(momentFor(frame).frame(), false, frame, true).entrySet()) {
            if (each.getValue().obstacle() != null && frame != present) {
                return frame < present ? each.getKey() - 1 : nextWithSnapshot(frame);
            }
        }
        return frame;
    }

    /** The first moment after that frame. */
    Optional<Moment> momentAfter(long frame) {
        return moments().stream().filter(moment -> moment.frame() > frame).findFirst();
    }

    /** Inserts the moment in order, unless there already is one with the same frame and count of events. */
    void add(Moment moment) {
        List<Moment> all = moments();
        int index = Collections.binarySearch(
                all, moment, Comparator.comparingLong(Moment::frame).thenComparingInt(Moment::events));
        if (index < 0) {
            all.add(-index - 1, moment);
        }
    }

    /** Returns the first frame that the next snapshot after that frame leads to, or the last frame if there is none. */
    long nextWithSnapshot(long frame) {
        return Math.min(last(), momentAfter(frame).map(Moment::firstFrame).orElse(last()));
    }

    /**
     * Drops the snapshots, failures, reloads and versions of files that were recorded after that frame and its first
     * {@code happened} events. The recorded input and commands stay. Call it when the game is about to differ from the
     * recording from that point on.
     */
    void diverge(long frame, int happened) {
        moments().removeIf(moment -> moment.frame() > frame || moment.frame() == frame && moment.events() > happened);
        failures.tailSet(frame, false).clear();
        unrepeatable.tailSet(frame, false).clear();
        outside.tailMap(frame, false).clear();
        lastRun = Math.min(lastRun, frame);
        for (long later : List.copyOf(events.tailMap(frame, true).keySet())) {
            List<Event> list = new ArrayList<>(eventsAfter(later));
            list.subList(later == frame ? happened : 0, list.size())
                    .removeIf(event -> !(event instanceof Event.CommandRun));
            setEventsAfter(later, list);
        }
    }

    /**
     * Removes the {@code unwanted} commands that were recorded after that frame and its first {@code happened} events,
     * and returns whether there were any. If so, it also calls {@link #diverge}, as the later snapshots are no longer
     * valid.
     */
    boolean dropCommands(long frame, int happened, Predicate<Event.CommandRun> unwanted) {
        boolean dropped = false;
        for (long later : List.copyOf(events.tailMap(frame, true).keySet())) {
            List<Event> list = new ArrayList<>(eventsAfter(later));
            if (list.subList(later == frame ? happened : 0, list.size())
                    .removeIf(event -> event instanceof Event.CommandRun command && unwanted.test(command))) {
                setEventsAfter(later, list);
                dropped = true;
            }
        }
        if (dropped) {
            diverge(frame, happened);
        }
        return dropped;
    }

    /** Discards the whole recording after that frame and its first {@code happened} events. */
    void truncate(long frame, int happened) {
        diverge(frame, happened);
        input.truncate(frame);
        events.tailMap(frame, false).clear();
        setEventsAfter(frame, eventsAfter(frame).subList(0, happened));
    }

    /** Drops the moments that no frame from {@code oldest} on needs. Input and commands stay, for a replay file. */
    void forgetBefore(long oldest) {
        List<Moment> all = moments();
        while (all.size() > 1 && all.get(1).frame() < oldest) {
            dropOldest();
        }
    }

    /**
     * Thins out the snapshots, and then drops the oldest ones, until the history fits its limits on memory and on old
     * code. Returns whether it now reaches less far back.
     */
    boolean fit(long mostBytes, int files) {
        List<Moment> all = moments();
        for (int i = all.size() - 2; i > 0 && bytes() > mostBytes; i -= 2) {
            if (!unrepeatable.contains(all.get(i).frame())) {
                all.remove(i);
            }
        }
        boolean shortened = false;
        while (all.size() > 1
                && (bytes() > mostBytes
                        || loaders().stream()
                                        .mapToInt(loader -> loader.files().size())
                                        .sum()
                                > 2 * files + MOST_OLD_FILES)) {
            dropOldest();
            shortened = true;
        }
        return shortened;
    }

    Set<ScriptLoader> loaders() {
        Set<ScriptLoader> loaders = new HashSet<>();
        moments().stream()
                .map(moment -> moment.code().files())
                .distinct()
                .forEach(files -> loaders.addAll(files.values()));
        return loaders;
    }

    private Moment latest(Predicate<Moment> leadsThere, long frame) {
        List<Moment> all = moments();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (leadsThere.test(all.get(i))) {
                return all.get(i);
            }
        }
        throw new MoltException("The history no longer reaches back to frame " + frame + ".");
    }

    private void dropOldest() {
        List<Moment> all = moments();
        all.remove(0);
        long first = all.get(0).frame();
        failures.headSet(first).clear();
        unrepeatable.headSet(first).clear();
        outside.headMap(first).clear();
        // No jump can reach the frames before the oldest snapshot, so keep only their commands, for a replay file. The
        // other events may keep old versions of files in memory.
        for (long frame : List.copyOf(events.headMap(first).keySet())) {
            setEventsAfter(
                    frame,
                    eventsAfter(frame).stream()
                            .filter(Event.CommandRun.class::isInstance)
                            .toList());
        }
    }
}
