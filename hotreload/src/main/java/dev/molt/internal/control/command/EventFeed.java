package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.reload.watch.TreeScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells a window what the engine's state is after it may have changed: after a command from any source, a frame or a
 * log entry. Each event is an immutable snapshot that holds no script object. A burst of changes gives one round of
 * events.
 */
public final class EventFeed {
    /**
     * What the inspector shows: an actor and, for each of its long lists, the index at which the visible page begins.
     */
    public record InspectorTarget(String actor, Map<String, Integer> pages) {}

    /**
     * The result of inspecting an actor. {@code panel} has its {@link Inspection}, or an error. {@code pages} has the
     * visible page of each long list, keyed by the list's field.
     */
    public record Inspected(Reply panel, Map<String, JsonNode> pages) {}

    /**
     * Says whose private fields the editor shows: the actor's id, and the {@link FieldRow#path} of each row that the
     * user has expanded to see the fields or items inside it.
     */
    public record FieldsTarget(int actor, Set<String> unfolded) {}

    /** The rows of an actor's private fields, by the script's name. */
    public record FieldsRead(int actor, Map<String, List<FieldRow>> scripts) {}

    private static final long SHORTEST_GAP_NANOS = 150_000_000;
    private static final long LONGEST_GAP_NANOS = 2_000_000_000;

    /**
     * The longest time between two updates of the listeners. Some changes trigger no update, such as a write by a
     * script's own thread, and so may take this long to show.
     */
    private static final long REFRESH_NANOS = 1_000_000_000;

    private final CommandRunner commands;
    private final Handlers engine;
    private final Executor listenerThread;
    private final List<Runnable> publishers = new CopyOnWriteArrayList<>();
    private final AtomicBoolean changed = new AtomicBoolean();
    private final Thread thread = new Thread(this::publishChanges, "molt-window-events");

    /** Starts the thread that publishes the engine's state. Listeners are called through {@code listenerThread}. */
    public EventFeed(CommandRunner commands, Executor listenerThread) {
        this.commands = commands;
        this.listenerThread = listenerThread;
        engine = commands.handlers();
        Runnable noteChange = () -> changed.set(true);
        commands.afterEach(noteChange);
        engine.history.onFrame(noteChange);
        engine.project.session().world().log().listen(entry -> noteChange.run());
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Subscribes to the engine's status. It is delivered even while a script is stuck, and then says where that script
     * is.
     */
    public void onStatus(Consumer<EngineStatus> listener) {
        subscribe(() -> Optional.of(engine.reports.status()), listener);
    }

    /**
     * Subscribes to the list of actors, in which parents come before their children. Listing a large world is slow, so
     * it is skipped while {@code wanted} is false. {@code wanted} must be thread-safe.
     */
    public void onActors(BooleanSupplier wanted, Consumer<List<ActorRow>> listener) {
        subscribe(
                () -> wanted.getAsBoolean()
                        ? Optional.of(engine.game.call(engine.reports::actorRows))
                        : Optional.empty(),
                listener);
    }

    public void onScenes(Consumer<List<String>> listener) {
        subscribe(
                () -> Optional.of(
                        engine.project.session().world().context().project().sceneNames()),
                listener);
    }

    /**
     * Subscribes to the inspection of the actor that {@code target} supplies. {@code target} must be thread-safe. Call
     * {@link #publishNow} when its value changes.
     */
    public void onInspection(Supplier<Optional<InspectorTarget>> target, Consumer<Inspected> listener) {
        subscribe(() -> target.get().map(this::inspect), listener);
    }

    /** Subscribes to the files in assets/. The listener gets the same object for as long as none has changed. */
    public void onAssets(Consumer<NavigableMap<String, TreeScan.Stamp>> listener) {
        subscribe(() -> Optional.of(engine.project.assetFiles()), listener);
    }

    /** As {@link #onInspection}, for the fields that are not properties. Reading them runs none of the game's code. */
    public void onPrivateFields(Supplier<Optional<FieldsTarget>> target, Consumer<FieldsRead> listener) {
        subscribe(() -> target.get().map(wanted -> engine.game.call(() -> readFields(wanted))), listener);
    }

    /**
     * Sends the listeners new snapshots at once, without the usual minimum delay between two updates. Call it after a
     * change that the user is waiting to see.
     */
    public void publishNow() {
        changed.set(true);
        LockSupport.unpark(thread);
    }

    /**
     * Adds a listener, which gets a fresh result of {@code snapshot} whenever the feed publishes the engine's state. If
     * the result is empty or the call fails, the listener is skipped that time, and the window keeps what it shows.
     */
    private <T> void subscribe(Supplier<Optional<T>> snapshot, Consumer<T> listener) {
        publishers.add(() -> CommandRunner.tryReading(snapshot)
                .flatMap(wanted -> wanted)
                .ifPresent(event -> listenerThread.execute(() -> listener.accept(event))));
        publishNow();
    }

    private Inspected inspect(InspectorTarget target) {
        Reply panel = inspect(target.actor());
        Map<String, JsonNode> pages = new HashMap<>();
        target.pages()
                .forEach((field, first) ->
                        pages.put(field, inspect(field + "[" + first + "..]").result()));
        return new Inspected(panel, pages);
    }

    private FieldsRead readFields(FieldsTarget target) {
        LiveActor actor = engine.project.session().world().actors().withId(target.actor());
        return new FieldsRead(target.actor(), actor == null ? Map.of() : PrivateFields.of(actor, target.unfolded()));
    }

    private Reply inspect(String actorOrField) {
        return commands.runUnannounced(() -> new Command.Inspect(actorOrField));
    }

    private void publishChanges() {
        long last = System.nanoTime();
        long gap = SHORTEST_GAP_NANOS;
        while (true) {
            LockSupport.parkNanos(gap);
            long began = System.nanoTime();
            if (changed.getAndSet(false) || engine.history.rerunTarget().isPresent() || began - last > REFRESH_NANOS) {
                publishers.forEach(Runnable::run);
                last = System.nanoTime();
                // Reading the state for the listeners takes time on the game thread. So the longer it took, the longer
                // the pause before the next read, which leaves most of that thread's time to the frames.
                gap = Math.max(SHORTEST_GAP_NANOS, Math.min(LONGEST_GAP_NANOS, 4 * (last - began)));
            }
        }
    }
}
