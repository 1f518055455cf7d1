package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds {@code "parked": true} to each saved component that has a parked value which does not fit its field, such as 2.5
 * for a field that is now an int. Without that flag, loading would treat the value as a typo, and reject the scene.
 */
@NotRewound
final class Misfits extends Scope {
    static final String KEY = "parked";

    private final ScriptList scripts;
    private final Map<String, Optional<Script>> known = new HashMap<>();

    Misfits(ScriptList scripts) {
        this.scripts = scripts;
    }

    /** Adds the mark to the components that need it, in an actor's JSON and in that of its children. */
    void markIn(JsonNode entry) {
        for (JsonNode component : entry.path("components")) {
            if (component.has("properties") && hasMisfit(component)) {
                ((ObjectNode) component).put(KEY, true);
            }
        }
        entry.path("children").forEach(this::markIn);
    }

    private boolean hasMisfit(JsonNode component) {
        Script script = known.computeIfAbsent(
                        component.path("script").asText(), name -> Optional.ofNullable(scripts.findStored(name)))
                .orElse(null);
        if (script == null || script.overrides(Hook.DESERIALIZE)) {
            return false;
        }
        try {
            component.path("properties").forEachEntry((key, value) -> {
                Attribute property = Layout.of(script.type()).property(key);
                if (property != null) {
                    property.type().read(value, null, this);
                }
            });
            return false;
        } catch (BadValue misfit) {
            return true;
        }
    }

    @Override
    protected boolean checksOnly() {
        return true;
    }

    @Override
    protected void unknownKey(BadValue problem) {
        // Ignore an unknown key in an object that a property holds, such as a record. Loading always parks its value,
        // so the component needs no "parked": true flag to keep the scene from being rejected.
    }

    @Override
    protected void misfit(BadValue problem) {
        // Ignore a value that does not fit its field in an object that a property holds, such as a record. Loading
        // always parks it, so the component needs no "parked": true flag to keep the scene from being rejected.
    }

    @Override
    protected @Nullable JsonNode referenceTo(Object target) {
        return null;
    }

    @Override
    protected @Nullable Object resolve(JsonNode reference, Class<?> type) {
        return StoredReference.read(reference);
    }
}
