package dev.molt.internal.control.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Maps current script and field names to those in earlier data, as either may have been renamed since. */
record EarlierNames(ScriptList scripts) {
    /**
     * Finds a component in an actor's earlier data by its script's current name. The data may still use a former name
     * of that script.
     */
    Optional<ComponentData> componentIn(ActorData earlier, String name) {
        return earlier.components().stream()
                .filter(component -> component.script().equals(name))
                .findFirst()
                .or(() -> earlier.components().stream()
                        .filter(component -> {
                            Script script = scripts.findStored(component.script());
                            return script != null && script.name().equals(name);
                        })
                        .findFirst());
    }

    /**
     * Returns the JSON key under which {@code earlier} stores the property that is now called {@code name}. For
     * example, after {@code hp} was renamed to {@code health}, it returns {@code hp}. Returns {@code name} if there is
     * no such key.
     */
    String keyIn(ComponentData earlier, String name) {
        Script script = scripts.findStored(earlier.script());
        if (script == null || earlier.values().has(name)) {
            return name;
        }
        return ComponentData.keysOf(earlier.values()).stream()
                .sorted()
                .filter(key -> {
                    Attribute property = Layout.of(script.type()).property(key);
                    return property != null && property.name().equals(name);
                })
                .findFirst()
                .orElse(name);
    }

    ActorData withNamesOf(ActorData earlier, ActorData live) {
        return live.withComponents(live.components().stream()
                .map(component -> componentIn(earlier, component.script())
                        .map(match -> withNamesOf(match, component))
                        .orElse(component))
                .toList());
    }

    private ComponentData withNamesOf(ComponentData earlier, ComponentData live) {
        UnaryOperator<String> rename = key -> keyIn(earlier, key);
        return new ComponentData(
                earlier.script(),
                live.enabled(),
                withKeys(live.values(), rename),
                live.pinned().stream().map(rename).collect(Collectors.toSet()),
                new ComponentData.Defaults(withKeys(live.defaults().values(), rename), Map.of()),
                live.overrides());
    }

    /**
     * Returns a copy of the JSON object with each key renamed. Two keys may get the same name, if the object has a
     * field under both its current and its former name. The first key's value is then used, which is the live field's.
     */
    private static ObjectNode withKeys(ObjectNode values, UnaryOperator<String> rename) {
        ObjectNode renamed = Json.object();
        values.forEachEntry((key, value) -> renamed.putIfAbsent(rename.apply(key), value));
        return renamed;
    }
}
