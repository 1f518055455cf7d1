package dev.molt.internal.edit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.json.Json;
import dev.molt.internal.report.MoltException;
import dev.molt.internal.scene.ActorData;
import dev.molt.internal.scene.ComponentData;
import dev.molt.internal.scene.SceneData;
import dev.molt.internal.world.ActorChange;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values marked with {@code keep}, as changes to the scene that stop will rebuild. */
final class Kept {
    /** A null script means one of the actor's own attributes; no steps, the whole component. */
    private record Mark(int actor, @Nullable String script, List<String> steps) {}

    private final Set<Mark> marks = new LinkedHashSet<>();
    private final Map<Integer, ActorChange> changes = new LinkedHashMap<>();

    List<ActorChange> changes() {
        return changes.values().stream()
                .filter(change -> !requireNonNull(change.before())
                        .data()
                        .sameAs(requireNonNull(change.after()).data()))
                .toList();
    }

    /** Takes the value as it is now. */
    void mark(SceneData atPlay, ActorData live, @Nullable String script, List<String> steps) {
        Mark mark = new Mark(live.id(), script, steps);
        ActorData original = atPlay.actors().stream()
                .filter(actor -> actor.id() == live.id())
                .findFirst()
                .orElseThrow(() -> new MoltException("'" + live.name()
                        + "' is not part of the scene, so it ends with play. Spawn it while stopped."));
        ActorChange earlier = changes.get(live.id());
        ActorData patched = patch(
                earlier == null ? original : requireNonNull(earlier.after()).data(), live, mark);
        Set<Integer> ids = atPlay.actors().stream().map(ActorData::id).collect(Collectors.toSet());
        if (patched.components().stream()
                .flatMap(component -> component.values().findValues("actor").stream())
                .anyMatch(id -> id.isInt() && !ids.contains(id.intValue()))) {
            throw new MoltException("This value refers to an actor that ends with play, so it cannot be kept.");
        }
        marks.add(mark);
        changes.put(live.id(), change(original, patched));
    }

    /** A later edit of a marked value is kept too. What the game itself does to it is not. */
    void follow(List<ActorChange> edits) {
        for (ActorChange edit : edits) {
            for (Mark mark : marks) {
                ActorChange kept = changes.get(edit.id());
                if (mark.actor == edit.id()
                        && kept != null
                        && edit.before() != null
                        && edit.after() != null
                        && (mark.script == null
                                || hasScript(edit.before().data(), mark)
                                        && hasScript(edit.after().data(), mark))) {
                    ActorData base = requireNonNull(kept.after()).data();
                    ActorData patched = patch(base, edit.after().data(), mark);
                    if (!patched.sameAs(patch(base, edit.before().data(), mark))) {
                        changes.put(
                                edit.id(), change(requireNonNull(kept.before()).data(), patched));
                    }
                }
            }
        }
    }

    SceneData applyTo(SceneData scene) {
        return new SceneData(scene.actors().stream()
                .map(actor -> changes.containsKey(actor.id())
                        ? requireNonNull(changes.get(actor.id()).after()).data()
                        : actor)
                .toList());
    }

    void clear() {
        marks.clear();
        changes.clear();
    }

    private static ActorChange change(ActorData from, ActorData to) {
        return new ActorChange(from.id(), new ActorChange.Standing(from, -1), new ActorChange.Standing(to, -1));
    }

    private static boolean hasScript(ActorData actor, Mark mark) {
        return actor.components().stream()
                .anyMatch(component -> component.script().equals(mark.script));
    }

    private static ActorData patch(ActorData base, ActorData live, Mark mark) {
        if (mark.script == null) {
            return withAttribute(base, live, mark.steps);
        }
        if (!hasScript(base, mark) || !hasScript(live, mark)) {
            throw new MoltException(mark.script + " is not part of the scene on '" + live.name()
                    + "', so it ends with play. Attach it while stopped.");
        }
        ComponentData source = live.components().stream()
                .filter(component -> component.script().equals(mark.script))
                .findFirst()
                .orElseThrow();
        return base.withComponents(base.components().stream()
                .map(each -> each.script().equals(mark.script) ? withValue(each, source, mark.steps) : each)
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
                base.components());
    }

    private static ComponentData withValue(ComponentData base, ComponentData live, List<String> steps) {
        boolean isFlag = steps.equals(List.of("enabled")) && !live.values().has("enabled");
        if (!steps.isEmpty() && !isFlag && !live.values().has(steps.get(0))) {
            throw new MoltException("'" + steps.get(0)
                    + "' is not a property, so a scene cannot hold it. Make it public, or mark it @Property.");
        }
        ObjectNode values = isFlag ? base.values() : (ObjectNode) merge(base.values(), live.values(), steps);
        // A kept value was chosen, even if it equals the default that the script had when play began.
        Set<String> pinned = new HashSet<>(base.pinned());
        ComponentData.keysOf(values).stream()
                .filter(key -> !Json.same(values.get(key), base.values().get(key))
                        && !live.isImplicit(key)
                        && Json.same(values.get(key), base.defaults().values().get(key)))
                .forEach(pinned::add);
        return new ComponentData(
                base.script(),
                isFlag || steps.isEmpty() ? live.enabled() : base.enabled(),
                values,
                pinned,
                base.defaults());
    }

    /** The base with the live value at that path; where the path leads nowhere, the live value from there up. */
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
