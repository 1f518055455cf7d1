package dev.molt.internal.reload.patch;

import dev.molt.Component;
import dev.molt.ResetOnReload;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.load.InitialValue;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code @ResetOnReload} fields of a class. A swap gets their values from a new object, and a patch evaluates their initializers. */
record ResetFields(List<Field> instanceFields, List<Field> ownStatics) {
    private static final ClassValue<ResetFields> BY_CLASS = new ClassValue<>() {
        @Override
        protected ResetFields computeValue(Class<?> type) {

            return new ResetFields(
                    Layout.of(type).instanceFields().stream()
                            .filter(ResetFields::isMarked)
                            .toList(),
                    Layout.of(type).staticFields().stream()
                            .filter(ResetFields::isMarked)
                            .filter(field -> field.getDeclaringClass() == type)
                            .toList());
        }
    };

    static boolean isMarked(Field field) {
        return field.isAnnotationPresent(ResetOnReload.class) && !SourceFacts.isConstant(field);
    }

    static ResetFields of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** Refuses a class with a field that a patch cannot reset. {@code code} is the newest version of the field's file. */
    static void requireResettable(Class<?> type, Function<Field, @Nullable Rewritten> code) throws NeedsSwap {
        ResetFields fields = of(type);
        if (fields.instanceFields.isEmpty() && fields.ownStatics.isEmpty()) {
            return;
        }
        for (List<Field> some : List.of(fields.instanceFields, fields.ownStatics)) {
            for (Field field : some) {
                Rewritten file = code.apply(field);
                Initializer initializer =
                        file == null ? null : file.initializers().get(Rewritten.key(field));
                boolean reachable = Modifier.isStatic(field.getModifiers())
                        ? !type.isInterface()
                        : Component.class.isAssignableFrom(type);
                if (!reachable || file == null || initializer != null && !initializer.standsAlone()) {
                    throw new NeedsSwap("the @ResetOnReload field '" + field.getName() + "' of " + type.getSimpleName()
                            + (reachable ? " is set by more than an initializer" : " is not a component's"));
                }
            }
        }
    }

    static void reset(Field field, @Nullable Object holder, Journal journal) {
        journal.set(field, holder, InitialValue.orZero(field, holder));
    }
}
