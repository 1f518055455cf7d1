package dev.molt.internal.reload.rename;

import dev.molt.internal.reload.bytecode.InternalNames;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/**
 * Guesses which new class each vanished one was renamed to, by its outer class, modifiers and members.
 * {@link RenameFinder} then checks the guess against the code.
 */
final class ClassMatcher {
    private ClassMatcher() {}

    /** Maps old internal names to new: the {@code known} pairs, and each class for which exactly one candidate fits. */
    static Map<String, String> of(Map<String, ClassNode> olds, Map<String, ClassNode> news, Map<String, String> known) {
        Map<String, String> pairs = new TreeMap<>(known);
        // Sorted by name, a class comes after the one that it is nested in.
        for (ClassNode old : new TreeMap<>(olds).values()) {
            String outer = InternalNames.outerOf(old.name);
            String newOuter = pairs.getOrDefault(outer, outer);
            String namesake = newOuter + old.name.substring(outer.length());
            if (pairs.containsKey(old.name)) {
                continue;
            }
            if (news.containsKey(namesake)) {
                pairs.put(old.name, namesake);
                continue;
            }
            List<ClassNode> rivals = alike(old, outer, olds, name -> !pairs.containsKey(name));
            List<ClassNode> candidates = alike(old, newOuter, news, name -> !pairs.containsValue(name));
            if (rivals.size() > 1 || candidates.size() > 1) {
                rivals = withSameMembers(old, rivals);
                candidates = withSameMembers(old, candidates);
            }
            if (rivals.size() == 1 && candidates.size() == 1) {
                pairs.put(old.name, candidates.get(0).name);
            }
        }
        return pairs;
    }

    /**
     * Whether the class is neither local nor anonymous. Local and anonymous classes are matched by their place in the
     * code, and need no former name.
     */
    static boolean isNamed(String name) {
        return !name.matches(".*\\$\\d.*");
    }

    private static List<ClassNode> alike(
            ClassNode model, String outer, Map<String, ClassNode> classes, Predicate<String> isFree) {
        return classes.values().stream()
                .filter(type -> InternalNames.outerOf(type.name).equals(outer)
                        && isFree.test(type.name)
                        && type.access == model.access
                        && type.fields.size() == model.fields.size()
                        && type.methods.size() == model.methods.size())
                .toList();
    }

    private static List<ClassNode> withSameMembers(ClassNode model, List<ClassNode> classes) {
        return classes.stream()
                .filter(type -> members(type).equals(members(model)))
                .toList();
    }

    private static List<String> members(ClassNode type) {
        return Stream.concat(
                        type.fields.stream().map(field -> field.name),
                        type.methods.stream().map(method -> method.name))
                .toList();
    }
}
