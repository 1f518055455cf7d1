package dev.molt.internal.control.command;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorRegistry;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A resolved {@code FIELD} argument of a command. It is {@code actor.Script.field}, an actor's attribute such as
 * {@code door.position}, or {@code Class.field} for a static. It may continue with {@code .name} and {@code [index]}.
 *
 * @param actor null if the path begins with a class
 * @param steps the parts of the path after the script, or after the actor if there is no script
 */
record FieldPath(@Nullable LiveActor actor, @Nullable Slot slot, List<String> steps, Place place) {
    static FieldPath resolve(String text, StaticPaths statics) {
        List<String> parts = split(text);
        Place place = parts.size() < 2 ? null : statics.resolve(parts);
        return place == null ? resolve(text, statics.world().actors()) : new FieldPath(null, null, List.of(), place);
    }

    private static FieldPath resolve(String text, ActorRegistry actors) {
        List<String> parts = split(text);
        if (parts.size() < 2) {
            throw new MoltException(
                    "'" + Wording.shorten(text) + "' is not a field. Write actor.Script.field, or actor.position.");
        }
        LiveActor actor = actors.resolve(parts.get(0));
        int end = endOfScript(actor, parts);
        String name = String.join(".", parts.subList(1, end));
        if (ActorPlace.NAMES.contains(name) && actor.slot(name) == null) {
            return new FieldPath(
                    actor,
                    null,
                    parts.subList(1, parts.size()),
                    descend(new ActorPlace(actor, name), parts.subList(2, parts.size())));
        }
        Slot slot = slotMeant(actor, name);
        List<String> steps = parts.subList(end, parts.size());
        return new FieldPath(actor, slot, steps, descend(new ComponentPlace(slot), steps));
    }

    /**
     * Given a path that was split at its dots, returns the index of the first part after the script's name. That is 2
     * for {@code door.Door.range}, and 3 for {@code door.game.Door.range}, where the name includes a package.
     */
    static int endOfScript(LiveActor actor, List<String> parts) {
        return IntStream.rangeClosed(2, Math.min(parts.size(), Json.MAX_DEPTH))
                .filter(i -> actor.slot(String.join(".", parts.subList(1, i))) != null)
                .findFirst()
                .orElse(2);
    }

    /** The actor's component with that full or simple script name, parked or not. */
    static Slot slotMeant(LiveActor actor, String name) {
        Slot exact = actor.slot(name);
        List<Slot> matches = exact != null
                ? List.of(exact)
                : actor.slots().stream()
                        .filter(slot -> slot.scriptName().endsWith("." + name))
                        .toList();
        if (matches.size() == 1) {
            return matches.get(0);
        }
        if (matches.isEmpty()) {
            List<String> names = actor.slots().stream()
                    .map(slot -> Script.simpleName(slot.scriptName()))
                    .collect(Collectors.toCollection(ArrayList::new));
            Wording.nearest(name, ActorPlace.NAMES).ifPresent(names::add);
            throw new MoltException("'" + actor.name() + "' has no component '" + Wording.shorten(name) + "'."
                    + Wording.suggest(name, names));
        }
        throw new MoltException("'" + name + "' is ambiguous. Use one of: "
                + Wording.list(matches.stream().map(Slot::scriptName).toList()) + ".");
    }

    /**
     * Discards the parked value, if any, of the property that this path leads into. That is JSON from the scene file
     * which did not fit the property. Call it after setting the property, so that the next save writes the new value.
     */
    void unpark() {
        if (slot != null && !steps.isEmpty()) {
            slot.unpark(steps.get(0));
        }
    }

    static Place descend(Place start, List<String> steps) {
        Place place = start;
        for (String step : steps) {
            place = place.child(step);
        }
        return place;
    }

    static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            boolean bracketed = !parts.isEmpty() && text.charAt(at) == '[';
            int start = parts.isEmpty() ? at : at + 1;
            int end =
                    start < text.length() && Words.isQuote(text.charAt(start)) ? Words.endOfQuote(text, start) : start;
            while (end < text.length() && (bracketed ? "]" : ".[").indexOf(text.charAt(end)) < 0) {
                end++;
            }
            if (end == start
                    || bracketed && end == text.length()
                    || !parts.isEmpty() && !bracketed && text.charAt(at) != '.'
                    || parts.size() > Json.MAX_DEPTH) {
                throw new MoltException("'" + Wording.shorten(text)
                        + "' is not a field. Write actor.Script.field, with .name and [index] to go deeper.");
            }
            parts.add(Words.unquote(text.substring(start, end)));
            at = bracketed ? end + 1 : end;
        }
        return parts;
    }
}
