package dev.molt.internal.reload.plan;

import dev.molt.internal.core.script.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the named classes of reloaded files with their successors. */
public final class Renames {
    private Renames() {}

    /**
     * From old internal name to new. A class is paired with the one of the same name; else with a new class that gives
     * it as a former name; else with its namesake in its outer class's successor; else with the one new class of the
     * same simple name. Local and anonymous classes are paired by their place in the code, elsewhere.
     */
    public static Map<String, String> of(Change.Step step) {
        List<ClassLinks> newcomers = namedClasses(step, step.after())
                .filter(type -> step.before().owner(type.name()) == null)
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, String> pairs = new HashMap<>();
        List<String> gone = new ArrayList<>();
        namedClasses(step, step.before()).map(ClassLinks::name).sorted().forEach(name -> {
            if (step.after().owner(name) != null) {
                pairs.put(name, name);
            } else {
                gone.add(name);
            }
        });
        for (String name : gone) {
            String outer = pairs.get(name.substring(0, Math.max(0, name.lastIndexOf('$'))));
            boolean unique = gone.stream()
                            .filter(other -> simpleName(other).equals(simpleName(name)))
                            .count()
                    == 1;
            List<Predicate<ClassLinks>> readings = List.of(
                    type -> type.formerNames().stream()
                            .anyMatch(former -> ("." + dotted(name)).endsWith("." + dotted(former))),
                    type -> outer != null && type.name().equals(outer + "$" + simpleName(name)),
                    type -> unique && simpleName(type.name()).equals(simpleName(name)));
            for (Predicate<ClassLinks> reading : readings) {
                List<ClassLinks> matches = newcomers.stream().filter(reading).toList();
                if (matches.size() == 1) {
                    pairs.put(name, matches.get(0).name());
                    newcomers.remove(matches.get(0));
                    break;
                }
            }
        }
        return pairs;
    }

    /** As scripts are named: with dots for packages and for nesting. */
    public static String dotted(String internalName) {
        return Script.nameOf(internalName.replace('/', '.'));
    }

    private static String simpleName(String internalName) {
        return Script.simpleName(dotted(internalName));
    }

    private static Stream<ClassLinks> namedClasses(Change.Step step, Program program) {
        return step.reloaded().stream()
                .map(program::unit)
                .filter(Objects::nonNull)
                .flatMap(unit -> unit.classes().values().stream())
                .filter(type -> !type.isLocal() && !type.name().matches(".*\\$\\d.*"));
    }
}
