package dev.molt.internal.reload.diff;

import dev.molt.internal.reload.bytecode.SourceField;
import java.util.List;

/** What an edit does to one field of a class that stays, as far as that concerns live objects. */
public sealed interface FieldChange {
    /** The field in the newest version that has it. */
    SourceField field();

    /** @param movedFrom the fields that superclasses or subclasses lose in the same edit, and whose values this one takes over */
    record Added(SourceField field, List<SourceField> movedFrom) implements FieldChange {}

    /** @param movedTo the superclasses or subclasses that gain the field */
    record Removed(SourceField field, List<String> movedTo) implements FieldChange {}

    /** Its initializer or its former names were edited, or it is reset by every reload. */
    record Edited(SourceField before, SourceField field, FieldFate fate) implements FieldChange {}
}
