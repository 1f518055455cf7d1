package dev.molt.internal.core.livescene;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MoltException;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.SceneCache;
import dev.molt.internal.core.scene.SceneCheck;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes live actors from plain data: first every actor and component, then their values, then {@code onCreated}. */
public final class SceneBuilder {
    private record PendingLoad(Slot slot, ComponentData data) {}

    private final ActorWorld world;
    private final ComponentLoader loader;
    private final SceneCapture capture;
    private final SceneCache sceneCache;
    private final ScriptList scripts;
    private final Log log;
    private final Prefabs prefabs;

    public SceneBuilder(
            ActorWorld world,
            ComponentLoader loader,
            SceneCapture capture,
            SceneCache sceneCache,
            ScriptList scripts,
            Log log,
            Project project) {
        this.world = world;
        this.loader = loader;
        this.capture = capture;
        this.sceneCache = sceneCache;
        this.scripts = scripts;
        this.log = log;
        prefabs = new Prefabs(this, sceneCache, scripts, project, log);
    }

    /** Reads the scene of that name, and checks it as {@link #checked} does. */
    public SceneData read(String name) {
        return checked(sceneCache.read(name).file());
    }

    /** Refuses a scene that is ambiguous, and logs the warnings of one that is not. */
    public SceneData checked(SceneFile file) {
        accept(file);
        return file.data();
    }

    /** As {@link #checked}, and returns the warnings. */
    List<String> accept(SceneFile file) {
        SceneCheck check = SceneCheck.of(file, scripts);
        if (!check.errors().isEmpty()) {
            throw new MoltException(String.join("\n", check.errors()));
        }
        List<String> warnings = warningsOf(check);
        warnings.forEach(log::warn);
        return warnings;
    }

    static List<String> warningsOf(SceneCheck check) {
        return Stream.concat(
                        check.missing().stream().map(text -> text + " Its data is parked."), check.warnings().stream())
                .toList();
    }

    public SceneData checkedPrefab(String name) {
        return prefabs.get(name);
    }

    /** Fills the empty world with a scene, under the scene's own ids. */
    public void build(SceneData scene) {
        add(scene, data -> world.actors().create(world, data.name(), data.id()), root -> {}, true);
    }

    public LiveActor instantiate(String name, Consumer<LiveActor> adjustRoot) {
        LiveActor root = addFresh(checkedPrefab(name), adjustRoot);
        if (root == null) {
            throw new MoltException("The scene '" + name + "' has no actor to instantiate.");
        }
        return root;
    }

    /** Adds a scene's actors under fresh ids, and returns its first root. */
    public @Nullable LiveActor addFresh(SceneData scene, Consumer<LiveActor> adjustRoot) {
        return add(
                scene,
                data -> world.actors().create(world, data.name(), world.actors().freshId()),
                adjustRoot,
                false);
    }

    /** Constructs and attaches components for a person: all of them, or none and a refusal. */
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
        slots.forEach(world.lifecycle()::announce);
        return actor;
    }

    /** Gives parked components their scripts back, where those exist again. Returns their slots, without values yet. */
    public List<Slot> revive() {
        List<Slot> revived = new ArrayList<>();
        for (Slot slot : world.pools().parked()) {
            Script script = slot.component() == null ? scriptFor(slot.scriptName()) : null;
            Slot rival = script == null ? null : slot.actor().slot(script.name());
            if (script != null && (rival == null || rival == slot)) {
                world.faults().resume(slot);
                if (construct(slot, script)) {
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
        Script script = scriptFor(data.script());
        boolean usable = script != null && actor.slot(script.name()) == null;
        String name = script != null && usable ? script.name() : data.script();
        Slot slot = world.lifecycle().reserve(actor, name);
        slot.vacate(name);
        if (script != null && usable) {
            construct(slot, script);
        }
        world.pools().noteParked(slot);
        return slot;
    }

    private boolean construct(Slot slot, Script script) {
        Component component;
        try {
            component = world.faults().guarded(script::create);
        } catch (Throwable thrown) {
            world.faults().failed(slot, "its constructor", thrown);
            return false;
        }
        world.lifecycle().fill(slot, script, component);
        capture.noteDefaults(requireNonNull(slot.pool()), component);
        return true;
    }

    public @Nullable Script scriptFor(String storedName) {
        try {
            return scripts.lookUpStored(storedName);
        } catch (MoltException ambiguous) {
            return null;
        }
    }

    private @Nullable LiveActor add(
            SceneData scene, Function<ActorData, LiveActor> create, Consumer<LiveActor> adjustRoot, boolean pin) {
        Map<Integer, LiveActor> made = new HashMap<>();
        scene.actors().forEach(data -> made.put(data.id(), create.apply(data)));
        LiveActor root = null;
        List<PendingLoad> loads = new ArrayList<>();
        for (ActorData data : scene.actors()) {
            LiveActor actor = requireNonNull(made.get(data.id()));
            actor.place(data.placement());
            actor.setParent(made.get(data.parent()));
            if (root == null && actor.parent() == null) {
                root = actor;
                adjustRoot.accept(actor);
            }
            data.components().forEach(component -> loads.add(new PendingLoad(construct(actor, component), component)));
        }
        loader.withIds(made::get, () -> loads.forEach(each -> loader.load(each.slot, each.data)));
        if (pin) {
            loads.forEach(each -> each.slot.pin(each.data.pinned()));
        }
        loads.forEach(each -> world.lifecycle().announce(each.slot));
        return root;
    }
}
