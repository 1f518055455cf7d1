package dev.molt.internal.reload.watch;

import dev.molt.internal.core.report.Log;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a listener which files changed, on a thread of its own, once for each burst of saves. It uses file events for
 * speed, and an occasional scan in case they fail. If a scan finds a change that no event announced, it switches to
 * frequent scans.
 */
public final class Watcher implements AutoCloseable {
    /**
     * How long no file event must arrive before a save counts as complete. One save gives a few events within a
     * millisecond or two.
     */
    private static final long QUIET_MILLIS = 5;

    /**
     * The quiet period once a second file has changed, as more are then likely: "save all", a refactoring, a checkout.
     */
    private static final long BURST_QUIET_MILLIS = 50;

    /**
     * How long to wait before reporting a file that has become empty or has vanished. Editors save by truncating or
     * renaming, so a file is often in that state for a moment.
     */
    private static final long GRACE_MILLIS = 300;

    private static final long LONGEST_BURST_MILLIS = 2000;
    private static final long CHECK_MILLIS = 1500;
    private static final long POLL_MILLIS = 150;

    private static final List<String> READ_KINDS = List.of(".java", ".json", ".jar", ".xml");

    private final Path project;
    private final List<Path> roots;
    private final FolderEvents events;
    private final Log log;
    private final Thread thread = new Thread(this::run, "molt-watcher");
    private Consumer<Set<Path>> previewer = changed -> {};
    private Consumer<Set<Path>> listener = changed -> {};

    /** The changes to report. They are kept in a field, so that an {@code OutOfMemoryError} does not lose them. */
    private Set<Path> undelivered = new HashSet<>();

    private TreeScan known;
    private long scanMillis;
    private boolean polling;

    /**
     * Creates the watcher, and scans the roots. Only changes after this call are reported, so read the files
     * afterwards.
     */
    public Watcher(Path project, List<Path> roots, Log log) {
        this(project, roots, log, openService(project));
    }

    Watcher(Path project, List<Path> roots, Log log, @Nullable WatchService service) {
        this.project = project;
        this.roots = roots;
        this.log = log;
        events = new FolderEvents(service, project);
        polling = service == null;
        known = scan();
    }

    /**
     * Starts watching. {@code onFirstSight} gets a single saved file at once, before the quiet period, and may begin
     * work that can be thrown away.
     */
    public void start(Consumer<Set<Path>> onFirstSight, Consumer<Set<Path>> onChange) {
        previewer = onFirstSight;
        listener = onChange;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        thread.interrupt();
        events.close();
    }

    private void run() {
        try {
            while (true) {
                try {
                    watch();
                } catch (OutOfMemoryError full) {
                    // Keep the watcher alive, and leave freeing memory to the game thread. The next scan finds any
                    // saves whose events were lost.
                    Thread.sleep(POLL_MILLIS);
                }
            }
        } catch (InterruptedException | ClosedWatchServiceException closed) {
            // This is how close() ends the thread.
        }
    }

    private void watch() throws InterruptedException {
        long lastScan = now();
        while (true) {
            // Space the scans so that they take about 1% of a core, or 10% if there are no file events to rely on.
            long pause = polling ? Math.max(POLL_MILLIS, 10 * scanMillis) : Math.max(CHECK_MILLIS, 100 * scanMillis);
            boolean scanned = note(events.await(Math.max(1, lastScan + pause - now())), undelivered);
            if (undelivered.isEmpty() && now() >= lastScan + pause) {
                checkOnEvents(undelivered);
                scanned = true;
            }
            lastScan = scanned ? now() : lastScan;
            if (!undelivered.isEmpty()) {
                awaitQuiet(undelivered);
                deliver(listener, undelivered);
                undelivered = new HashSet<>();
            }
        }
    }

    private void deliver(Consumer<Set<Path>> whom, Set<Path> changed) {
        try {
            whom.accept(changed);
        } catch (RuntimeException | LinkageError | StackOverflowError | OutOfMemoryError e) {
            if (!thread.isInterrupted()) {
                log.error("A change could not be applied: " + e + ". Type 'reload' to try again.");
            }
        }
    }

    private void checkOnEvents(Set<Path> changed) throws InterruptedException {
        rescan(changed);
        if (!changed.isEmpty() && !polling) {
            List<Path> late = events.await(BURST_QUIET_MILLIS);
            note(late, changed);
            if (late.isEmpty()) {
                polling = true;
                log.info("File events do not arrive here, so Molt now scans for changes.");
            }
        }
    }

