package dev.molt.internal.core.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.Scalars;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.world.LiveWorld;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The placement, components and properties of every actor at one frame. An actor's key is {@code name#id}, and a
 * property's {@code Script.field}.
 */
public final class ActorValues {
    private static final int SHOWN_DIFFERENCES = 3;

    private final Map<String, ObjectNode> actors = new LinkedHashMap<>();

    /** Reads the present values of the world's actors. No hook runs for this, so it does not change the game. */
    public static ActorValues of(LiveWorld world) {
        ActorValues values = new ActorValues();
        for (LiveActor actor : world.actors().list()) {
            // Reading a property may run script code, such as a custom collection's iterator, so it needs the time
            // limit.
            ObjectNode live =
                    world.faults().onRequest("reading " + actor.name() + " failed", () -> valuesOf(actor, world));
            // Write the JSON and parse it again, so that it equals what a replay file gives. There, NaN is a string.
            values.actors.put(
                    keyOf(actor),
                    Json.parse(Json.line(live)).map(Scalars::object).orElse(live));
        }
        return values;
    }

    public void apply(Check check) {
        check.gone().forEach(actors::remove);
        check.changes()
                .forEach((key, changed) ->
                        actors.computeIfAbsent(key, unused -> Json.object()).setAll(changed));
    }

    /** Returns a {@link Check} that holds only the differences between the earlier values and these. */
    Check since(ActorValues earlier, long frame, @Nullable ObjectNode fields) {
        Set<String> gone = new LinkedHashSet<>();
        earlier.actors.forEach((key, before) -> {
            ObjectNode now = actors.get(key);
            if (now == null || before.propertyStream().anyMatch(value -> !now.has(value.getKey()))) {
                gone.add(key);
            }
        });
        Map<String, ObjectNode> changes = new LinkedHashMap<>();
        actors.forEach((key, now) -> {
            ObjectNode before = gone.contains(key) ? null : earlier.actors.get(key);
            now.forEachEntry((field, value) -> {
                if (before == null || !Json.same(before.get(field), value)) {
                    changes.computeIfAbsent(key, unused -> Json.object()).set(field, value);
                }
            });
        });
        return new Check(frame, List.copyOf(gone), changes, fields);
    }

    /** Returns a {@link Check} that holds all these values, rather than the changes since an earlier check. */
    public Check asCheck(long frame) {
        return since(new ActorValues(), frame, null);
    }

    /**
     * Describes how these values differ from those that a replay stored, if they do. A property that a script has
     * gained since the recording does not count.
     */
    public Optional<String> differenceFrom(ActorValues stored) {
        List<String> found = new ArrayList<>();
        stored.actors.forEach((key, expected) -> {
            ObjectNode actual = actors.get(key);
            if (actual == null) {
                found.add("the actor " + key + " is missing");
                return;
            }
            expected.forEachEntry((field, value) -> {
                JsonNode now = actual.get(field);
                if (!Json.same(now, value)) {
                    found.add(pathOf(key, field) + " is " + (now == null ? "missing" : Wording.shorten(Json.line(now)))
                            + ", but the replay has " + Wording.shorten(Json.line(value)));
                }
            });
        });
        actors.keySet().stream()
                .filter(key -> !stored.actors.containsKey(key))
                .forEach(key -> found.add("the actor " + key + " is not in the replay"));
        return summarize(found);
    }

    static Optional<String> summarize(List<String> found) {
        int more = found.size() - SHOWN_DIFFERENCES;
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(found.stream().limit(SHOWN_DIFFERENCES).collect(Collectors.joining("; "))
                        + (more > 0 ? "; and " + more + " more" : ""));
    }

    /**
     * Returns the property's path as a command takes it, such as {@code ball.Ball.speed}. The actor's id is included
     * only if several actors share its name.
     */
    private String pathOf(String key, String field) {
        String name = key.replaceFirst("#\\d+$", "");
        boolean shared = actors.keySet().stream().anyMatch(other -> other.startsWith(name + "#") && !other.equals(key));
        return (shared ? key : name) + "." + field;
    }

    private static String keyOf(LiveActor actor) {
        return actor.name() + "#" + actor.id();
    }

    private static ObjectNode valuesOf(LiveActor actor, LiveWorld world) {
        ActorData.Placement at = actor.placement();
        LiveActor parent = actor.parent();
        ObjectNode values = Json.object();
        values.putArray("position").add(Json.number(at.x())).add(Json.number(at.y()));
        values.set("rotation", Json.number(at.rotation()));
        values.putArray("scale").add(Json.number(at.scaleX())).add(Json.number(at.scaleY()));
        values.put("layer", at.layer()).put("parent", parent == null ? null : keyOf(parent));
        ArrayNode components = values.putArray("components");
        for (Slot slot : actor.slots()) {
            Component component = slot.component();
            components.add(slot.scriptName() + (component == null ? " (parked)" : slot.enabled() ? "" : " (disabled)"));
            if (component != null) {
                world.scenes()
                        .capture()
                        .properties(component)
                        .forEachEntry((field, value) -> values.set(slot.scriptName() + "." + field, value));
            }
        }
        return values;
    }
}
