package dev.molt.internal.core.actor;

import dev.molt.Component;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.HookLoop;
import dev.molt.internal.core.script.Overrun;
import dev.molt.internal.core.script.PlainLoop;
import dev.molt.internal.core.script.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instances of one script, in creation order. A removal leaves a gap, and gaps are closed between frames once
 * they are the majority, so adding and removing take amortised constant time and never disturb a running loop.
 */
@Rewound
public final class Pool implements CallLoop {
    /**
     * When a script has just got its own copy of the update loop's class, each call of that loop updates only this many
     * components. The loop is then called more often, so the JIT compiles it sooner.
     */
    private static final int SHORT_BATCH = 256;

    private static final int LONG_BATCH = 4096;

    /**
     * How many calls of a script's new update loop are limited to {@link #SHORT_BATCH} components. It is about twice
     * the number of calls after which the JIT compiles a method.
     */
    private static final int SHORT_BATCHES = 2000;

    /**
     * From this many instances on, the script gets its own copy of the update loop's class, which the JIT can optimise
     * for that script alone. For fewer, making and compiling the copy would cost more time than it saves.
     */
    private static final int WORTH_OWN_LOOP = 32;

    private static final HookLoop SHARED_LOOP = new PlainLoop();

    private Script script;

    @NotCompared
    private HookLoop loop = SHARED_LOOP;

    @NotCompared
    private int shortBatchesLeft;

    private @Nullable Slot[] slots = new Slot[4];

    /**
     * Each slot's component, at the same index as in {@code slots}. A slot deliberately has no reference to its
     * component. The garbage collector copies objects in the order in which it reaches them, so reaching the components
     * through this array puts them next to each other in memory.
     */
    private @Nullable Component[] components = new Component[4];

    /**
     * The array that the update loop walks. At each slot's index it has the component, or null if that must not be
     * updated. Its runtime type is {@link HookLoop#arrayType}, such as {@code Door[]} for a loop that serves only
     * {@code Door}. The array is never replaced while the loop runs.
     */
    @NotCompared
    private @Nullable Component[] running = new Component[4];

    private int size;
    private int live;

    @NotCompared
    private int firstLive;

    @NotCompared
    private long nanos;

    @NotCompared
    ComponentData.@Nullable Defaults defaults;

    Pool(Script script) {
        this.script = script;
    }

    public Script script() {
        return script;
    }

    /** Returns the property values of a newly constructed instance, or null if nothing has needed them yet. */
    public ComponentData.@Nullable Defaults defaults() {
        return defaults;
    }

    public void setDefaults(ComponentData.Defaults known) {
        defaults = known;
    }

    public int count() {
        return live;
    }

    /** Returns the nanoseconds spent updating this pool's components since play began. */
    public long nanos() {
        return nanos;
    }

    /** Returns a copy of the pool's slots, in creation order. */
    public List<Slot> slots() {
        return slotsFrom(firstLive);
    }

    /** Returns a copy of the slots whose {@link Slot#index} is at least {@code index}. */
    public List<Slot> slotsFrom(int index) {
        List<Slot> found = new ArrayList<>(Math.min(live, size - index));
        for (int i = index; i < size; i++) {
            Slot slot = slots[i];
            if (slot != null) {
                found.add(slot);
            }
        }
        return found;
    }

    /**
     * Returns a copy of the array of slots. It is indexed by {@link Slot#index}, and has null where one was removed.
     */
    public @Nullable Slot[] copySlots() {
        return Arrays.copyOf(slots, size);
    }

    /**
     * Returns a copy of the array of components. It is indexed by {@link Slot#index}, and has null where one was
     * removed.
     */
    public @Nullable Component[] copyComponents() {
        return Arrays.copyOf(components, size);
    }

    /**
     * Replaces the pool's components by their new instances, for a swap. {@code holders} comes from an earlier
     * {@link #copySlots}, and {@code replacements} has the new components at the same indexes. Pass each new component
     * to {@link Slot#adopt} first.
     */
    public void replace(@Nullable Slot[] holders, @Nullable Component[] replacements) {
        for (int i = 0; i < holders.length; i++) {
            Slot holder = holders[i];
            if (holder == slots[i]) {
                components[i] = replacements[i];
                if (i < running.length && running[i] != null) {
                    running[i] = replacements[i];
                }
            } else if (holder != null) {
                holder.departed = replacements[i];
            }
        }
    }

    @Nullable
    Slot oldest() {
        while (firstLive < size && slots[firstLive] == null) {
            firstLive++;
        }
        return firstLive < size ? slots[firstLive] : null;
    }

