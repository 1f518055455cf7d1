package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.PrefabLink;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Marks, in an actor's {@link Inspection}, where it differs from its prefab. */
final class PrefabMarks {
    private static final String OVERRIDDEN = "overridden";

    private PrefabMarks() {}

    /**
     * Adds the prefab's name to the actor's panel, and marks what is overridden, added or removed. An instance that a
     * script made gets no marks, as no scene stores its overrides.
     */
    static void addTo(ObjectNode panel, LiveActor actor) {
        PrefabLink link = actor.link();
        if (link == null || !link.isPlaced()) {
            return;
        }
        panel.put("prefab", link.prefabName()).put("prefabRoot", link.root());
        panel.set("removed", Json.strings(new TreeSet<>(link.removed())));
        if (!link.isResolved()) {
            panel.put("unresolved", true);
        }
        mark(panel.path("widgets"), "#" + actor.id(), link.attributes());
        for (JsonNode component : panel.path("components")) {
            Slot slot = actor.slot(component.path("script").asText());
            if (slot != null && !slot.isDerived()) {
                mark((ObjectNode) component, slot, link);
            }
        }
    }

    private static void mark(ObjectNode component, Slot slot, PrefabLink link) {
        Overrides overrides = slot.overrides();
        if (overrides == null) {
            // The component is not from the prefab, so it is "added". If the prefab is missing, that cannot be known.
            component.put(link.isResolved() ? "added" : OVERRIDDEN, true);
        } else if (overrides.any()) {
            component.put(OVERRIDDEN, true);
            mark(component.path("widgets"), new ComponentPlace(slot).path(), overrides.keys());
            if (overrides.enabled() && component.path("enabled") instanceof ObjectNode flag) {
                flag.put(OVERRIDDEN, true);
            }
        }
    }

    private static void mark(JsonNode widgets, String owner, Set<String> names) {
        Set<String> fields = names.stream().map(name -> owner + "." + name).collect(Collectors.toSet());
        for (JsonNode widget : widgets) {
            if (fields.contains(widget.path("field").asText())) {
                ((ObjectNode) widget).put(OVERRIDDEN, true);
            }
        }
    }
}
