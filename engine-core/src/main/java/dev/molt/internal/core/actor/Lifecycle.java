package dev.molt.internal.core.actor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Attaches, starts and removes components, and calls their hooks in the promised order. */
@Rewound
public final class Lifecycle {
    /**
     * The limit that stops endless spawning. It bounds how deeply script calls may nest when a component is added, and
     * how many rounds of {@code onDestroyed} hooks in a row may add new components.
     */
    private static final int MAX_CHAIN = 200;

    static final Comparator<Slot> RUN_ORDER = Comparator.comparing(
                    (Slot slot) -> requireNonNull(slot.script()), PoolRegistry.RUN_ORDER)
            .thenComparing(Slot.OLDEST_FIRST);

    private final ActorRegistry actors;
    private final PoolRegistry pools;
    private final Faults faults;

    @NotCompared
    private final Bindings bindings;

    private final ScriptList scripts;
    private final SetUpRerun setUpRerun;
    private List<Slot> unstarted = new ArrayList<>();
    private ArrayList<Slot> pendingRemovals = new ArrayList<>();

    /**
     * While this is above zero, removed components queue up, and get {@code onStopped} and {@code onDestroyed} later.
     */
    private int removalDeferrals;

    private int chainedRemovals;
    private int onCreatedDepth;

    /**
     * The component whose {@code onCreated} or {@code start} is running. The actors whose order is at least
     * {@link #firstOwnActor} were spawned during that call.
     */
    private @Nullable Slot settingUp;

    private long firstOwnActor;

    public Lifecycle(ActorRegistry actors, PoolRegistry pools, Faults faults, Bindings bindings, ScriptList scripts) {
        this.bindings = bindings;
        this.actors = actors;
        this.pools = pools;
        this.faults = faults;
        this.scripts = scripts;
        setUpRerun = new SetUpRerun(this, actors, bindings, scripts);
    }

    Script scriptOf(Class<? extends Component> type) {
        Pool pool = pools.of(type);
        return pool != null ? pool.script() : scripts.scriptOf(type);
    }

    void add(LiveActor actor, Component component) {
        Script script = scriptOf(component.getClass());
        if (Slot.of(component) != null) {
            throw new MoltException("This " + script.name() + " has been attached before. Make a new one.");
        }
        callOnCreated(attach(actor, script, component));
    }

    /** Adds a component to the actor and to its script's pool, without calling {@code onCreated}. */
    public Slot attach(LiveActor actor, Script script, Component component) {
        Slot slot = reserve(actor, script.name());
        try {
            fill(slot, script, component);
        } catch (OutOfMemoryError full) {
            // Remove the slot again. An empty slot would look like a component whose script was deleted.
            slot.removed = true;
            actor.unlink(slot);
            pools.remove(slot);
            throw full;
        }
        return slot;
    }

    /** Adds an empty slot to the actor, for a component of that script. {@link #fill} gives it the component later. */
    public Slot reserve(LiveActor actor, String scriptName) {
        if (faults.cursor().depth() > MAX_CHAIN || chainedRemovals > MAX_CHAIN) {
            throw new SpawnLimit("components made each other " + MAX_CHAIN
                    + " times in a row, which is the limit, so spawning probably never ends");
        }
        requireRoom(actor, scriptName);
        Slot slot = new Slot(actor);
        slot.derived = isInOnCreated();
        slot.maker = settingUp == null ? null : settingUp.work();
        if (actor.order < firstOwnActor) {
            noteMade(actor.id(), scriptName);
        }
        pools.number(slot);
        actor.link(slot);
        return slot;
    }

    /** Throws if the actor is destroyed, or already has a component of that script. */
    public void requireRoom(LiveActor actor, String scriptName) {
        if (!actor.alive()) {
            throw new MoltException("'" + actor.name() + "' is destroyed, so nothing can be added to it.");
        }
        if (actor.slot(scriptName) != null) {
            throw new MoltException("'" + actor.name() + "' already has a " + scriptName
                    + ". An actor holds one component per script.");
        }
    }

    /** Gives an empty slot its component. */
    public void fill(Slot slot, Script script, Component component) {
        pools.poolFor(script).add(slot);
        slot.hold(component);
        pools.indexes().noteAdded(component);
        refresh(slot);
    }

