package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.ClassSuccessors;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the field paths that begin with a class instead of an actor, such as {@code Rules.gravity}. The class may be
 * given by its full or its simple name.
 */
record StaticPaths(LiveWorld world, Generation code) {
    /**
     * Returns the place at that path, or null if the path does not begin with a class. If an actor and a class share a
     * name, the actor takes precedence.
     */
    @Nullable
    Place resolve(List<String> parts) {
        if (parts.isEmpty() || parts.get(0).startsWith("#") || world.find(parts.get(0)) != null) {
            return null;
        }
        Map<String, String> classes = classes();
        for (int end = 1; end <= parts.size(); end++) {
            String name = String.join(".", parts.subList(0, end));
            List<String> matches = classes.containsKey(name)
                    ? List.of(name)
                    : classes.keySet().stream()
                            .filter(full -> full.endsWith("." + name))
                            .toList();
            if (matches.size() > 1) {
                throw new MoltException("'" + name + "' is ambiguous. Use one of: " + Wording.list(matches) + ".");
            }
            if (matches.size() == 1) {
                Class<?> type = requireNonNull(code.load(requireNonNull(classes.get(matches.get(0)))));
                return FieldPath.descend(new ClassPlace(world, type), parts.subList(end, parts.size()));
            }
        }
        refuseMisspeltClass(parts);
        return null;
    }

    /** Returns the full names of the project's classes, with a dot before a nested class. Any thread may call this. */
    List<String> classNames() {
        return List.copyOf(classes().keySet());
    }

    /**
     * Throws an error that suggests a class, if the path's first word looks like a misspelt class name. It does not
     * throw for {@code door.Door.range} or {@code door.position}, whose second word shows that an actor was meant.
     */
    private void refuseMisspeltClass(List<String> parts) {
        List<String> classes = classNames().stream().map(Script::simpleName).toList();
        if (parts.size() < 2 || classes.contains(parts.get(1)) || ActorPlace.NAMES.contains(parts.get(1))) {
            return;
        }
        String first = parts.get(0);
        List<String> actors =
                world.actors().list().stream().map(LiveActor::name).toList();
        if (Wording.nearest(first, classes).isPresent()
                && Wording.nearest(first, actors).isEmpty()) {
            throw new MoltException(
                    "There is no actor or class '" + Wording.shorten(first) + "'." + Wording.suggest(first, classes));
        }
    }

    /**
     * Maps each class's full name, such as {@code game.Door.Lock}, to its JVM internal name, {@code game/Door$Lock}.
     */
    private Map<String, String> classes() {
        Map<String, String> classes = new TreeMap<>();
        code.program().units().values().stream()
                .flatMap(unit -> unit.classes().values().stream())
                .filter(type -> !type.isLocal())
                .map(ClassLinks::name)
                .forEach(name -> classes.put(ClassSuccessors.dotted(name), name));
        return classes;
    }
}
