package dev.molt.internal.core.livescene;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.scene.StoredReference;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the world's actors and components into references and back. */
@NotRewound
public class WorldScope extends Scope {
    /** Thrown for a reference to a component whose script is missing. It may resolve again once the script is back. */
    public static final class Unavailable extends BadValue {
        private static final long serialVersionUID = 1;

        Unavailable(String cause) {
            super(cause);
        }
    }

    private final ActorRegistry actors;
    private final ScriptList scripts;
    private final IntFunction<@Nullable LiveActor> byId;

    /**
     * Creates a scope in which {@code byId} finds the live actor for an id in the JSON. The two ids can differ, as when
     * a prefab is instantiated.
     */
    WorldScope(ActorRegistry actors, ScriptList scripts, IntFunction<@Nullable LiveActor> byId) {
        this.actors = actors;
        this.scripts = scripts;
        this.byId = byId;
    }

    @Override
    protected @Nullable JsonNode referenceTo(Object target) {
        if (target instanceof LiveActor actor) {
            return actor.alive() ? new StoredReference(actor.id(), null).toJson() : null;
        }
        Slot slot = target instanceof Component component ? Slot.of(component) : null;
        return slot == null || slot.removed()
                ? null
                : new StoredReference(slot.actor().id(), slot.scriptName()).toJson();
    }

    @Override
    protected @Nullable Class<?> classNamed(String name) {
        return scripts.classNamed(name);
    }

    /**
     * Handles a nested value that cannot be loaded. If it is a reference to a component whose script is missing, this
     * throws, so that the whole property is parked, and loaded again when a script returns.
     */
    @Override
    protected void misfit(BadValue problem) {
        if (problem instanceof Unavailable) {
            throw problem;
        }
        super.misfit(problem);
    }

    /**
     * Returns the actor or component that the JSON refers to. The JSON is either a stored reference, or a string with
     * an actor's name or {@code #id}, as typed in a command.
     */
    @Override
    protected Object resolve(JsonNode json, Class<?> type) {
        try {
            StoredReference reference = json.isTextual()
                    ? new StoredReference(actors.resolve(json.textValue()).id(), null)
                    : StoredReference.read(json);
            LiveActor actor = json.isTextual() ? actors.withId(reference.actor()) : byId.apply(reference.actor());
            if (actor == null) {
                throw new BadValue("no actor has the id " + reference.actor() + ".");
            }
            return type == Actor.class ? actor : component(actor, reference, type);
        } catch (BadValue problem) {
            throw problem;
        } catch (MoltException unclear) {
            throw new BadValue(unclear.getMessage());
        }
    }

    private Component component(LiveActor actor, StoredReference reference, Class<?> type) {
        String name = reference.script();
        Slot exact = name == null ? null : actor.slot(name);
        Script wanted = name == null ? null : exact != null ? exact.script() : scripts.lookUpStored(name);
        boolean somethingParked = false;
        for (Slot slot : actor.slots()) {
            Component component = slot.component();
            somethingParked |= component == null;
            if (component != null && type.isInstance(component) && (name == null || slot.script() == wanted)) {
                return component;
            }
        }
        String cause = "the actor '" + actor.name() + "' has no " + reference.describe(type) + ".";
        throw somethingParked ? new Unavailable(cause) : new BadValue(cause);
    }
}