    /** Calls {@code onCreated}, unless that has already succeeded. */
    public void callOnCreated(Slot slot) {
        if (!slot.created && !slot.removed && slot.component() != null && slot.suspension() == null) {
            slot.created = true;
            if (requireNonNull(slot.script()).overrides(Hook.ON_CREATED)) {
                slot.created = asSetUp(() -> callRetriable(slot, "onCreated", Component::onCreated));
            }
        }
    }

    /**
     * Calls a hook such as {@code onEdited}, which may rebuild what {@code onCreated} built. The actors and components
     * that it creates are treated like those of {@code onCreated}: they are not saved in the scene, and
     * {@link SetUpRerun} removes them.
     */
    public void callLikeOnCreated(Slot slot, String name, Consumer<Component> hook) {
        if (!slot.removed && slot.component() != null && slot.suspension() == null) {
            asSetUp(() -> callNotingWork(slot, name, hook));
        }
    }

    private boolean asSetUp(BooleanSupplier call) {
        boolean returned;
        removalDeferrals++;
        onCreatedDepth++;
        try {
            returned = call.getAsBoolean();
        } finally {
            onCreatedDepth--;
            removalDeferrals--;
        }
        finishRemovals();
        return returned;
    }

    boolean isInOnCreated() {
        return onCreatedDepth > 0;
    }

    boolean isInSetUp() {
        return settingUp != null;
    }

    /**
     * Replaces a component by its stored values, because its script was deleted. No hook is called, as the script may
     * come back.
     */
    public void park(Slot slot, ObjectNode values) {
        String scriptName = slot.scriptName();
        faults.resume(slot);
        pools.remove(slot);
        slot.vacate(scriptName);
        slot.setParked(values);
        pools.noteParked(slot);
    }

    /**
     * Adds the component to its pool's update loop or takes it out, according to the slot's state, and queues it for
     * {@code start} if that is due. Call it whenever the slot is, for example, enabled or suspended.
     */
    void refresh(Slot slot) {
        Pool pool = slot.pool;
        if (pool == null || slot.removed) {
            return;
        }
        pool.setRunning(slot, slot.started && slot.runnable() ? slot.component() : null);
        if (!slot.runnable()) {
            bindings.wakeSleepers();
        }
        if (!slot.started && !slot.waiting && slot.runnable()) {
            unstarted.add(slot);
            slot.waiting = true;
        }
    }

    public void beginFrame() {
        removalDeferrals++;
        pools.tidy();
    }

    public void endFrame() {
        removalDeferrals--;
        finishRemovals();
    }

    public void startNewComponents(boolean paused) {
        if (unstarted.isEmpty()) {
            return;
        }
        unstarted.removeIf(slot -> !keepsWaiting(slot));
        // Work on a sorted copy, and shorten the list only at the end. Running out of memory in between then loses no
        // component.
        Slot[] due = unstarted.toArray(new Slot[0]);
        Arrays.sort(due, RUN_ORDER);
        for (Slot slot : due) {
            startIfAble(slot, paused);
        }
        unstarted = unstarted.stream().filter(Lifecycle::keepsWaiting).collect(Collectors.toCollection(ArrayList::new));
    }

    void startIfAble(Slot slot, boolean paused) {
        // Test runnable() twice, because runsWhilePaused is script code, and may remove or disable the component.
        if (!slot.started && slot.runnable() && (!paused || runsWhilePaused(slot)) && slot.runnable()) {
            slot.started = !requireNonNull(slot.script()).overrides(Hook.START)
                    || callRetriable(slot, "start", Component::start);
        }
        refresh(slot);
    }

    public SetUpRerun setUpRerun() {
        return setUpRerun;
    }

    /**
     * If an {@code onCreated} or {@code start} is running, records that it created this actor, or, if {@code script} is
     * given, that component of it.
     */
    void noteMade(int actorId, @Nullable String script) {
        if (settingUp != null) {
            settingUp.work().note(new Made(actorId, script));
        }
    }

    private static boolean keepsWaiting(Slot slot) {
        slot.waiting = !slot.started && slot.runnable();
        return slot.waiting;
    }

    /**
     * Calls the component's {@code runsWhilePaused}. If that throws, the component is suspended and the answer is
     * false.
     */
    private boolean runsWhilePaused(Slot slot) {
        Script script = slot.script();
        if (script == null || !script.overrides(Hook.RUNS_WHILE_PAUSED)) {
            return false;
        }
        boolean[] answer = {false};
        faults.call(slot, "runsWhilePaused", component -> answer[0] = component.runsWhilePaused());
        return answer[0];
    }

    public void remove(Slot slot) {
        detach(slot);
        finishRemovals();
    }

