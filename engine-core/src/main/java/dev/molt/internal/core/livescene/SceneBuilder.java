package dev.molt.internal.core.livescene;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.prefab.PrefabCache;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.LoadedScene;
import dev.molt.internal.core.scene.Prefab;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Makes live actors from plain data: first every actor and component, then their values, then {@code onCreated}. */
@NotRewound
public final class SceneBuilder {
    private record PendingLoad(Slot slot, ComponentData data) {}

    private final ActorWorld world;
    private final ComponentLoader loader;
    private final SceneCapture capture;
    private final ScriptList scripts;
    private final PrefabCache prefabs;

    public SceneBuilder(
            ActorWorld world, ComponentLoader loader, SceneCapture capture, ScriptList scripts, PrefabCache prefabs) {
        this.world = world;
        this.loader = loader;
        this.capture = capture;
        this.scripts = scripts;
        this.prefabs = prefabs;
    }

    /**
     * Adds a scene's actors under their own ids, which must be free. Their parents and references may also point to
     * actors that are already in the world.
     */
    public void build(SceneData scene) {
        Map<Integer, LiveActor> made = create(scene, ActorData::id);
        IntFunction<@Nullable LiveActor> byId =
                id -> made.containsKey(id) ? made.get(id) : world.actors().withId(id);
        scene.actors().forEach(data -> requireNonNull(made.get(data.id())).setLink(data.link()));
        callOnCreated(fill(scene, byId, root -> {}), SceneBuilder::noteOrigin);
    }

    /**
     * Implements a script's {@code instantiate}: adds every actor of the named scene, and returns the first root.
     *
     * @param adjustRoot runs before any script's code
     * @param setUp runs just before {@code onCreated}
     */
    public LiveActor instantiate(String name, Consumer<LiveActor> adjustRoot, Consumer<Actor> setUp) {
        Prefab prefab = prefabs.get(name);
        if (prefab.parts().isEmpty()) {
            throw new MoltException("The scene '" + name + "' has no actor to instantiate.");
        }
        Map<Integer, LiveActor> made =
                create(prefab.scene(), data -> world.actors().freshId());
        LiveActor root = requireNonNull(made.get(prefab.placed().get(0).data().id()));
        for (Prefab.Part part : prefab.parts()) {
            requireNonNull(made.get(part.data().id())).setLink(PrefabLink.instantiated(prefab, root.id(), part));
        }
        List<PendingLoad> loads = fill(prefab.scene(), made::get, adjustRoot);
        try {
            setUp.accept(root);
        } finally {
            callOnCreated(loads, (slot, data) -> {});
        }
        return root;
    }

    /**
     * Adds the actors for {@link dev.molt.World#loadScene}, under fresh ids. {@code beforeScripts} is given those ids
     * before any script code runs.
     */
    public void load(Prefab scene, Consumer<LoadedScene> beforeScripts) {
        List<ActorData> actors = scene.scene().actors();
        Map<Integer, LiveActor> made =
                create(scene.scene(), data -> world.actors().freshId());
        for (ActorData data : actors) {
            PrefabLink link = data.link();
            if (link != null) {
                requireNonNull(made.get(data.id()))
                        .setLink(link.withRoot(
                                requireNonNull(made.get(link.root())).id()));
            }
        }
        if (!actors.isEmpty()) {
            int firstId = requireNonNull(made.get(actors.get(0).id())).id();
            beforeScripts.accept(new LoadedScene(scene.name(), scene.file(), scene.scene(), firstId));
        }
        callOnCreated(
                fill(scene.scene(), made::get, root -> {}),
                (slot, data) -> slot.setOverrides(
                        StoredNames.withTodaysKeys(data, slot.script()).overrides()));
    }

