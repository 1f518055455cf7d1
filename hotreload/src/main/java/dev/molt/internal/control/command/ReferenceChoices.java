package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.Script;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the actors or components that a reference field may be set to. */
final class ReferenceChoices {
    private ReferenceChoices() {}

    /** Each choice has a {@code label}, and the {@code value} that {@code set} takes for it. */
    static ArrayNode of(List<LiveActor> actors, Class<?> type) {
        ArrayNode choices = Json.array();
        for (LiveActor actor : actors) {
            if (type == Actor.class) {
                add(choices, actor).put("actor", actor.id());
            }
            for (Slot slot : actor.slots()) {
                if (type.isInstance(slot.component())) {
                    add(choices, slot.component()).put("actor", actor.id()).put("script", slot.scriptName());
                }
            }
        }
        return choices;
    }

    /**
     * Returns the label that the inspector shows for a reference, such as {@code door #3}. It is empty for anything but
     * a live actor or component.
     */
    static Optional<String> caption(@Nullable Object target) {
        if (target instanceof LiveActor actor && actor.alive()) {
            return Optional.of(actor.name() + " #" + actor.id());
        }
        Slot slot = target instanceof Component component ? Slot.of(component) : null;
        return slot == null || slot.removed()
                ? Optional.empty()
                : caption(slot.actor()).map(actor -> actor + " (" + Script.simpleName(slot.scriptName()) + ")");
    }

    private static ObjectNode add(ArrayNode choices, @Nullable Object target) {
        return choices.addObject().put("label", caption(target).orElse("")).putObject("value");
    }
}
