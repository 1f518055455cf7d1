package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.World;
import dev.molt.hook.ActorIndex;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Holds a world's {@link ActorIndex}es, and logs the actors that may have changed between two uses.
 *
 * <p>A pass is one round of calls into scripts, such as one pool's updates. An index is refreshed completely at its
 * first use in each pass, and changes are logged only from then until the pass ends. So jumps, reloads and commands
 * need not report their changes, and what an index answers never depends on earlier frames.
 */
@NotRewound
public final class IndexRegistry {
    /**
     * The size of the ring buffer that logs changed actors and components. An index that has missed more entries than
     * the buffer holds is refreshed completely.
     */
    private static final int CAPACITY = 4096;

    /**
     * When an index is used, the actors in this many of the last log entries that it has already seen are refreshed
     * again. A script may have called {@code actor.position()}, which logs the actor, then used the index, and only
     * then changed the vector.
     */
    private static final int REPEATED = 4;

    private record Added(Component component) {}

    private record Removed(Component component) {}

    private static final class Entry {
        final ActorIndex index;

        /** The number of the pass (a round of script calls, such as one pool's updates) that last used the index. */
        long pass = -1;

        /** How many entries of the change log the index had seen at its last use. */
        long read;

        /** What {@link ActorIndex#watchedVectors} returned when the index was last used. */
        Map<Vector2fc, List<Actor>> watched = Map.of();

        Entry(ActorIndex index) {
            this.index = index;
        }
    }

    private final Map<Class<?>, Entry> byType = new HashMap<>();

    /**
     * The change log, a ring buffer from which the indexes are brought up to date. Each item is a {@link LiveActor}
     * that may have changed, or an {@link Added} or {@link Removed} component.
     */
    private @Nullable Object[] log = {};

    private long written;

    /**
     * The indexes that have returned any {@link ActorIndex#watchedVectors} during the current round of script calls.
     * The list is immutable, as other threads read it too.
     */
    private List<Entry> watching = List.of();

    /**
     * The game thread while changes to actors are being logged, and otherwise null. Logging begins when an index is
     * first used in a round of script calls, such as one pool's updates, and ends with that round. It is off while an
     * index refreshes itself.
     */
    private @Nullable Thread loggingThread;

    /**
     * Whether another thread, such as one of a parallel stream, may have changed an actor since an index was last used.
     * Its changes are not logged, so every index must then be refreshed completely.
     */
    private volatile boolean reachedElsewhere;

    private long pass;
    private boolean inPass;
    private @Nullable CallLoop loop;

    /**
     * The position that {@link #loop}, the running loop over components, had reached when an {@link ActorIndex} was
     * last used. The components from there on have run since, so their actors may have changed.
     */
    private int lastCall;

    /**
     * The component whose hook is running, if the engine called it singly, and not from a loop over many components
     * ({@link #loop}).
     */
    private @Nullable Slot called;

    /**
     * Begins a pass, which is one round of calls into scripts, such as one pool's updates. It ends any pass that is
     * under way. {@code calls} is the loop that will make the calls, or null if they are made singly.
     */
    public void beginPass(@Nullable CallLoop calls) {
        endPass();
        inPass = true;
        loop = calls;
    }

    public void endPass() {
        // Clear the logged actors and components, which would otherwise keep replaced script classes loaded.
        Arrays.fill(log, 0, (int) Math.min(written, log.length), null);
        written = 0;
        if (!watching.isEmpty()) {
            watching = List.of();
            VectorWrites.remove(this);
        }
        loggingThread = null;
        inPass = false;
        loop = null;
        pass++;
    }

    /** Drops the indexes, which may hold objects of classes that a reload replaces. */
    void clear() {
        byType.clear();
    }

    /**
     * Records that the engine is about to call a hook of this slot's component. A hook may change its own actor, so the
     * indexes must later refresh that actor. Returns the slot whose hook was running before, or null. When the hook has
     * returned, call this method again with that result.
     */
    @Nullable
    Slot switchCall(@Nullable Slot slot) {
        Slot before = called;
        called = slot;
        noteActorOf(before);
        return before;
    }

    /**
     * Logs that the component's actor may change. Rewritten scripts call this before they write a field that an index
     * reads. A null component is ignored, so that the script's own field access throws the
     * {@code NullPointerException}.
     */
    public static void noteChangeOf(@Nullable Component component) {
        Slot slot = component == null ? null : Slot.of(component);
        if (slot != null) {
            slot.actor().world().pools().indexes().note(slot.actor());
        }
    }

