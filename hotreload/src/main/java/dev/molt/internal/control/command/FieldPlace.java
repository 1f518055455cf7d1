package dev.molt.internal.control.command;

import dev.molt.Asset;
import dev.molt.Component;
import dev.molt.Range;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Records;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Place} of an object's field, or of a static field. A record is immutable, so setting one of its fields
 * stores a new record in the enclosing place.
 */
final class FieldPlace extends InnerPlace {
    private final Field field;
    private Object holder;

    FieldPlace(Place parent, Object holder, Field field) {
        super(parent);
        this.holder = holder;
        this.field = field;
    }

    Field field() {
        return field;
    }

    @Override
    Type type() {
        return field.getGenericType();
    }

    @Override
    @Nullable
    Object get() {
        return Reflect.get(field, holder);
    }

    @Override
    void set(@Nullable Object value) {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        if (isStatic && SourceFacts.isDeclaredFinal(field) || SourceFacts.isConstant(field)) {
            throw new BadValue("it is a constant. Edit it in the script instead.");
        }
        Object before = holder;
        if (holder instanceof Record && !isStatic) {
            Object replaced = Records.make(holder.getClass(), holder, Collections.singletonMap(field, value));
            parent.set(replaced);
            holder = replaced;
        } else {
            Object old = get();
            Reflect.set(field, holder, value);
            try {
                parent.changedInside();
            } catch (BadValue duplicate) {
                Reflect.set(field, holder, old);
                throw duplicate;
            }
        }
        world().scope().parkedParts().fieldWasSet(before, holder, field.getName());
    }

    @Override
    boolean isSaved() {

        boolean stored = holder instanceof Record && !Modifier.isStatic(field.getModifiers())
                || Layout.of(holder.getClass()).properties().containsKey(field.getName());
        return parent.isSaved() && stored && !(holder instanceof Enum<?>);
    }

    @Override
    @Nullable
    Asset assetMark() {
        return field.getAnnotation(Asset.class);
    }

    @Override
    @Nullable
    Field rangedField() {
        return field.isAnnotationPresent(Range.class) || holder instanceof Component ? field : parent.rangedField();
    }
}
