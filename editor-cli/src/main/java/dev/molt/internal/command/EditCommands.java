package dev.molt.internal.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.edit.Document;
import dev.molt.internal.json.BadValue;
import dev.molt.internal.json.Json;
import dev.molt.internal.play.PlayState;
import dev.molt.internal.play.Session;
import dev.molt.internal.report.MoltException;
import dev.molt.internal.report.Wording;
import dev.molt.internal.script.Script;
import dev.molt.internal.world.LiveActor;
import dev.molt.internal.world.LiveWorld;
import dev.molt.internal.world.Slot;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The commands that read and change actors. One that is refused changes nothing. They run on the game thread. */
record EditCommands(Session session, Document document) {
    Reply get(String field) {
        JsonNode value = world().faults()
                .onRequest(
                        "reading " + field + " failed",
                        () -> new ValueView(world().capture().scope())
                                .of(FieldPath.resolve(field, world()).place()));
        return Reply.of(value, Json.line(value));
    }

    Reply set(String field, String text) {
        FieldPath path =
                world().faults().onRequest("reading " + field + " failed", () -> FieldPath.resolve(field, world()));
        if (session.state() == PlayState.STOPPED && !path.place().isSaved()) {
            throw new MoltException(field
                    + " is not a property, so it can only be set during play. Make it public, or mark it @Property.");
        }
        try {
            document.edit(
                    "set " + field,
                    () -> List.of(path.actor()),
                    () -> world().faults().onRequest("setting " + field + " failed", () -> {
                        path.place().assign(text, world().capture().scope());
                        path.unpark();
                        return true;
                    }));
        } catch (BadValue problem) {
            throw new MoltException(field + problem.path() + ": " + problem.getMessage(), problem);
        }
        JsonNode value = world().faults()
                .onRequest(
                        "reading " + field + " failed",
                        () -> new ValueView(world().capture().scope()).of(path.place()));
        return Reply.of(value, field + " = " + Wording.shorten(Json.line(value)));
    }

    Reply spawn(Words words) {
        String name = words.word(1);
        if (name.isBlank() || name.matches("#\\d+")) {
            throw new MoltException("'" + name + "' cannot be an actor's name: it is blank, or looks like an id.");
        }
        List<Script> scripts = IntStream.range(2, words.size())
                .mapToObj(i -> script(words.word(i)))
                .toList();
        if (Set.copyOf(scripts).size() < scripts.size()) {
            throw new MoltException("A script is named twice. An actor holds one component per script.");
        }
        LiveActor actor = document.edit(
                "spawn " + name, List::of, () -> world().builder().attachNew(scripts, () -> world().spawn(name)));
        return Reply.of(
                Json.object().put("id", actor.id()).put("name", name),
                "spawned #" + actor.id() + " " + Printable.name(name));
    }

    Reply destroy(String name) {
        LiveActor actor = world().actors().meant(name);
        return document.edit("destroy " + name, () -> document.withPossibleReferrers(actor.subtree()), () -> {
            actor.destroy();
            return Reply.done("destroyed #" + actor.id() + " " + Printable.name(actor.name()));
        });
    }

    Reply attach(String name, String scriptName) {
        LiveActor actor = world().actors().meant(name);
        Script script = script(scriptName);
        world().lifecycle().requireRoom(actor, script.name());
        document.edit(
                "attach " + name + " " + scriptName,
                () -> List.of(actor),
                () -> world().builder().attachNew(List.of(script), () -> actor));
        return Reply.done("attached " + script.name() + " to " + Printable.name(actor.name()));
    }

    Reply detach(String name, String scriptName) {
        LiveActor actor = world().actors().meant(name);
        Slot slot = FieldPath.slotMeant(actor, scriptName);
        return document.edit(
                "detach " + name + " " + scriptName, () -> document.withPossibleReferrers(List.of(actor)), () -> {
                    world().lifecycle().remove(slot);
                    return Reply.done("detached " + slot.scriptName() + " from " + Printable.name(actor.name()));
                });
    }

    private Script script(String name) {
        Script script = world().scripts().lookUp(name);
        if (script == null) {
            throw new MoltException(
                    "T" + world().scripts().noSuchScript(Wording.shorten(name)).substring(1));
        }
        return script;
    }

    private LiveWorld world() {
        return session.world();
    }
}
