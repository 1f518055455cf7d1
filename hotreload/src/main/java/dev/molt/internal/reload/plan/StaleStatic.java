package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;

/**
 * A static final whose initializer uses something that was edited.
 *
 * @param cause the edited method, constructor or static, for people
 * @param isEditedItself whether its own initializer was edited too
 * @param onlyByConstructors whether nothing but constructors were edited, as they are when a class gains a field
 * @param isTableOfItsEnum whether it stands in an enum, and is made from constants of that enum which were edited
 */
public record StaleStatic(
        String className,
        String field,
        String cause,
        boolean isEditedItself,
        boolean onlyByConstructors,
        boolean isTableOfItsEnum) {

    /** The static finals of a file whose initializers use other code than the platform's. */
    static List<MethodSummary.Call> candidatesIn(Unit unit) {
        List<MethodSummary.Call> candidates = new ArrayList<>();
        unit.classes()
                .forEach((name, type) -> unit.methods(name).forEach((member, summary) -> {
                    String field = MethodSummary.fieldOf(member);
                    if (field != null
                            && field.indexOf('$') < 0
                            && ReachedCode.isFinal(type, field)
                            && !summary.calls().stream().allMatch(call -> ReachedCode.isOfThePlatform(call.owner()))) {
                        candidates.add(new MethodSummary.Call(name, member, false));
                    }
                }));
        return candidates;
    }

    /** {@code edits} are all the edited methods and initializers, of which {@code cause} is one that this initializer reaches. */
    static StaleStatic of(
            Program program,
            Program after,
            MethodSummary.Call initializer,
            MethodSummary.Call cause,
            List<MethodSummary.Call> edits) {
        Predicate<MethodSummary.Call> isSibling = edit -> edit.owner().equals(initializer.owner())
                && MethodSummary.fieldOf(edit.member()) != null
                && !edit.member().equals(initializer.member());
        boolean inEnum =
                (requireNonNull(program.classNamed(initializer.owner())).access() & Opcodes.ACC_ENUM) != 0;
        String owner = Script.simpleName(Renames.dotted(cause.owner()));
        String causeField = MethodSummary.fieldOf(cause.member());
        return new StaleStatic(
                initializer.owner(),
                requireNonNull(MethodSummary.fieldOf(initializer.member())),
                owner + "." + (causeField != null ? causeField : cause.member().replaceFirst("\\(.*", "()")),
                edits.contains(initializer),
                cause.member().startsWith("<init>"),
                inEnum
                        && edits.stream().anyMatch(isSibling)
                        && ReachedCode.during(program, initializer.owner(), initializer.member())
                                .editedIn(after)
                                .stream()
                                .anyMatch(isSibling));
    }
}