    void destroy(LiveActor actor) {
        if (actor.alive()) {
            actor.setParent(null);
            for (LiveActor each : actor.subtree()) {
                each.slots().forEach(this::detach);
                actors.remove(each);
            }
            finishRemovals();
        }
    }

    /** Destroys the scene's actors, except those that are marked to outlive the scene, and their children. */
    public void destroyScene() {
        List<LiveActor> all = actors.list();
        all.forEach(ParentLinks::detachIfItOutlivesItsParents);
        deferringRemovals(() -> all.stream()
                .filter(actor -> actor.parent() == null && !actor.outlivesScene())
                .forEach(this::destroy));
    }

    /**
     * Calls {@code onStopped} on every started component while all actors still exist, and then destroys the actors.
     */
    public void destroyEverything() {
        deferringRemovals(() -> pools.list().forEach(pool -> pool.slots().forEach(this::stop)));
        for (int round = 0; actors.count() > 0; round++) {
            // onStopped and onDestroyed may spawn more actors. After MAX_CHAIN rounds, adding a component throws.
            chainedRemovals = round;
            // Size the list once. Letting it grow step by step needs over twice the memory, and the heap may be full.
            pendingRemovals.ensureCapacity(actors.count());
            deferringRemovals(() -> actors.list().forEach(this::destroy));
        }
        chainedRemovals = 0;
        unstarted = new ArrayList<>();
        setUpRerun.outdated().clear();
    }

    /**
     * Makes sure that the components in these pools get neither {@code onStopped} nor {@code onDestroyed} when they are
     * removed. Use it if restoring a snapshot of the history may bring the components back, as those hooks may end
     * threads and close files that they would then need.
     */
    public void waiveLastHooks(List<Pool> spared) {
        for (Pool pool : spared) {
            for (Slot slot : pool.slots()) {
                slot.created = false;
                slot.started = false;
                slot.startedBefore = false;
            }
        }
    }

    /**
     * Runs the change. The components that it removes get {@code onStopped} and {@code onDestroyed} only after it is
     * done.
     */
    public void deferringRemovals(Runnable change) {
        removalDeferrals++;
        try {
            change.run();
        } finally {
            removalDeferrals--;
        }
        finishRemovals();
    }

    /**
     * Calls {@code onCreated} or {@code start}, and returns false if it throws. The bindings that it added for its own
     * component are then cancelled. The hook is called again after a reload, so its timers would otherwise run twice.
     */
    private boolean callRetriable(Slot slot, String name, Consumer<Component> hook) {
        int mark = bindings.mark();
        boolean returned = callNotingWork(slot, name, hook);
        if (!returned) {
            bindings.unbindSince(mark, slot);
        }
        return returned;
    }

    private boolean callNotingWork(Slot slot, String name, Consumer<Component> hook) {
        int mark = bindings.mark();
        Slot outer = settingUp;
        long outerFirst = firstOwnActor;
        settingUp = slot;
        firstOwnActor = actors.mark();
        boolean returned;
        try {
            returned = faults.call(slot, name, hook);
        } finally {
            settingUp = outer;
            firstOwnActor = outerFirst;
        }
        bindings.noteMakerSince(mark, slot, slot::work);
        return returned;
    }

    private void detach(Slot slot) {
        if (!slot.removed) {
            pendingRemovals.add(slot);
            slot.removed = true;
            slot.actor().unlink(slot);
            faults.forget(slot);
            pools.remove(slot);
        }
    }

    private void stop(Slot slot) {
        if (slot.started || slot.startedBefore) {
            slot.started = false;
            slot.startedBefore = false;
            faults.call(slot, "onStopped", Component::onStopped);
        }
    }

    private void finishRemovals() {
        if (removalDeferrals > 0 || pendingRemovals.isEmpty()) {
            return;
        }
        removalDeferrals++;
        int chainBefore = chainedRemovals;
        try {
            while (!pendingRemovals.isEmpty()) {
                List<Slot> due = pendingRemovals;
                pendingRemovals = new ArrayList<>();
                long newestBefore = pools.numbered();
                for (Slot slot : due) {
                    stop(slot);
                    if (slot.created) {
                        faults.call(slot, "onDestroyed", Component::onDestroyed);
                    }
                }
                chainedRemovals += pools.numbered() > newestBefore ? 1 : 0;
            }
        } finally {
            chainedRemovals = chainBefore;
            removalDeferrals--;
        }
    }
}
