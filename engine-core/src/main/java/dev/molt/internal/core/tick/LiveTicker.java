package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.Coroutine;
import dev.molt.FloatConsumer;
import dev.molt.MoltException;
import dev.molt.TickHandle;
import dev.molt.Ticker;
import dev.molt.internal.core.actor.Bindings;
import dev.molt.internal.core.actor.CallLoop;
import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.SetUpWork;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.chance.RepeatableHandle;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.Overrun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Ticker}. It runs the bindings (timers, tweens, coroutines and per-frame callbacks) in the order of
 * their creation. Ended bindings stay in the list until enough have gathered to remove them in one pass.
 */
@Rewound
public final class LiveTicker implements Ticker, Bindings, CallLoop {
    /** The limit on bindings. It stops a script that creates them in an endless loop before it fills the heap. */
    private static final int LIMIT = 10_000_000;

    /** How many coroutines {@link #prefetch} loads into the processor's cache at a time. */
    private static final int BATCH = 32;

    private static final String DURING = "a ticker callback";

    /** The ticker whose bindings this thread is running. A coroutine method finds its frame through it. */
    private static final ThreadLocal<@Nullable LiveTicker> TICKING = new ThreadLocal<>();

    private static final class Binding extends RepeatableHandle implements TickHandle {
        final Slot owner;

        /**
         * The job is null once the binding has ended, so that a script which keeps the handle does not keep the
         * callback alive.
         */
        @Nullable
        Job job;

        /** Whether this binding was created during an {@code onCreated} or a {@code start}. */
        boolean isFromSetUp;

        /**
         * Set only if a component other than the binding's owner created it, in {@code onCreated} or {@code start}. It
         * is then that component's list of what its set-up made, by which the {@code rerun} command finds and removes
         * the binding.
         */
        @Nullable
        SetUpWork maker;

        Binding(Slot owner, Job job) {
            this.owner = owner;
            this.job = job;
        }

        @Override
        public void unbind() {
            if (job instanceof CoroutineJob coroutine && coroutine.isRunning()) {
                ((LiveTicker) owner.actor().world().ticker()).unboundWhileRunning = coroutine;
            }
            job = null;
        }

        @Override
        public boolean active() {
            return job != null && !owner.removed();
        }
    }

    private final Faults faults;

    @NotCompared
    private final ArrayList<Binding> bindings = new ArrayList<>();

    @NotCompared
    private int endedSeen;

    @NotCompared
    private final Sleepers sleepers = new Sleepers();

    /** {@link #prefetch} stores a sum here, only so that the JIT cannot remove its reads as unused. */
    @NotRewound
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /**
     * The running coroutine, if it has cancelled itself through its handle. It runs on until its next wait, and any
     * coroutine method that it calls meanwhile must still be able to find it.
     */
    @NotRewound
    private @Nullable CoroutineJob unboundWhileRunning;

    public LiveTicker(Faults faults) {
        this.faults = faults;
    }

    @Override
    public TickHandle bind(Component owner, FloatConsumer onTick) {
        return add(owner, Job.eachFrame(onTick));
    }

    @Override
    public TickHandle after(Component owner, double seconds, Runnable action) {
        return add(owner, Job.after(seconds, action));
    }

    @Override
    public TickHandle every(Component owner, double seconds, Runnable action) {
        return add(owner, Job.every(seconds, action));
    }

    @Override
    public TickHandle every(Component owner, double seconds, Consumer<TickHandle> action) {
        return add(owner, Job.every(seconds, action));
    }

    @Override
    public TickHandle run(Component owner, Coroutine.Body body) {
        return add(owner, new CoroutineJob(requireNonNull(body, "body")));
    }

    /**
     * Returns the active coroutines, keyed by their handles and oldest first, whose owning components {@code isOwner}
     * accepts.
     */
    public Map<TickHandle, CoroutineJob> coroutines(Predicate<Slot> isOwner) {
        Map<TickHandle, CoroutineJob> found = new LinkedHashMap<>();
        for (Binding binding : bindings) {
            if (binding.job instanceof CoroutineJob coroutine && binding.active() && isOwner.test(binding.owner)) {
                found.put(binding, coroutine);
            }
        }
        return found;
    }

    /**
     * Returns the coroutine that this thread is running, or null. It is looked up by the call cursor's index, because
     * storing it in a field for each coroutine would cost a garbage collector's write barrier.
     */
    static @Nullable CoroutineJob runningCoroutine() {
        LiveTicker ticker = TICKING.get();
        if (ticker == null) {
            return null;
        }
        return ticker.bindings.get(ticker.faults.cursor().index).job instanceof CoroutineJob coroutine
                ? coroutine
                : ticker.unboundWhileRunning;
    }

