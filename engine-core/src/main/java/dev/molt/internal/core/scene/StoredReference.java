package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.script.Script;
import org.jspecify.annotations.Nullable;

/** A reference as a scene file stores it: {@code {"actor": 1}}, with a {@code "script"} too for a component. */
public record StoredReference(int actor, @Nullable String script) {
    public static StoredReference read(JsonNode json) {
        if (!json.has("actor") || json.size() != (json.has("script") ? 2 : 1)) {
            throw BadValue.expected("a reference such as {\"actor\": 1, \"script\": \"Door\"}", json);
        }
        return new StoredReference(
                Scalars.integer(json.get("actor")), json.has("script") ? Scalars.text(json.get("script")) : null);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("actor", actor);
        return script == null ? json : json.put("script", script);
    }

    /**
     * Describes what this reference should point to, for an error message. {@code type} is the type of the field that
     * holds the reference. A reference to the script Door gives "Door", or "Door that is a Switchable" if the field's
     * type is Switchable.
     */
    public String describe(Class<?> type) {
        return script == null || Script.simpleName(script).equals(type.getSimpleName())
                ? type.getSimpleName()
                : script + " that is a " + type.getSimpleName();
    }
}