    /**
     * Constructs a component of each script and attaches them to the actor that {@code target} supplies, for a command
     * such as {@code spawn}. Returns that actor. If a constructor throws, {@code target} is not called, and nothing is
     * attached.
     */
    public LiveActor attachNew(List<Script> wanted, Supplier<LiveActor> target) {
        List<Component> components = wanted.stream()
                .map(script -> world.faults()
                        .<Component>onRequest("the constructor of " + script.name() + " failed", script::create))
                .toList();
        LiveActor actor = target.get();
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            Slot slot = world.lifecycle().attach(actor, wanted.get(i), components.get(i));
            capture.noteDefaults(requireNonNull(slot.pool()), components.get(i));
            slots.add(slot);
        }
        slots.forEach(world.lifecycle()::callOnCreated);
        return actor;
    }

    /**
     * Constructs a component for each slot that has only kept its data because its script was missing, if that script
     * now exists again. Returns those slots. The caller must load the kept values into the new components.
     */
    public List<Slot> revive() {
        List<Slot> revived = new ArrayList<>();
        for (Slot slot : world.pools().parked()) {
            Script script = slot.component() == null && !slot.actor().isPlaceholder()
                    ? scripts.findStored(slot.scriptName())
                    : null;
            Slot rival = script == null ? null : slot.actor().slot(script.name());
            if (script != null && (rival == null || rival == slot)) {
                world.faults().resume(slot);
                if (construct(slot, script, slot.scriptName())) {
                    world.pools().markUntidy(requireNonNull(slot.pool()));
                    world.pools().noteParked(slot);
                    revived.add(slot);
                }
            }
        }
        world.pools().tidy();
        return revived;
    }

    /** Adds a slot for the data, with a component if its script exists and can be constructed. */
    public Slot construct(LiveActor actor, ComponentData data) {
        Script script = actor.isPlaceholder() ? null : scripts.findStored(data.script());
        boolean usable = script != null && actor.slot(script.name()) == null;
        String name = script != null && usable ? script.name() : data.script();
        Slot slot = world.lifecycle().reserve(actor, name);
        if (script != null && usable) {
            construct(slot, script, name);
        } else {
            slot.vacate(name);
        }
        world.pools().noteParked(slot);
        return slot;
    }

    /**
     * Constructs the script's component in the slot, and returns whether that worked. If the constructor throws, the
     * failure is reported, and the slot stays empty with {@code name} as its script's name.
     */
    private boolean construct(Slot slot, Script script, String name) {
        Component component;
        try {
            component = world.faults().guarded(script::create);
        } catch (Throwable thrown) {
            slot.vacate(name);
            world.faults().failed(slot, "its constructor", thrown);
            return false;
        }
        world.lifecycle().fill(slot, script, component);
        capture.noteDefaults(requireNonNull(slot.pool()), component);
        return true;
    }

    /**
     * Records in the slot which properties the scene's file lists, and which of them override the prefab. Former
     * property names are translated first, because the data may predate a rename, for example in an undo step.
     */
    public static void noteOrigin(Slot slot, ComponentData data) {
        ComponentData today = StoredNames.withTodaysKeys(data, slot.script());
        slot.pin(today.pinned());
        slot.setOverrides(today.overrides());
    }

    private Map<Integer, LiveActor> create(SceneData scene, ToIntFunction<ActorData> idFor) {
        Map<Integer, LiveActor> made = new HashMap<>();
        scene.actors()
                .forEach(
                        data -> made.put(data.id(), world.actors().create(world, data.name(), idFor.applyAsInt(data))));
        return made;
    }

    private List<PendingLoad> fill(
            SceneData scene, IntFunction<@Nullable LiveActor> byId, Consumer<LiveActor> adjustRoot) {
        boolean hasRoot = false;
        List<PendingLoad> loads = new ArrayList<>();
        for (ActorData data : scene.actors()) {
            LiveActor actor = requireNonNull(byId.apply(data.id()));
            actor.place(data.placement());
            if (data.parent() != ActorData.NO_PARENT) {
                actor.setParent(byId.apply(data.parent()));
            } else if (!hasRoot) {
                hasRoot = true;
                adjustRoot.accept(actor);
            }
            data.components().forEach(component -> loads.add(new PendingLoad(construct(actor, component), component)));
        }
        loader.withIds(byId, () -> loads.forEach(each -> loader.load(each.slot, each.data)));
        return loads;
    }

    private void callOnCreated(List<PendingLoad> loads, BiConsumer<Slot, ComponentData> first) {
        loads.forEach(each -> first.accept(each.slot, each.data));
        loads.forEach(each -> world.lifecycle().callOnCreated(each.slot));
    }
}
