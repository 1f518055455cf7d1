package dev.molt.internal.reload.load;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** What a script's source says of a loaded class or field, where reflection cannot tell. */
public final class SourceFacts {
    private SourceFacts() {}

    /** What rewriting learned about the class's file; null for a class that was not compiled from a script. */
    public static @Nullable Rewritten rewrittenOf(Class<?> type) {
        LoadedFile file = fileOf(type);
        return file == null ? null : file.code();
    }

    /** The field's initializer, or null if it has none or is not a script's field. */
    public static @Nullable Initializer initializerOf(Field field) {
        Rewritten file = rewrittenOf(field.getDeclaringClass());
        return file == null ? null : file.initializers().get(Rewritten.key(field));
    }

    /** The field's declaration, or null if no script's source declares it. */
    public static @Nullable SourceField sourceOf(Field field) {
        LoadedFile file = fileOf(field.getDeclaringClass());
        String className = ScriptLoader.internalName(field.getDeclaringClass());
        return file == null || !file.unit().classes().containsKey(className)
                ? null
                : file.fields(className).get(field.getName());
    }

    /**
     * Returns where the named field is declared, as {@code File.java:LINE}. For an empty name, it returns where the
     * class is.
     */
    public static String placeOf(Class<?> type, String field) {
        LoadedFile file = fileOf(type);
        return file == null ? type.getSimpleName() : file.unit().place(ScriptLoader.internalName(type), field);
    }

    /** Whether the class is a plain program's, whose source cannot use Molt's annotations. */
    public static boolean isPlain(Class<?> type) {
        ScriptLoader loader = ScriptLoader.of(type);
        return loader != null && loader.platform().isPlain();
    }

    /** Whether the source declares the field final. Rewriting takes the flag off those that a reload must write. */
    public static boolean isDeclaredFinal(Field field) {
        Rewritten file = rewrittenOf(field.getDeclaringClass());
        return Modifier.isFinal(field.getModifiers())
                || file != null && file.finalStatics().contains(Rewritten.key(field));
    }

    /** Whether the compiler has inlined the field's value wherever it is used. */
    public static boolean isConstant(Field field) {
        Rewritten file = rewrittenOf(field.getDeclaringClass());
        return file != null && file.constants().contains(Rewritten.key(field));
    }

    /** The loaded version of the class's file, or null if the class was not compiled from a script. */
    static @Nullable LoadedFile fileOf(Class<?> type) {
        ScriptLoader loader = ScriptLoader.of(type);
        return loader == null ? null : loader.fileOf(type);
    }
}
