package dev.molt.internal.reload.update;

import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Statics;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of a class that is in use, and the field that takes over its values in the new code. */
record FieldPair(ClassPair owner, SourceField old, SourceField now) {
    /** Null if the class is not in use, or the field does not keep its values. */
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

    /** The class whose objects {@link #holdersAmong} needs, unless the field is static. */
    Stream<Class<?>> classes() {
        return old.isStatic() ? Stream.empty() : Stream.of(owner.old());
    }

    /** Call it while the old code is in place. */
    List<Object> holdersAmong(List<Object> objects) {
        return old.isStatic()
                ? List.of(Statics.HOLDER)
                : objects.stream().filter(owner.old()::isInstance).toList();
    }

    /** Call it while the old code is in place. */
    Field oldField() {
        return owner.oldField(old.name());
    }

    /** Call it once the new code is in place. */
    Field field() {
        return owner.field(now.name());
    }

    /** Whether the holder has the new field. A swap may have given it another class, or dropped it. */
    boolean isIn(@Nullable Object holder) {
        return now.isStatic() || owner.type().isInstance(holder);
    }
}
