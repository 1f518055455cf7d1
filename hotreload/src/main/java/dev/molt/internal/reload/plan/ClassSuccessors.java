package dev.molt.internal.reload.plan;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.InternalNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the named classes of reloaded files with their successors. */
public final class ClassSuccessors {
    private ClassSuccessors() {}

    /**
     * Maps old internal class names to new ones. The successor is the first of these that exists: a new class with a
     * matching {@code @FormerName}, the nested class of the same name in a renamed outer class, the class of the same
     * name, or the only new class with the same simple name, as after a move to another package. Local and anonymous
     * classes are paired elsewhere, by their place in the code.
     */
    public static Map<String, String> of(Change.Step step) {
        List<ClassLinks> newcomers = namedClasses(step, step.after())
                .filter(type -> step.before().owner(type.name()) == null)
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, String> pairs = new HashMap<>();
        List<String> gone = new ArrayList<>();
        List<String> olds =
                namedClasses(step, step.before()).map(ClassLinks::name).sorted().toList();
        // If B has @FormerName("A"), it succeeds the old A even if there is a new class A too. That holds only if the
        // former name matches exactly one old class.
        for (ClassLinks type : List.copyOf(newcomers)) {
            List<String> meant =
                    olds.stream().filter(name -> wasNamed(type, name)).toList();
            if (meant.size() == 1
                    && step.after().owner(meant.get(0)) != null
                    && pairs.putIfAbsent(meant.get(0), type.name()) == null) {
                newcomers.remove(type);
            }
        }
        for (String name : olds) {
            String outer = pairs.get(InternalNames.outerOf(name));
            String namesake = outer + "$" + simpleName(name);
            if (pairs.containsKey(name)) {
                continue;
            }
            if (step.after().owner(name) == null) {
                gone.add(name);
            } else {
                boolean movedAlong =
                        outer != null && newcomers.removeIf(type -> type.name().equals(namesake));
                pairs.put(name, movedAlong ? namesake : name);
            }
        }
        for (String name : gone) {
            String outer = pairs.get(InternalNames.outerOf(name));
            boolean unique = gone.stream()
                            .filter(other -> simpleName(other).equals(simpleName(name)))
                            .count()
                    == 1;
            List<Predicate<ClassLinks>> readings = List.of(
                    type -> wasNamed(type, name),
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

    /** Converts an internal name to the form that scripts are named in: {@code a/B$C} becomes {@code a.B.C}. */
    public static String dotted(String internalName) {
        return Script.nameOf(internalName.replace('/', '.'));
    }

    private static boolean wasNamed(ClassLinks type, String internalName) {
        return type.formerNames().stream()
                .anyMatch(former -> ("." + dotted(internalName)).endsWith("." + dotted(former)));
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
