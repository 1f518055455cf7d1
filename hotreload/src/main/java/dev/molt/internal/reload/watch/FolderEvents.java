package dev.molt.internal.reload.watch;

import com.sun.nio.file.ExtendedWatchEventModifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Receives the operating system's file events for a project's folder and chosen subfolders. Without a watch service,
 * waiting for events only sleeps.
 */
final class FolderEvents implements AutoCloseable {
    private final @Nullable WatchService service;
    private final Path project;

    /**
     * Whether one recursive watch covers the whole project, as on Windows. A watch on each folder would not do there,
     * because Windows does not let users rename the parent of a watched folder.
     */
    private final boolean wholeTree;

    private final Map<Path, WatchKey> keys = new HashMap<>();
    private boolean incomplete;

    FolderEvents(@Nullable WatchService service, Path project) {
        this.service = service;
        this.project = project;
        wholeTree = project.getFileSystem().getSeparator().equals("\\");
    }

    /**
     * Watches the project's folder and exactly these subfolders. Returns whether any of them was not watched before.
     */
    boolean listenTo(Set<Path> inside) {
        Set<Path> folders = new HashSet<>(wholeTree ? Set.of() : inside);
        folders.add(project);
        // A moved folder is still registered under its old path, so cancel outdated watch keys before registering new
        // ones.
        keys.forEach((folder, key) -> {
            if (!folders.contains(folder)) {
                key.cancel();
            }
        });
        keys.values().removeIf(key -> !key.isValid());
        boolean added = false;
        for (Path folder : folders) {
            if (service != null && !keys.containsKey(folder)) {
                try {
                    keys.put(folder, register(folder, service));
                    added = true;
                } catch (IOException outOfWatches) {
                    // The operating system allows no more watches. Watcher's periodic scans still cover this folder,
                    // and run more often once they have found a change that no event announced.
                }
            }
        }
        return added;
    }

    private WatchKey register(Path folder, WatchService with) throws IOException {
        WatchEvent.Kind<?>[] kinds = {
            StandardWatchEventKinds.ENTRY_CREATE,
            StandardWatchEventKinds.ENTRY_MODIFY,
            StandardWatchEventKinds.ENTRY_DELETE
        };
        return wholeTree
                ? folder.register(with, kinds, ExtendedWatchEventModifier.FILE_TREE)
                : folder.register(with, kinds);
    }

    /**
     * Whether the event only says that a folder was modified. Windows sends one for each save in the folder, and each
     * would start a needless scan.
     */
    private boolean isEcho(WatchEvent<?> event, Path path) {
        return wholeTree && event.kind().equals(StandardWatchEventKinds.ENTRY_MODIFY) && Files.isDirectory(path);
    }

    /** Waits up to that long for events, and returns the paths that they name. */
    List<Path> await(long millis) throws InterruptedException {
        if (service == null) {
            Thread.sleep(millis);
            return List.of();
        }
        List<Path> named = new ArrayList<>();
        for (WatchKey key = service.poll(millis, TimeUnit.MILLISECONDS); key != null; key = service.poll()) {
            Path folder = (Path) key.watchable();
            for (WatchEvent<?> event : key.pollEvents()) {
                if (event.context() instanceof Path name) {
                    if (!isEcho(event, folder.resolve(name))) {
                        named.add(folder.resolve(name));
                    }
                } else {
                    incomplete = true;
                    named.add(folder);
                }
            }
            incomplete |= !key.reset();
        }
        return named;
    }

    /** Whether events were lost since this was last asked. */
    boolean takeIncomplete() {
        boolean was = incomplete;
        incomplete = false;
        return was;
    }

    @Override
    public void close() {
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
