package dev.molt.internal.reload.load;

import dev.molt.internal.core.property.Records;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Evaluates one field's initializer alone, outside its constructor. */
public final class InitialValue {
    private final Method method;
    private final boolean isFixed;
    private @Nullable Object fixed;

    InitialValue(Field field, Initializer initializer, Method method) {
        this.method = method;
        isFixed = initializer.kind() == Initializer.Kind.CONSTANT
                && field.getType().isPrimitive();
    }

    /**
     * Returns an evaluator for the field's initializer. Returns null if the field has no initializer, or if the
     * initializer cannot run outside a constructor.
     */
    public static @Nullable InitialValue of(Field field) {
        LoadedFile file = SourceFacts.fileOf(field.getDeclaringClass());
        return file == null ? null : file.initialValue(field);
    }

    /** Evaluates the field's initializer. Without one that can run alone, it returns zero, false or null. */
    public static @Nullable Object orZero(Field field, @Nullable Object holder) {
        InitialValue initial = of(field);
        if (initial != null) {
            return initial.evaluate(holder);
        }
        SourceField source = SourceFacts.sourceOf(field);
        return source != null && source.constant() != null ? source.boxedConstant() : Records.zero(field.getType());
    }

    public @Nullable Object evaluate(@Nullable Object holder) {
        if (fixed != null) {
            return fixed;
        }
        // If a patch has put an instance field's initializer method in a companion class, the method is static there,
        // and takes the object as a parameter.
        Object value =
                method.getParameterCount() == 0 ? Reflect.call(method, holder) : Reflect.call(method, null, holder);
        fixed = isFixed ? value : null;
        return value;
    }
}
