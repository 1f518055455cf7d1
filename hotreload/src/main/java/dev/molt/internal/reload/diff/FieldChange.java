package dev.molt.internal.reload.diff;

import dev.molt.internal.reload.bytecode.SourceField;
import java.util.List;

/** How an edit changes one field of a class that both versions have, as far as live objects are affected. */
public sealed interface FieldChange {
    /** The field in the newest version that has it. */
    SourceField field();

    /**
     * A new field. {@code movedFrom} lists the fields of superclasses or subclasses that the same edit has moved here,
     * and whose values this one inherits.
     */
    record Added(SourceField field, List<SourceField> movedFrom) implements FieldChange {}

    /** A removed field. {@code movedTo} names the superclasses or subclasses to which the same edit has moved it. */
    record Removed(SourceField field, List<String> movedTo) implements FieldChange {}

    /** A field whose initializer or {@code @FormerName} was edited, or that every reload resets. */
    record Edited(SourceField before, SourceField field, FieldFate fate) implements FieldChange {}
}
