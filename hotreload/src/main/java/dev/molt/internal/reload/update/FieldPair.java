package dev.molt.internal.reload.update;

import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Statics;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of an initialized script class, and the field that inherits its values in the new code. */
record FieldPair(ClassPair owner, SourceField old, SourceField now) {
    /**
     * Pairs the old field of that name with its new version. Returns null if the class was never initialized, or if the
     * field is removed, is reset by reloads, or changes between static and non-static.
     */
    static @Nullable FieldPair of(FieldName name, ClassMapping mapping) {
        ClassPair owner = ClassPair.of(name.owner(), mapping);
        SourceField old = owner == null ? null : owner.oldFields().get(name.name());
        SourceField now = owner == null || old == null ? null : owner.successorOf(name.name());
        return owner == null
                        || old == null
                        || now == null
                        || now.isSynthetic()
                        || now.resets()
                        || now.isStatic() != old.isStatic()
                ? null
                : new FieldPair(owner, old, now);
    }

    /** Returns the class whose instances must be passed to {@link #holdersAmong}. A static field needs none. */
    Stream<Class<?>> classes() {
        return old.isStatic() ? Stream.empty() : Stream.of(owner.old());
    }

    /**
     * Returns those of the objects that have the old field, or the stand-in {@code Statics.HOLDER} for a static one.
     * Call it before the new code is installed.
     */
    List<Object> holdersAmong(List<Object> objects) {
        return old.isStatic()
                ? List.of(Statics.HOLDER)
                : objects.stream().filter(owner.old()::isInstance).toList();
    }

    /** Returns the old field. Call it before the new code is installed. */
    Field oldField() {
        return owner.oldField(old.name());
    }

    /** Returns the new field. Call it after the new code is installed. */
    Field field() {
        return owner.field(now.name());
    }

    /**
     * Whether {@code holder}, an object that had the old field, also has the new one. A swap may have replaced the
     * object with one of another class, or with null.
     */
    boolean isIn(@Nullable Object holder) {
        return now.isStatic() || owner.type().isInstance(holder);
    }
}
