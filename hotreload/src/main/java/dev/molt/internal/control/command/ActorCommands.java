package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.control.document.Referrers;
import dev.molt.internal.control.document.SceneEdits;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.load.LiveScripts;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The commands that read and change actors. A command that fails changes nothing. They run on the game thread. */
record ActorCommands(Session session, SceneEdits edits, LiveScripts scripts) {
    Reply get(String field) {
        JsonNode value = valueOf(field);
        return Reply.of(value, Json.line(value));
    }

    JsonNode valueOf(String field) {
        return world().faults()
                .onRequest(
                        "reading " + field + " failed",
                        () -> new ValueView(world().scope())
                                .of(FieldPath.resolve(field, statics()).place()));
    }

    Reply set(String field, NewValue given) {
        FieldPath path = resolve(field);
        change("set", field, path, scope -> path.place().assign(given, scope));
        JsonNode value = world().faults()
                .onRequest("reading " + field + " failed", () -> new ValueView(world().scope()).of(path.place()));
        return Reply.of(value, field + " = " + Wording.shorten(Json.line(value)));
    }

    /**
     * Changes the value at the path, as one undo step. {@code change} must look up actors and components through the
     * {@code Scope} that it is passed. While the game is stopped, that scope refuses those that are not saved in the
     * scene, such as an actor that an {@code onCreated} has spawned.
     */
    void change(String verb, String field, FieldPath path, Consumer<Scope> change) {
        Place place = path.place();
        if (session.state() == PlayState.STOPPED && place.owner() == null) {
            throw new MoltException(field
                    + " is static, so no scene holds it, and it can only be set during play. Type 'play' or 'step'.");
        }
        if (session.state() == PlayState.STOPPED && !place.isSaved()) {
            throw new MoltException(field
                    + " is not a property, so it can only be set during play. Make it public, or mark it @Property.");
        }
        if (place.owner() != null) {
            edits.requireEditable(place.holder());
        }
        try {
            Supplier<Object> assignment = () -> world().faults().onRequest("setting " + field + " failed", () -> {
                change.accept(world().scenes().capture().scopeChecking(edits::requireReferable));
                path.unpark();

                return true;
            });
            edits.edit(
                    verb + " " + field,
                    place instanceof WidgetPlace
                            ? world().actors().list()
                            : Stream.ofNullable(place.owner()).toList(),
                    assignment);
        } catch (BadValue problem) {
            throw new MoltException(field + problem.path() + ": " + problem.getMessage(), problem);
        }
    }

    Reply keep(String field) {
        if (session.state() == PlayState.STOPPED) {
            throw new MoltException("'keep' is for play. While the game is stopped, every edit stays.");
        }
        List<String> parts = FieldPath.split(field);
        if (parts.size() == 1) {
            edits.keep(world().actors().resolve(parts.get(0)), null, List.of());
            return Reply.done(field + " is kept with its children when play stops");
        }
        FieldPath path = resolve(field);
        LiveActor actor = path.actor();
        if (actor == null) {
            throw new MoltException(
                    field + " begins with a class, and 'keep' takes an actor's property. Write actor.Script.field.");
        }
        edits.keep(actor, path.slot(), path.steps());
        return Reply.done(field + " is kept when play stops");
    }

    Reply inspect(String name) {
        if (world().actors().oldestNamed(name) == null && FieldInspection.isField(name, world().actors())) {
            return new FieldInspection(this).of(name);
        }
        LiveActor actor = world().actors().resolve(name);
        ObjectNode panel = edits.edit("inspect " + name, List.of(actor), () -> Inspection.of(actor));
        return Reply.of(panel, InspectionText.of(panel));
    }

    /**
     * Clicks a button in a script's own inspector. It may change any actor, so the undo step compares the whole world.
     */
    Reply click(String component, String label) {
        if (!(resolve(component).place() instanceof ComponentPlace place)) {
            throw new MoltException("'" + component + "' is not a component. Write actor.Script.");
        }
        edits.requireEditable(place.holder());
        return edits.edit(
                "click " + component + " " + label,
                world().actors().list(),
                () -> world().faults().onRequest("the editor of " + component + " failed", () -> {
                    WidgetPass.click(place, label);
                    return Reply.done("clicked " + label);
                }));
    }

    Reply spawn(String name, List<String> scriptNames) {
        CopyCommands.usableName(name);
        List<Script> named = scriptNames.stream().map(this::script).toList();
        if (Set.copyOf(named).size() < named.size()) {
            throw new MoltException("A script is named twice. An actor holds one component per script.");
        }
        LiveActor actor = edits.edit(
                "spawn " + name,
                List.of(),
                () -> world().scenes().builder().attachNew(named, () -> world().spawn(name)));
        return Reply.of(
                Json.object().put("id", actor.id()).put("name", name),
                "spawned #" + actor.id() + " " + Printable.name(name));
    }

    Reply destroy(String name) {
        LiveActor actor = world().actors().resolve(name);
        edits.requireEditable(actor);
        return edits.edit("destroy " + name, Referrers.around(actor.subtree(), world().pools()), () -> {
            actor.destroy();
            return Reply.done("destroyed #" + actor.id() + " " + Printable.name(actor.name()));
        });
    }

    Reply attach(String name, String scriptName) {
        LiveActor actor = world().actors().resolve(name);
        Script script = script(scriptName);
        edits.requireEditable(actor);
        world().lifecycle().requireRoom(actor, script.name());
        edits.edit(
                "attach " + name + " " + scriptName,
                List.of(actor),
                () -> world().scenes().builder().attachNew(List.of(script), () -> actor));
        return Reply.done("attached " + script.name() + " to " + Printable.name(actor.name()));
    }

    Reply detach(String name, String scriptName) {
        LiveActor actor = world().actors().resolve(name);
        Slot slot = FieldPath.slotMeant(actor, scriptName);
        edits.requireEditable(slot);
        return edits.edit(
                "detach " + name + " " + scriptName, Referrers.around(List.of(actor), world().pools()), () -> {
                    world().lifecycle().remove(slot);
                    return Reply.done("detached " + slot.scriptName() + " from " + Printable.name(actor.name()));
                });
    }

    FieldPath resolve(String field) {
        return world().faults().onRequest("reading " + field + " failed", () -> FieldPath.resolve(field, statics()));
    }

    private StaticPaths statics() {
        return new StaticPaths(world(), scripts.current());
    }

    private Script script(String name) {
        Script script = world().context().scripts().lookUp(name);
        if (script == null) {
            throw new MoltException("T"
                    + world().context()
                            .scripts()
                            .noSuchScript(Wording.shorten(name))
                            .substring(1));
        }
        return script;
    }

    private LiveWorld world() {
        return session.world();
    }
}
