package dev.molt.internal.editor.window;

import dev.molt.Asset;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.watch.TreeScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The editor's list of the files in assets/, and a cache of their previews. A preview is made only when it is asked
 * for, on a worker thread, so the cost follows what is on the screen and not the number of files. It is for Swing's
 * thread.
 */
final class AssetCatalog {
    private static final int MAX_PREVIEWS = 1000;

    private record Key(String name, Asset.Kind kind) {}

    /**
     * A finished preview, with two values from the time of its request that show later whether it is outdated.
     *
     * @param stamp the file's attributes, such as its size and modification time, or null if it was missing
     * @param listing the value of a counter that goes up whenever any asset changes
     */
    private record Made(AssetPreview preview, TreeScan.@Nullable Stamp stamp, int listing) {}

    private record Request(Key key, TreeScan.@Nullable Stamp stamp, int listing) {}

    private final PreviewReader reader;
    private final Executor worker;
    private final Executor windowThread;
    private final Map<Key, Made> previews = new LinkedHashMap<>(16, 1, true);
    private final Map<Key, Set<Runnable>> waiting = new HashMap<>();

    /** The newest request is served first, as the user may have scrolled past the older ones. */
    private final Deque<Request> requests = new ConcurrentLinkedDeque<>();

    private final List<Runnable> listeners = new ArrayList<>();
    private NavigableMap<String, TreeScan.Stamp> files = Collections.emptyNavigableMap();
    private int listing;

    AssetCatalog(Project project, Executor worker, Executor windowThread) {
        reader = new PreviewReader(project);
        this.worker = worker;
        this.windowThread = windowThread;
    }

    /** The listener is called when a file has been saved, added or removed. */
    void listen(Runnable listener) {
        listeners.add(listener);
    }

    @SuppressWarnings("ReferenceEquality") // The engine hands out the same map until a file changes.
    void setFiles(NavigableMap<String, TreeScan.Stamp> now) {
        if (now != files) {
            files = now;
            listing++;
            listeners.forEach(Runnable::run);
        }
    }

    /** Returns the sorted names of the files that can be assigned to an asset property of that kind. */
    List<String> fitting(Asset.Kind kind) {
        return files.keySet().stream()
                .filter(name -> AssetKinds.fits(name, kind))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /**
     * Lists the direct children of a folder, such as {@code "sprites/"}, or {@code ""} for the top. Subfolders come
     * first, and their names end in a slash.
     */
    List<String> childrenOf(String folder) {
        return files.tailMap(folder, true).keySet().stream()
                .takeWhile(name -> name.startsWith(folder))
                .map(name -> {
                    int slash = name.indexOf('/', folder.length());
                    return slash < 0 ? name : name.substring(0, slash + 1);
                })
                .distinct()
                .sorted(Comparator.comparing((String name) -> !name.endsWith("/"))
                        .thenComparing(String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /**
     * Returns the asset's cached preview, or {@link AssetPreview#NONE} if there is none yet. If the preview is missing
     * or outdated, a new one is made in the background, and {@code onReady} is called when it is done.
     */
    AssetPreview preview(String name, Asset.Kind kind, Runnable onReady) {
        Key key = new Key(name, kind);
        Made made = previews.get(key);
        if (made == null || isOutdated(name, made)) {
            if (!waiting.containsKey(key)) {
                requests.push(new Request(key, files.get(name), listing));
                worker.execute(this::serveNewest);
            }
            waiting.computeIfAbsent(key, unused -> new HashSet<>()).add(onReady);
        }
        return made == null ? AssetPreview.NONE : made.preview;
    }

    /**
     * Whether the cached preview must be made again. Most are outdated only when their own file changes. That of a
     * sprite sheet, a tile map or a missing file is outdated when any asset changes: sheets and maps use other files,
     * and the message for a missing file suggests the names of existing ones.
     */
    private boolean isOutdated(String name, Made made) {
        Asset.Kind kind = AssetKinds.of(name);
        return made.stamp == null || kind == Asset.Kind.SHEET || kind == Asset.Kind.MAP
                ? made.listing != listing
                : !made.stamp.equals(files.get(name));
    }

    private void serveNewest() {
        Request request = requests.pop();
        AssetPreview preview = reader.read(request.key.name, request.key.kind);
        windowThread.execute(() -> {
            previews.put(request.key, new Made(preview, request.stamp, request.listing));
            if (previews.size() > MAX_PREVIEWS) {
                previews.remove(previews.keySet().iterator().next());
            }
            Objects.requireNonNull(waiting.remove(request.key)).forEach(Runnable::run);
        });
    }
}
