package dev.molt.internal.control.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.reload.rename.NameMigration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The path of a value marked with {@code keep}, under the names that it had when play began.
 *
 * @param script null for one of the actor's own attributes
 * @param steps the keys and indexes that lead to the value; empty for the whole component
 */
record KeptPath(int actor, @Nullable String script, List<String> steps) {
    /** Whether the marked value exists. Its component may have been detached, or its field removed. */
    boolean existsIn(ActorData data) {
        return script == null
                || data.components().stream()
                        .anyMatch(component -> component.script().equals(script)
                                && (steps.isEmpty()
                                        || steps.equals(List.of("enabled"))
                                        || component.values().has(steps.get(0))));
    }

    KeptPath migrated(NameMigration migration, ScriptList scripts) {
        Script today = script == null ? null : scripts.findStored(migration.script(script));
        if (script == null || today == null) {
            return this;
        }
        List<String> path = new ArrayList<>(steps);
        if (!path.isEmpty()) {
            path.set(0, migration.keys(today, Set.of(path.get(0))).apply(path.get(0)));
        }
        return new KeptPath(actor, migration.script(script), path);
    }

    private boolean hasScript(ActorData data) {
        return data.components().stream()
                .anyMatch(component -> component.script().equals(script));
    }

    /** Returns {@code base}, the actor as the scene has it, with the value at this path taken from {@code live}. */
    ActorData patch(ActorData base, ActorData live) {
        if (script == null) {
            return withAttribute(base, live, steps);
        }
        if (!hasScript(base) || !hasScript(live)) {
            throw new MoltException(script + " is not part of the scene on '" + live.name()
                    + "', so it ends with play. Attach it while stopped.");
        }
        ComponentData source = live.components().stream()
                .filter(component -> component.script().equals(script))
                .findFirst()
                .orElseThrow();
        return base.withComponents(base.components().stream()
                .map(each -> each.script().equals(script) ? withValue(each, source, steps) : each)
                .toList());
    }

    private static ActorData withAttribute(ActorData base, ActorData live, List<String> steps) {
        if (steps.get(0).equals("parent")) {
            throw new MoltException("A parent cannot be kept. Set it while stopped.");
        }
        String path = String.join(".", steps);
        Function<String, ActorData.Placement> source =
                part -> (part.equals(path) || part.startsWith(path + ".") ? live : base).placement();
        return new ActorData(
                base.id(),
                path.equals("name") ? live.name() : base.name(),
                base.parent(),
                new ActorData.Placement(
                        source.apply("position.x").x(),
                        source.apply("position.y").y(),
                        source.apply("rotation").rotation(),
                        source.apply("scale.x").scaleX(),
                        source.apply("scale.y").scaleY(),
                        source.apply("layer").layer()),
                base.components(),
                base.link());
    }

    private static ComponentData withValue(ComponentData base, ComponentData live, List<String> steps) {
        boolean isFlag = steps.equals(List.of("enabled")) && !live.values().has("enabled");
        if (!steps.isEmpty() && !isFlag && !live.values().has(steps.get(0))) {
            throw new MoltException("'" + steps.get(0)
                    + "' is not a property, so a scene cannot hold it. Make it public, or mark it @Property.");
        }
        ObjectNode values = isFlag ? base.values() : (ObjectNode) merge(base.values(), live.values(), steps);
        // Write a kept value to the file even if it equals the default that the script had when play began.
        Set<String> pinned = new HashSet<>(base.pinned());
        ComponentData.keysOf(values).stream()
                .filter(key -> (steps.isEmpty() || steps.get(0).equals(key))
                        && !live.isImplicit(key)
                        && Json.same(values.get(key), base.defaults().values().get(key)))
                .forEach(pinned::add);
        return new ComponentData(
                base.script(),
                isFlag || steps.isEmpty() ? live.enabled() : base.enabled(),
                values,
                pinned,
                base.defaults(),
                base.overrides());
    }

    /**
     * Returns {@code base} with the value at that path taken from {@code live}. If the path cannot be followed to its
     * end, as for an index that only the live list has, the whole enclosing value is taken.
     */
    private static JsonNode merge(JsonNode base, JsonNode live, List<String> steps) {
        if (steps.isEmpty()) {
            return live;
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        if (base instanceof ObjectNode object && live.has(step)) {
            return object.deepCopy().set(step, merge(base.path(step), live.path(step), rest));
        }
        int index = step.matches("\\d{1,9}")
                ? Integer.parseInt(step)
                : List.of("x", "y", "z", "w").indexOf(step);
        if (base instanceof ArrayNode array && base.has(index) && live.has(index)) {
            ArrayNode copy = array.deepCopy();
            copy.set(index, merge(base.path(index), live.path(index), rest));
            return copy;
        }
        return live;
    }
}
