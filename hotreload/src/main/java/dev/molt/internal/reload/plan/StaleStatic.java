package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A static field whose value may be out of date, because its initializer uses edited code. For example,
 * {@code static int limit = Rules.limit()} is stale after an edit of {@code Rules.limit}.
 *
 * @param field the static field or enum constant, or {@code StaticBlocks.NAME} for the static blocks
 * @param cause the edited method, constructor or static field, as a message names it
 * @param isDirect whether the initializer itself calls or reads something edited, and not through other code
 * @param onlyByConstructors whether only constructors were edited, as when a class gains a field
 */
public record StaleStatic(String className, String field, String cause, boolean isDirect, boolean onlyByConstructors) {

    /**
     * Returns the file's static field initializers that use code outside the JDK, JOML and Molt, such as {@code static
     * int limit = Rules.limit()}. An edit of that code can make the field's value stale.
     */
    static List<MethodSummary.Call> candidatesIn(Unit unit) {
        List<MethodSummary.Call> candidates = new ArrayList<>();
        unit.classes().forEach((name, type) -> {
            if (type.members().containsKey("<clinit>()V")) {
                unit.methods(name).forEach((member, summary) -> {
                    String field = MethodSummary.fieldOf(member);
                    if (field != null
                            && field.indexOf('$') < 0
                            && !summary.calls().stream().allMatch(call -> ReachedCode.isOfThePlatform(call.owner()))) {
                        candidates.add(new MethodSummary.Call(name, member, false));
                    }
                });
            }
        });
        return candidates;
    }

    /**
     * Describes a stale initializer. {@code edits} are all edited methods and initializers, and {@code cause} is one of
     * them that it reaches.
     */
    static StaleStatic of(
            Program program, MethodSummary.Call initializer, MethodSummary.Call cause, Set<MethodSummary.Call> edits) {
        MethodSummary code = requireNonNull(requireNonNull(program.owner(initializer.owner()))
                .methods(initializer.owner())
                .get(initializer.member()));
        String owner = Script.simpleName(ClassSuccessors.dotted(cause.owner()));
        String causeField = MethodSummary.fieldOf(cause.member());
        boolean namesNoField = causeField != null && !causeField.matches("[^$<]+");
        return new StaleStatic(
                initializer.owner(),
                requireNonNull(MethodSummary.fieldOf(initializer.member())),
                namesNoField
                        ? owner
                        : owner + "."
                                + (causeField != null
                                        ? causeField
                                        : cause.member().replaceFirst("\\(.*", "()")),
                code.calls().stream().anyMatch(edits::contains),
                cause.member().startsWith("<init>"));
    }
}
