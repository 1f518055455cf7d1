package dev.molt.internal.reload.patch;

import dev.molt.internal.plan.Program;
import dev.molt.internal.plan.ReachedCode;
import dev.molt.internal.plan.Renames;
import dev.molt.internal.plan.Unit;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.script.Script;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds edits to the code by which containers place their keys: {@code hashCode}, {@code equals}, {@code compareTo}, comparators, and
 * all that those call. After such an edit the containers must be filled again, which takes a swap's search of the heap.
 */
final class KeyCode {
    private static final List<String> HASHING = List.of("hashCode()I", "equals(Ljava/lang/Object;)Z");
    private static final List<String> ORDERING = List.of("compareTo(Ljava/lang/Object;)I", "compare(Ljava/lang/Object;Ljava/lang/Object;)I");
    private static final Pattern SORTED_CONTAINER = Pattern.compile(".*(Tree(Map|Set|Multi)|Priority\\w*Queue|SkipList).*");

    /** The running files that have such code, remembered because few do. */
    private final Map<Unit, Boolean> candidates = new WeakHashMap<>();

    /** Refuses an edit of those files that changes how existing keys are placed. */
    void requireUnchanged(Program before, Program after, Set<String> edited) throws NeedsSwap {
        for (Unit unit : before.units().values()) {
            if (!candidates.computeIfAbsent(unit, KeyCode::mayHaveKeyCode)) {
                continue;
            }
            for (String className : unit.classes().keySet()) {
                for (String member : unit.methods(className).keySet()) {
                    ReachedCode old = ReachedCode.from(before, roots(before, className, member));
                    if (old.touches(edited)
                            && !old.sameAs(ReachedCode.from(after, roots(after, className, member)))
                            && (HASHING.contains(member) || mayHaveSortedContainers(before))) {
                        throw new NeedsSwap("code was edited by which " + Script.simpleName(Renames.dotted(className))
                                + (HASHING.contains(member) ? " is found in hash tables" : " orders a sorted container"));
                    }
                }
            }
        }
    }

    private static List<MethodSummary.Call> roots(Program program, String className, String member) {
        Unit owner = program.owner(className);
        MethodSummary method = owner == null ? null : owner.methods(className).get(member);
        if (method == null) {
            return List.of();
        }
        return HASHING.contains(member) || ORDERING.contains(member) ? List.of(new MethodSummary.Call(className, member, false)) : method.comparators();
    }

    private static boolean mayHaveKeyCode(Unit unit) {
        return unit.classes().values().stream()
                .anyMatch(type -> type.mentioned().contains("java/util/Comparator")
                        || Stream.concat(HASHING.stream(), ORDERING.stream()).anyMatch(type.members()::containsKey));
    }

    private static boolean mayHaveSortedContainers(Program program) {
        return program.units().values().stream()
                .flatMap(unit -> unit.classes().values().stream())
                .flatMap(type -> type.mentioned().stream())
                .anyMatch(SORTED_CONTAINER.asMatchPredicate());
    }
}
