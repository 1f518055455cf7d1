package dev.molt.internal.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies fields as they are from old objects to new. Reflection does the first few; for many, one composed handle is faster. */
final class FieldCopier {
    /** Composing a handle generates classes, which a few copies would not repay. */
    private static final int MANY = 1000;

    private static final MethodType SHAPE = MethodType.methodType(void.class, Object.class, Object.class);

    private final List<Field> sources = new ArrayList<>();
    private final List<Field> targets = new ArrayList<>();
    private int copies;
    private @Nullable MethodHandle composed;

    /** Both are instance fields of one type. */
    void add(Field from, Field to) {
        sources.add(from);
        targets.add(to);
    }

    /** It skips gaps. */
    void copyAll(@Nullable Object[] olds, @Nullable Object[] shells) {
        for (int i = 0; i < olds.length; i++) {
            Object old = olds[i];
            if (old != null) {
                copy(old, requireNonNull(shells[i]));
            }
        }
    }

    void copy(Object old, Object shell) {
        try {
            if (composed != null) {
                composed.invokeExact(shell, old);
                return;
            }
            for (int i = 0; i < sources.size(); i++) {
                targets.get(i).set(shell, sources.get(i).get(old));
            }
            if (++copies == MANY && !sources.isEmpty()) {
                composed = compose(0, sources.size());
            }
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    /** By halves, so that many fields do not nest deeply. */
    private MethodHandle compose(int from, int to) throws IllegalAccessException {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return MethodHandles.foldArguments(compose(from, middle), compose(middle, to));
        }
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        return MethodHandles.filterArguments(
                        lookup.unreflectSetter(targets.get(from)), 1, lookup.unreflectGetter(sources.get(from)))
                .asType(SHAPE);
    }
}
