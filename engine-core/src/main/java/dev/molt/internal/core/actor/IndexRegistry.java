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
    /** The log is a ring of this size. An index that falls further behind is refreshed as a whole. */
    private static final int CAPACITY = 4096;

    /**
     * How many log entries that an index has already seen are reported to it again at its next use. A script may have
     * kept such an actor's position vector in a local variable, and changed it since.
     */
    private static final int REPEATED = 4;

    private record Added(Component component) {}

    private record Removed(Component component) {}

    private static final class Entry {
        final ActorIndex index;

        /** The pass in which the index was last used. */
        long pass = -1;

        /** How many of that pass's log entries the index has already seen. */
        long read;

        /** What {@link ActorIndex#watchedVectors} gave at the last use. */
        Map<Vector2fc, List<Actor>> watched = Map.of();

        Entry(ActorIndex index) {
            this.index = index;
        }
    }

    private final Map<Class<?>, Entry> byType = new HashMap<>();

    /** Each item is a {@link LiveActor}, an {@link Added} or a {@link Removed}. */
    private @Nullable Object[] log = {};

    private long written;

    /** The indexes that watch vectors in this pass. The list is immutable, as other threads read it too. */
    private List<Entry> watching = List.of();

    /**
     * The game thread while changes are being logged. It is null before a pass first uses an index, and while an index
     * refreshes itself.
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

    /** The position that {@link #loop} had reached when an index was last used. */
    private int lastCall;

    /** The component whose hook is running, if it was called directly and not from {@link #loop}. */
    private @Nullable Slot called;

    /** Ends the pass that is under way, if any, and begins the next. */
    public void beginPass(@Nullable CallLoop calls) {
        endPass();
        inPass = true;
        loop = calls;
    }

    public void endPass() {
        // The log would keep the classes of removed components loaded.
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
     * Notes that a hook of this slot is about to run. Returns the slot whose hook was running before, or null. Pass
     * that result to this method when the hook has returned.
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

    /** Logs the actors that the vector belongs to, if an index watches it. Any thread may call this. */
    void noteWriteTo(Vector2fc vector) {
        // In actor.position().add(...), the call of position has just logged the actor, and the look-up would be slow.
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
        // Turn logging off, or the actors that the index merely reads would be logged as changed. Setting the entry's
        // pass to -1 forces a full refresh at the next use if this refresh throws.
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
     * Logs the actors whose components have run since an index was last used. They are worked out from the loop's
     * position, so that the update loops need not log each call.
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
     * Adds the item to the log, unless it is already the latest entry, which the next use reports again anyway. On a
     * thread other than the game's, it only sets {@link #reachedElsewhere}.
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
