package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.plan.ClassSuccessors;
import dev.molt.internal.reload.plan.FileFeature;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds <em>key code</em>, by which maps and sets hash or sort their keys: {@code hashCode}, {@code equals},
 * {@code compareTo}, comparators, and all that those call. After an edit of key code, the containers must be refilled.
 * That needs a swap, because only a swap searches the heap for them.
 */
public final class KeyCode {
    /** A method from which key code is reached. {@code calls} picks the relevant calls from the method's summary. */
    private record Root(String className, String member, Function<MethodSummary, List<MethodSummary.Call>> calls) {
        ReachedCode in(Program program) {
            Unit owner = program.owner(className);
            MethodSummary method =
                    owner == null ? null : owner.methods(className).get(member);
            return ReachedCode.from(program, method == null ? List.of() : calls.apply(method));
        }
    }

    private KeyCode() {}

    /** Whether containers may place their keys by a field of one of those names. */
    public static boolean readsAny(Program program, Set<String> fieldNames) {
        return !fieldNames.isEmpty()
                && rootsIn(program).stream().anyMatch(root -> root.in(program).readsAny(fieldNames));
    }

    /** Throws {@link NeedsSwap} if key code was edited, or if the edit changes the value of a field that it reads. */
    static void requireUnchanged(Program before, Program after, ProgramDiff diff) throws NeedsSwap {
        Set<String> edited = diff.files().keySet();
        Set<String> editedFields = diff.fields().stream()
                .filter(change -> change instanceof FieldChange.Edited edit
                        && edit.fate() != FieldFate.KEEP
                        && !edit.field().resets())
                .map(change -> change.field().name())
                .collect(Collectors.toSet());
        for (Root root : edited.isEmpty() ? List.<Root>of() : rootsIn(before)) {
            ReachedCode old = root.in(before);
            if (old.readsAny(editedFields) || old.touches(edited) && !old.sameAs(root.in(after))) {
                throw new NeedsSwap(
                        edited.iterator().next(),
                        "code was edited by which "
                                + Script.simpleName(ClassSuccessors.dotted(root.className.replaceFirst("\\$\\d.*", "")))
                                + (FileFeature.HASHING_METHODS.contains(root.member)
                                        ? " is found in hash tables"
                                        : " orders a sorted container"));
            }
        }
    }

    private static List<Root> rootsIn(Program program) {
        boolean sorts = !program.filesWith(FileFeature.SORTED_CONTAINER).isEmpty();
        List<Root> roots = new ArrayList<>();
        for (Root method : methodsOf(program, FileFeature.KEY_CODE, MethodSummary::comparators)) {
            if (FileFeature.HASHING_METHODS.contains(method.member)
                    || sorts && FileFeature.ORDERING_METHODS.contains(method.member)) {
                roots.add(new Root(
                        method.className,
                        method.member,
                        any -> List.of(new MethodSummary.Call(method.className, method.member, false))));
            } else if (sorts && !summaryOf(program, method).comparators().isEmpty()) {
                roots.add(method);
            }
        }
        // If a comparator is built from a stored function, as in Comparator.comparing(key), any function in the program
        // could be that one.
        if (sorts
                && methodsOf(program, FileFeature.KEY_CODE, MethodSummary::comparators).stream()
                        .anyMatch(method -> summaryOf(program, method).comparesByStoredFunction())) {
            roots.addAll(methodsOf(program, FileFeature.KEY_FUNCTION, MethodSummary::keyFunctions));
            for (String function : MethodSummary.KEY_FUNCTIONS) {
                program.subtypes(function)
                        .forEach(name -> requireNonNull(program.classNamed(name)).members().keySet().stream()
                                .filter(member -> member.startsWith("apply"))
                                .forEach(member -> roots.add(new Root(
                                        name, member, any -> List.of(new MethodSummary.Call(name, member, false))))));
            }
        }
        return roots;
    }

    private static List<Root> methodsOf(
            Program program, FileFeature trait, Function<MethodSummary, List<MethodSummary.Call>> calls) {
        return program.filesWith(trait).stream()
                .map(path -> requireNonNull(program.unit(path)))
                .flatMap(unit -> unit.classes().keySet().stream()
                        .flatMap(name -> unit.methods(name).keySet().stream()
                                .filter(member -> MethodSummary.fieldOf(member) == null)
                                .map(member -> new Root(name, member, calls))))
                .toList();
    }

    private static MethodSummary summaryOf(Program program, Root method) {
        return requireNonNull(requireNonNull(program.owner(method.className))
                .methods(method.className)
                .get(method.member));
    }
}
