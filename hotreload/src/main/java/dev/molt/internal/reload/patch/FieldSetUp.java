package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.diff.SetUpCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one method of set-up code does for new fields, which the objects that are past it have missed.
 *
 * @param holderClass the class whose live objects have missed it
 * @param lateFields those of the fields whose initializers run in that method, and not by themselves
 * @param method the generated method that does just that; null if it cannot be done alone
 * @param cause says where the method sets the first of the fields, and why that cannot be done alone
 */
public record FieldSetUp(
        String holderClass,
        SetUpCode.Phase phase,
        boolean isConstructor,
        boolean isStatic,
        List<SourceField> fields,
        List<SourceField> lateFields,
        @Nullable String method,
        String place,
        String cause) {}