    public TickHandle add(Component owner, Job job) {
        Slot slot = Slot.of(owner);
        if (slot == null || slot.actor().world().ticker() != this) {
            throw new MoltException("That " + owner.getClass().getSimpleName()
                    + " cannot own a binding, as it is not in this world. Add it to an actor first.");
        }
        if (bindings.size() >= LIMIT) {
            throw new MoltException(
                    "The ticker holds 10,000,000 bindings, which is the limit, so binding probably never ends.");
        }
        Binding binding = new Binding(slot, job);
        bindings.add(binding);
        return binding;
    }

    @Override
    public @Nullable Slot slotAt(int index) {
        return index < bindings.size() ? bindings.get(index).owner : null;
    }

    public long liveBindings() {
        return bindings.stream().filter(Binding::active).count();
    }

    /** The live bindings' jobs, whose references a reload must update. */
    public List<Object> jobs() {
        return bindings.stream()
                .filter(Binding::active)
                .<Object>map(binding -> requireNonNull(binding.job))
                .toList();
    }

    /** Removes the bindings that have ended from the list. Never call it while a script's hook is running. */
    public void sweep() {
        wakeSleepers();
        bindings.stream().filter(binding -> !binding.active()).forEach(Binding::unbind);
        bindings.removeIf(binding -> binding.job == null);
    }

    @Override
    public void wakeSleepers() {
        if (!sleepers.isEmpty()) {
            sleepers.wakeAll(index -> bindings.get(index).job);
        }
    }

    @Override
    public int mark() {
        return bindings.size();
    }

    @Override
    public void unbindSince(int mark, Slot owner) {
        bindings.subList(mark, bindings.size()).stream()
                .filter(binding -> binding.owner == owner)
                .forEach(Binding::unbind);
    }

    @Override
    public void noteMakerSince(int mark, Slot maker, Supplier<SetUpWork> work) {
        for (int i = mark; i < bindings.size(); i++) {
            Binding binding = bindings.get(i);
            if (!binding.isFromSetUp) {
                binding.isFromSetUp = true;
                binding.maker = binding.owner == maker ? null : work.get();
            }
        }
    }

    @Override
    public void unbindSetUp(Set<Slot> owners, Set<SetUpWork> work) {
        bindings.stream()
                .filter(binding ->
                        binding.maker == null ? owners.contains(binding.owner) : work.contains(binding.maker))
                .forEach(Binding::unbind);
    }

    public void broadcast(double seconds, float dt, boolean paused) {
        CallCursor cursor = faults.cursor();
        int end = bindings.size();
        endedSeen = 0;
        if (paused || !sleepers.expects(seconds)) {
            wakeSleepers();
        }
        for (int from = 0; from < end; ) {
            cursor.enter();
            try {
                tick(from, end, seconds, dt, paused, cursor);
                from = end;
            } catch (Throwable thrown) {
                from = cursor.index + 1;
                faults.failed(bindings.get(cursor.index).owner, DURING, thrown);
            } finally {
                cursor.leave();
            }
            Overrun unnoticed = cursor.takeOverrun();
            if (unnoticed != null) {
                faults.failed(bindings.get(unnoticed.index()).owner, DURING, unnoticed);
            }
        }
        if (endedSeen > end / 4) {
            sweep();
        }
    }

    private void tick(int from, int end, double seconds, float dt, boolean paused, CallCursor cursor) {
        LiveTicker outer = TICKING.get();
        TICKING.set(this);
        try {
            for (int i = from; i < end; i++) {
                if (!sleepers.skips(i)) {
                    cursor.index = i;
                    Binding binding = bindings.get(i);
                    tickJob(binding, seconds, dt, paused);
                    if (binding.job instanceof CoroutineJob coroutine) {
                        if (!paused && binding.owner.runnable() && sleepers.offer(i, coroutine, seconds)) {
                            continue;
                        }
                        if (i % BATCH == 0) {
                            prefetch(i + 1, Math.min(end, i + 1 + BATCH));
                        }
                    }
                }
            }
        } finally {
            TICKING.set(outer);
            unboundWhileRunning = null;
        }
    }

    /**
     * Loads the coroutines in that range of bindings into the processor's cache. In this short loop the cache misses
     * overlap, whereas resuming the coroutines one by one would wait for each miss in turn.
     */
    private void prefetch(int from, int end) {
        int sum = 0;
        for (int i = from; i < end; i++) {
            sum += bindings.get(i).job instanceof CoroutineJob coroutine ? coroutine.touch() : 0;
        }
        prefetched = sum;
    }

    private void tickJob(Binding binding, double seconds, float dt, boolean paused) {
        Job job = binding.job;
        if (job == null || binding.owner.removed()) {
            binding.unbind();
            endedSeen++;
        } else if (binding.owner.runnable()
                && (!paused || requireNonNull(binding.owner.component()).runsWhilePaused())
                // Check again, because runsWhilePaused is script code, and may have removed or disabled its component.
                && binding.owner.runnable()
                && binding.job != null) {
            if (job.tick(seconds, dt, binding)) {
                binding.unbind();
            }
        }
    }
}
