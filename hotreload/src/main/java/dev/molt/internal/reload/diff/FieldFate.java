package dev.molt.internal.reload.diff;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import java.util.function.UnaryOperator;

/** What becomes of the value of a field that both versions of a class have. */
public enum FieldFate {
    /** The value is state, and stays. */
    KEEP,
    /** Its constant initializer was edited. Where the field still holds what the old one gave, it takes the new value. */
    FOLLOW,
    /** The value belongs to the code, so the new initializer gives it. */
    FRESH;

    /** {@code respell} puts renamed classes and fields under their new names in an old initializer's fingerprint. */
    public static FieldFate of(SourceField before, SourceField now, UnaryOperator<String> respell) {
        Initializer old = before.initializer();
        Initializer initializer = now.initializer();
        if (now.resets() || now.constant() != null || before.constant() != null) {
            return FRESH;
        }
        if (initializer == null) {
            return KEEP;
        }
        if (now.isStatic() && now.isFinal() && old != null && isEdited(old, initializer, respell)) {
            return FRESH;
        }
        return initializer.isEditedConstant(old) && (old == null || isEdited(old, initializer, respell))
                ? FOLLOW
                : KEEP;
    }

    static boolean isEdited(Initializer old, Initializer now, UnaryOperator<String> respell) {
        return !old.fingerprint().equals(now.fingerprint())
                && !respell.apply(old.fingerprint()).equals(now.fingerprint());
    }
}
