package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A part of a class's static initializer that uses something edited.
 *
 * @param field the static field or enum constant that it gives, or {@link StaticBlocks#NAME}
 * @param cause the edited method, constructor or static, for people
 * @param isDirect whether the part itself calls or reads something edited
 * @param onlyByConstructors whether nothing but constructors were edited, as they are when a class gains a field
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

    /** {@code edits} are all the edited methods and initializers, of which {@code cause} is one that this initializer reaches. */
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