    void note(LiveActor actor) {
        if (loggingThread != null) {
            append(actor);
        }
    }

    /**
     * Called when a script is about to write to the vector. If it is among an index's
     * {@link ActorIndex#watchedVectors}, the actors listed for it are logged as changed. Any thread may call this.
     */
    void noteWriteTo(Vector2fc vector) {
        // Skip the slow map look-up if the vector is the position of the actor that was last logged as changed. That is
        // the usual case, as in actor.position().add(...), where position() has just logged the actor.
        @Nullable Object[] items = log;
        if (items.length > 0
                && items[(int) (written - 1) & CAPACITY - 1] instanceof LiveActor latest
                && latest.hasAsPosition(vector)) {
            return;
        }
        List<Entry> entries = watching;
        for (int i = 0; i < entries.size(); i++) {
            List<Actor> owners = entries.get(i).watched.get(vector);
            for (int j = 0; owners != null && j < owners.size(); j++) {
                if (owners.get(j) instanceof LiveActor owner) {
                    note(owner);
                }
            }
        }
    }

    void noteAdded(Component component) {
        if (loggingThread != null) {
            append(new Added(component));
        }
    }

    void noteRemoved(@Nullable Component component) {
        if (loggingThread != null && component != null) {
            append(new Removed(component));
        }
    }

    /** Implements {@link World#index}. */
    public <T extends ActorIndex> T current(ActorWorld world, Class<T> type, Function<World, T> create) {
        Entry entry = byType.get(type);
        if (entry == null) {
            entry = new Entry(requireNonNull(create.apply(world), "the new index"));
            byType.put(type, entry);
        }
        noteCallers(world.cursor().index);
        if (reachedElsewhere) {
            reachedElsewhere = false;
            pass++;
        }
        boolean canCatchUp = inPass && entry.pass == pass && written - entry.read <= CAPACITY - REPEATED;
        // Stop logging changes while the index refreshes, or the actors that it merely reads would count as changed.
        // Also mark the index as out of date (-1), so that its next use refreshes it completely if this refresh throws.
        loggingThread = null;
        entry.pass = -1;
        try {
            if (canCatchUp) {
                catchUp(entry);
            } else {
                entry.index.refreshAll();
            }
            if (inPass) {
                watchVectorsOf(entry);
            }
        } finally {
            loggingThread = inPass ? Thread.currentThread() : null;
        }
        entry.pass = pass;
        entry.read = written;
        return type.cast(entry.index);
    }

    private void watchVectorsOf(Entry entry) {
        entry.watched = entry.index.watchedVectors();
        if (!entry.watched.isEmpty() && !watching.contains(entry)) {
            if (watching.isEmpty()) {
                VectorWrites.add(this);
            }
            watching = Stream.concat(watching.stream(), Stream.of(entry)).toList();
        }
    }

    /**
     * Logs as changed the actors whose components have run since an {@link ActorIndex} was last used. They are worked
     * out from {@code call}, the running loop's present position, so that the update loops need not log each call.
     */
    private void noteCallers(int call) {
        if (loop != null && loggingThread != null) {
            for (int i = lastCall; i <= call; i++) {
                noteActorOf(loop.slotAt(i));
            }
        }
        lastCall = call;
        noteActorOf(called);
    }

    private void noteActorOf(@Nullable Slot slot) {
        if (slot != null) {
            note(slot.actor());
        }
    }

    private void catchUp(Entry entry) {
        for (long i = Math.max(0, entry.read - REPEATED); i < written; i++) {
            Object item = log[(int) i & CAPACITY - 1];
            if (item instanceof LiveActor actor) {
                entry.index.refresh(actor);
            } else if (i >= entry.read && item instanceof Added added) {
                entry.index.added(added.component());
            } else if (i >= entry.read && item instanceof Removed removed) {
                entry.index.removed(removed.component());
            }
        }
    }

    /**
     * Adds an actor, or an added or removed component, to the change log. It skips an actor that is already the latest
     * entry, since an index always refreshes the {@link #REPEATED} last actors again. On a thread other than the
     * game's, it only sets {@link #reachedElsewhere}, which forces a complete refresh.
     */
    @SuppressWarnings("ReferenceEquality")
    private void append(Object item) {
        if (Thread.currentThread() != loggingThread) {
            reachedElsewhere = true;
            return;
        }
        if (log.length == 0) {
            log = new Object[CAPACITY];
        }
        if (written == 0 || log[(int) (written - 1) & CAPACITY - 1] != item) {
            log[(int) written++ & CAPACITY - 1] = item;
        }
    }
}