    void add(Slot slot) {
        if (size == slots.length) {
            // Grow the slots array last, because the test above looks only at its length. If memory runs out between
            // the two copies, the next call then grows both arrays again.
            components = Arrays.copyOf(components, size + size / 2);
            slots = Arrays.copyOf(slots, components.length);
        }
        slot.pool = this;
        slot.index = size;
        slots[size++] = slot;
        live++;
    }

    void remove(Slot slot) {
        setRunning(slot, null);
        slot.departed = components[slot.index];
        components[slot.index] = null;
        slots[slot.index] = null;
        live--;
    }

    @Nullable
    Component componentAt(int index) {
        return components[index];
    }

    void setComponent(int index, Component component) {
        components[index] = component;
    }

    void setRunning(Slot slot, @Nullable Component component) {
        if (slot.index >= running.length) {
            // Grow the update loop's array as soon as a component has started, even if it is disabled. Otherwise
            // enabling it during an update could replace the array while the loop still walks the old one.
            if (!slot.started) {
                return;
            }
            running = Arrays.copyOf(running, slots.length);
        }
        running[slot.index] = component;
    }

    boolean mostlyGaps() {
        return size > 2 * live + 8;
    }

    /**
     * Compacts the arrays after removals, and sorts the slots into creation order. It must not be called while a hook
     * loop is running.
     */
    void tidy() {
        List<Slot> kept = slots();
        kept.sort(Slot.OLDEST_FIRST);
        @Nullable Component[] held = components;
        @Nullable Component[] before = running;
        // Allocate all three new arrays before changing any field, so that running out of memory leaves the pool
        // intact.
        @Nullable Slot[] newSlots = new Slot[Math.max(4, live + live / 2)];
        @Nullable Component[] newComponents = new Component[newSlots.length];
        running = Arrays.copyOf(new Component[0], newSlots.length, loop.arrayType());
        slots = newSlots;
        components = newComponents;
        size = 0;
        live = 0;
        firstLive = 0;
        for (int i = 0; i < kept.size(); i++) {
            Slot slot = kept.get(i);
            components[size] = held[slot.index];
            running[size] = slot.index < before.length ? before[slot.index] : null;
            add(slot);
        }
    }

    void setScript(Script newer) {
        script = newer;
        use(SHARED_LOOP);
        defaults = null;
    }

    private void use(HookLoop next) {
        if (running.getClass() != next.arrayType()) {
            running = Arrays.copyOf(running, running.length, next.arrayType());
        }
        loop = next;
        shortBatchesLeft = SHORT_BATCHES;
    }

    void run(Hook hook, float dt, boolean paused, Faults faults) {
        long began = System.nanoTime();
        if (loop == SHARED_LOOP && live >= WORTH_OWN_LOOP) {
            use(script.newLoop());
        }
        CallCursor cursor = faults.cursor();
        int end = Math.min(size, running.length);
        int from = firstLive;
        while (from < end) {
            int to = paused ? from + 1 : Math.min(end, from + nextBatch());
            cursor.index = from;
            cursor.enter();
            try {
                if (!paused || runsWhilePaused(running[from])) {
                    loop(hook, from, to, dt, cursor);
                }
                from = to;
            } catch (Throwable thrown) {
                from = cursor.index + 1;
                faults.failed(slotAt(cursor.index), hook.method(), thrown);
            } finally {
                cursor.leave();
            }
            Overrun unnoticed = cursor.takeOverrun();
            if (unnoticed != null) {
                faults.failed(slotAt(unnoticed.index()), hook.method(), unnoticed);
            }
        }
        nanos += System.nanoTime() - began;
    }

    private int nextBatch() {
        if (shortBatchesLeft == 0) {
            return LONG_BATCH;
        }
        shortBatchesLeft--;
        return SHORT_BATCH;
    }

    private void loop(Hook hook, int from, int to, float dt, CallCursor cursor) {
        if (hook == Hook.UPDATE) {
            loop.update(running, from, to, dt, cursor);
        } else {
            loop.lateUpdate(running, from, to, dt, cursor);
        }
    }

    private static boolean runsWhilePaused(@Nullable Component component) {
        return component != null && component.runsWhilePaused();
    }

    /** Returns one more than the highest slot index in use, counting the gaps that removals have left. */
    public int end() {
        return size;
    }

    /** Returns the slot at that index, or null if its component has been removed. */
    @Override
    public @Nullable Slot slotAt(int index) {
        return index < size ? slots[index] : null;
    }
}
