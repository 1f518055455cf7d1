package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ConstructorCalls;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.SetUpCode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one constructor, {@code onCreated} or {@code start} that set newly added fields. Live objects ran
 * that method before the fields existed, so the commit runs these statements on them.
 *
 * @param holderClass the class whose live objects need the statements
 * @param lateFields the new fields whose initializers read other new fields, and so run among these statements
 * @param method the generated method that holds the statements; null if they cannot be run by themselves
 * @param arguments the constructor's parameters that the method needs values for
 * @param assumedUnchanged the old fields that the statements read, which must still hold their initial values
 * @param cause the reason to show if the save must wait, such as "start sets the new field 'label' in another object"
 */
public record FieldSetUp(
        String holderClass,
        SetUpCode.Phase phase,
        boolean isConstructor,
        boolean isStatic,
        List<SourceField> fields,
        List<SourceField> lateFields,
        @Nullable String method,
        List<ConstructorCalls.Argument> arguments,
        Set<FieldName> assumedUnchanged,
        String place,
        String cause) {}
