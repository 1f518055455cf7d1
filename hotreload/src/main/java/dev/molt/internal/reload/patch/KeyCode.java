package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.diff.FieldChange;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.diff.ProgramDiff;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.plan.Renames;
import dev.molt.internal.reload.plan.Trait;
import dev.molt.internal.reload.plan.Unit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds edits to the code by which containers place their keys: {@code hashCode}, {@code equals}, {@code compareTo}, comparators, and
 * all that those call. After such an edit the containers must be filled again, which takes a swap's search of the heap.
 */
final class KeyCode {
    private KeyCode() {}

    /** Refuses an edit of code, or of the live values of fields, that changes how existing keys are placed. */
    static void requireUnchanged(Program before, Program after, ProgramDiff diff) throws NeedsSwap {
        Set<String> edited = diff.files().keySet();
        if (edited.isEmpty()) {
            return;
        }
        Set<String> editedFields = diff.fields().stream()
                .filter(change -> change instanceof FieldChange.Edited edit
                        && edit.fate() != FieldFate.KEEP
                        && !edit.field().resets())
                .map(change -> change.field().name())
                .collect(Collectors.toSet());
        boolean sorts = !before.filesWith(Trait.SORTED_CONTAINER).isEmpty();
        for (String path : before.filesWith(Trait.KEY_CODE)) {
            Unit unit = requireNonNull(before.unit(path));
            for (String className : unit.classes().keySet()) {
                for (String member : unit.methods(className).keySet()) {
                    boolean hashes = Trait.HASHING_METHODS.contains(member);
                    ReachedCode old =
                            ReachedCode.from(before, hashes || sorts ? roots(before, className, member) : List.of());
                    if (old.readsAny(editedFields)
                            || old.touches(edited)
                                    && !old.sameAs(ReachedCode.from(after, roots(after, className, member)))) {
                        throw new NeedsSwap(
                                edited.iterator().next(),
                                "code was edited by which " + Script.simpleName(Renames.dotted(className))
                                        + (hashes ? " is found in hash tables" : " orders a sorted container"));
                    }
                }
            }
        }
    }

    private static List<MethodSummary.Call> roots(Program program, String className, String member) {
        Unit owner = program.owner(className);
        MethodSummary method = owner == null ? null : owner.methods(className).get(member);
        if (method == null || MethodSummary.fieldOf(member) != null) {
            return List.of();
        }
        return Trait.HASHING_METHODS.contains(member) || Trait.ORDERING_METHODS.contains(member)
                ? List.of(new MethodSummary.Call(className, member, false))
                : method.comparators();
    }
}