    private void awaitQuiet(Set<Path> changed) throws InterruptedException {
        long began = now();
        long lastChange = began;
        boolean previewed = false;
        while (now() - began < LONGEST_BURST_MILLIS) {
            List<Optional<TreeScan.Stamp>> stamps = stampsOf(changed);
            long quiet = quietAfter(stamps);
            if (quiet == QUIET_MILLIS && !previewed) {
                previewed = true;
                deliver(previewer, changed);
            }
            note(events.await(Math.max(0, lastChange + quiet - now())), changed);
            if (polling) {
                rescan(changed);
            }
            if (!stampsOf(changed).equals(stamps)) {
                lastChange = now();
            } else if (now() >= lastChange + quiet) {
                return;
            }
        }
    }

    /**
     * Returns the {@link TreeScan.Stamp} of each of the files that is an asset or of a type that Molt reads, or an
     * empty item if it was deleted. That leaves out an editor's temporary files, which would make one save look like
     * several.
     */
    private List<Optional<TreeScan.Stamp>> stampsOf(Set<Path> files) {
        return files.stream()
                .filter(file -> file.startsWith(project.resolve("assets"))
                        || READ_KINDS.stream().anyMatch(file.toString()::endsWith))
                .map(file -> Optional.ofNullable(known.files().get(file)))
                .toList();
    }

    private long quietAfter(List<Optional<TreeScan.Stamp>> stamps) {
        if (stamps.stream().anyMatch(stamp -> stamp.isEmpty() || stamp.get().size() == 0)) {
            return GRACE_MILLIS;
        }
        return stamps.size() == 1 && !polling ? QUIET_MILLIS : BURST_QUIET_MILLIS;
    }

    /**
     * Adds the files that the events name to {@code changed}. Returns whether the whole tree had to be scanned, as
     * after lost events or a change to a folder.
     */
    private boolean note(List<Path> named, Set<Path> changed) {
        boolean needsScan = events.takeIncomplete();
        for (Path path : named) {
            if (!isWatched(path)) {
                continue;
            }
            TreeScan.Stamp stamp = TreeScan.Stamp.of(path);
            if (stamp != null) {
                boolean isNew = known.files().put(path, stamp) == null;
                needsScan = needsScan || isNew && isKnownInAnotherCase(stamp.spelling());
                changed.add(path);
            } else if (known.files().remove(path) != null) {
                changed.add(path);
            }
            needsScan |= known.folders().contains(path) || stamp == null && Files.isDirectory(path);
        }
        if (needsScan) {
            rescan(changed);
        }
        return needsScan;
    }

    /**
     * Whether the path is under a watched root, and not in an ignored folder. Events must be filtered this way because
     * on Windows one watch covers the whole project.
     */
    private boolean isWatched(Path path) {
        for (Path each = path; each != null && !TreeScan.isIgnored(each); each = each.getParent()) {
            if (roots.contains(each)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether a known file has the same path in another letter case, as after renaming door.java to Door.java. If the
     * disk ignores case, only a scan can show that the old name is gone.
     */
    private boolean isKnownInAnotherCase(String spelling) {
        return known.files().values().stream()
                .anyMatch(other -> other.spelling().equalsIgnoreCase(spelling)
                        && !other.spelling().equals(spelling));
    }

    private void rescan(Set<Path> changed) {
        TreeScan before = known;
        known = scan();
        known.files().forEach((file, stamp) -> {
            if (!stamp.equals(before.files().remove(file))) {
                changed.add(file);
            }
        });
        changed.addAll(before.files().keySet());
    }

    /**
     * Scans the roots and watches their folders. It scans again if it found a new folder, as a file may have appeared
     * there before the watch began.
     */
    private TreeScan scan() {
        while (true) {
            long began = now();
            TreeScan scan = TreeScan.of(roots);
            scanMillis = scanMillis == 0 ? 1 : (3 * scanMillis + now() - began + 3) / 4;
            if (!events.listenTo(scan.folders())) {
                return scan;
            }
        }
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    private static @Nullable WatchService openService(Path project) {
        try {
            WatchService service = project.getFileSystem().newWatchService();
            // Reject a watch service that only polls, as the JDK's does on macOS. This class's own scans are faster.
            if (!service.getClass().getSimpleName().startsWith("Polling")) {
                return service;
            }
            service.close();
            return null;
        } catch (IOException | UnsupportedOperationException none) {
            return null;
        }
    }
}
