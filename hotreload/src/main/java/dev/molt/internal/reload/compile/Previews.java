package dev.molt.internal.reload.compile;

import java.util.Arrays;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.IProblem;

/** Explains the errors that come from preview features of Java. */
final class Previews {
    static final String UNSUPPORTED = "Molt does not support preview features, so write it without.";

    /** The errors that JDT gives for a primitive in a pattern or a switch. They do not say that this is a preview. */
    private static final Set<Integer> OF_PATTERNS = Set.of(
            IProblem.IncompatibleTypesInConditionalOperator,
            IProblem.PatternTypeMismatch,
            IProblem.IncorrectSwitchType17,
            IProblem.UnexpectedTypeinSwitchPattern,
            IProblem.RecordPatternMismatch);

    private Previews() {}

    /**
     * Returns a sentence to append to the compile error if a preview feature caused it, and otherwise an empty string.
     */
    static String hintFor(CategorizedProblem problem) {
        return OF_PATTERNS.contains(problem.getID())
                        && Arrays.stream(problem.getArguments())
                                .anyMatch(type -> type.matches("boolean|byte|short|char|int|long|float|double"))
                ? ". This primitive in a pattern or a switch needs a preview feature of Java. " + UNSUPPORTED
                : "";
    }
}
