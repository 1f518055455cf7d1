package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every script's pool, the order in which they run, and the look-ups by class. */
@Rewound
public final class PoolRegistry {
    static final Comparator<Script> RUN_ORDER =
            Comparator.comparingInt(Script::runOrder).thenComparing(Script::name);

    // Both maps by class are identity maps, which have no entry objects. An entry that a snapshot holds could lead to a
    // class of a future that was dropped, and keep that code in memory.
    private final Map<Class<?>, Pool> byClass = new IdentityHashMap<>();

    @NotCompared
    private final Map<Class<?>, List<Pool>> matching = new IdentityHashMap<>();

    @NotCompared
    private final Map<Hook, Pool[]> byHook = new EnumMap<>(Hook.class);

    private final Set<Pool> untidy = new LinkedHashSet<>();
    private final Set<Slot> parked = new LinkedHashSet<>();
    private final IndexRegistry indexes = new IndexRegistry();
    private long nextOrder;

    public IndexRegistry indexes() {
        return indexes;
    }

    /** Returns all pools, in the order in which they are updated. */
    public List<Pool> list() {
        return list(type -> true);
    }

    /** Returns the pools whose script class passes the test, in run order. */
    public List<Pool> list(Predicate<Class<?>> chosen) {
        return listOf(byClass.keySet().stream().filter(chosen).toList());
    }

    /** The pools of those script classes, in run order. */
    public List<Pool> listOf(List<Class<?>> types) {
        return types.stream()
                .map(byClass::get)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(Pool::script, RUN_ORDER))
                .toList();
    }

    /** Returns the slots that keep stored values for a missing field, or whose whole script is missing. */
    public List<Slot> parked() {
        return List.copyOf(parked);
    }

    public @Nullable Pool of(Class<?> scriptClass) {
        return byClass.get(scriptClass);
    }

    Pool poolFor(Script script) {
        Pool pool = byClass.get(script.type());
        if (pool == null) {
            pool = new Pool(script);
            byClass.put(script.type(), pool);
            changed();
        }
        return pool;
    }

    void number(Slot slot) {
        slot.order = nextOrder++;
    }

    /**
     * Sorts every pool into the order that loading the scene would give: by actor, and within an actor in the order of
     * attaching.
     */
    public void renumber(List<LiveActor> actors) {
        actors.forEach(actor -> actor.slots().forEach(this::number));
        untidy.addAll(byClass.values());
        tidy();
    }

    /** Returns how many slots have been created so far. Pass it to {@link #addedSince} later to find newer ones. */
    public long numbered() {
        return nextOrder;
    }

    /** Returns the pool's slots that were created after {@link #numbered} returned {@code count}. */
    public List<Slot> addedSince(long count, Pool pool) {
        return pool.slots().stream().filter(slot -> slot.order >= count).toList();
    }

    void remove(Slot slot) {
        parked.remove(slot);
        Pool pool = slot.pool;
        if (pool != null) {
            pool.remove(slot);
            indexes.noteRemoved(slot.departed);
            if (pool.mostlyGaps()) {
                untidy.add(pool);
            }
        }
    }

    public void noteParked(Slot slot) {
        if (!slot.removed && (slot.component() == null || slot.parked() != null)) {
            parked.add(slot);
        } else {
            parked.remove(slot);
        }
    }

    public void markUntidy(Pool pool) {
        untidy.add(pool);
    }

    public void tidy() {
        if (!untidy.isEmpty()) {
            untidy.forEach(Pool::tidy);
            untidy.clear();
        }
    }

    /**
     * Switches a pool to a newer version of its script. Returns an action that undoes this, in case the reload fails.
     */
    public Runnable rekey(Pool pool, Script newer) {
        Script older = pool.script();
        ComponentData.Defaults defaults = pool.defaults;
        byClass.remove(older.type());
        pool.setScript(newer);
        byClass.put(newer.type(), pool);
        forgetLookUps();
        if (RUN_ORDER.compare(older, newer) != 0
                || byHook.keySet().stream().anyMatch(hook -> older.overrides(hook) != newer.overrides(hook))) {
            byHook.clear();
        }
        return () -> {
            rekey(pool, older);
            pool.defaults = defaults;
        };
    }

    /** Drops a pool that is empty, because its script is gone. */
    public void drop(Pool pool) {
        byClass.remove(pool.script().type());
        untidy.remove(pool);
        changed();
    }

    /** Invalidates the cached default values of the chosen scripts. */
    public void forgetDefaults(Predicate<Class<?>> chosen) {
        byClass.forEach((type, pool) -> {
            if (pool.defaults != null && chosen.test(type)) {
                pool.defaults = null;
            }
        });
    }

    /**
     * Clears the caches behind {@code World.first}, {@code World.all} and {@code World.index}. After a reload they
     * would keep the replaced classes loaded.
     */
    public void forgetLookUps() {
        matching.clear();
        indexes.clear();
    }

    private void changed() {
        forgetLookUps();
        byHook.clear();
    }

    public void clear() {
        byClass.clear();
        untidy.clear();
        parked.clear();
        changed();
    }

    /** The pools whose scripts override the hook, in run order. The array is shared, so do not change it. */
    public Pool[] overriding(Hook hook) {
        Pool[] pools = byHook.get(hook);
        if (pools == null) {
            pools = list().stream()
                    .filter(pool -> pool.script().overrides(hook))
                    .toArray(Pool[]::new);
            byHook.put(hook, pools);
        }
        return pools;
    }

    public void run(Hook hook, float dt, boolean paused, Faults faults) {
        for (Pool pool : overriding(hook)) {
            if (pool.count() > 0 && (!paused || pool.script().overrides(Hook.RUNS_WHILE_PAUSED))) {
                indexes.beginPass(pool);
                pool.run(hook, dt, paused, faults);
            }
        }
    }

    public <T> @Nullable T first(Class<T> type) {
        Slot oldest = null;
        List<Pool> pools = matching(type);
        for (int i = 0; i < pools.size(); i++) {
            Slot candidate = pools.get(i).oldest();
            if (candidate != null && (oldest == null || candidate.order < oldest.order)) {
                oldest = candidate;
            }
        }
        return oldest == null ? null : type.cast(oldest.component());
    }

    public <T> List<T> all(Class<T> type) {
        List<Pool> pools = matching(type);
        List<Slot> slots = new ArrayList<>();
        pools.forEach(pool -> slots.addAll(pool.slots()));
        if (pools.size() > 1) {
            slots.sort(Slot.OLDEST_FIRST);
        }
        List<T> found = new ArrayList<>(slots.size());
        slots.forEach(slot -> found.add(type.cast(slot.component())));
        return found;
    }

    private List<Pool> matching(Class<?> type) {
        List<Pool> pools = matching.get(type);
        if (pools == null) {
            pools = byClass.values().stream()
                    .filter(pool -> type.isAssignableFrom(pool.script().type()))
                    .toList();
            matching.put(type, pools);
        }
        return pools;
    }
}
