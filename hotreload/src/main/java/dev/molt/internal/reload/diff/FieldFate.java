package dev.molt.internal.reload.diff;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What becomes of the value of a field that both versions of a class have. */
public enum FieldFate {
    /** The field keeps its live value. */
    KEEP,
    /**
     * The field's initializer was edited. The field takes the new initializer's value if it still holds the old
     * initializer's, and otherwise keeps what the game has put there.
     */
    FOLLOW,
    /** The old value is discarded and the new initializer gives the value, as for a constant or a field that resets. */
    FRESH;

    private static final Pattern COLLECTION = Pattern.compile("Ljava/util/.*(Collection|List|Set|Map|Queue|Deque);");

    /**
     * Decides the fate. {@code withNewNames} applies the save's renames to the old initializer's fingerprint, so that a
     * rename alone does not count as an edit.
     */
    public static FieldFate of(SourceField before, SourceField now, UnaryOperator<String> withNewNames) {
        Initializer old = before.initializer();
        Initializer initializer = now.initializer();
        if (now.resets() || now.constant() != null || before.constant() != null) {
            return FRESH;
        }
        if (initializer == null || old != null && !isEdited(old, initializer, withNewNames)) {
            return KEEP;
        }
        if (old == null || !now.isStatic() || !now.isFinal()) {
            return FOLLOW;
        }
        // If a static final field's edited initializer no longer creates the same classes of object, discard the old
        // value, as the two values cannot be merged. A collection is an exception: it may be a registry that the game
        // has filled, so its items are kept.
        boolean isAnotherThing = !COLLECTION.matcher(now.descriptor()).matches()
                && !initializer.classesMade().containsAll(old.classesMade());
        return isAnotherThing || !now.type().equals(before.type()) ? FRESH : FOLLOW;
    }

    static boolean isEdited(Initializer old, Initializer now, UnaryOperator<String> withNewNames) {
        return !old.fingerprint().equals(now.fingerprint())
                && !withNewNames.apply(old.fingerprint()).equals(now.fingerprint());
    }
}
