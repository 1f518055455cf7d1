package dev.molt.internal.control.command;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.report.Wording;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Place} of a class in the project's scripts. A path continues from it to a static field or a nested class.
 */
final class ClassPlace extends Place {
    private final ActorWorld world;
    private final Class<?> type;

    ClassPlace(ActorWorld world, Class<?> type) {
        this.world = world;
        this.type = type;
    }

    @Override
    Type type() {
        return Class.class;
    }

    @Override
    Object get() {
        throw notAValue();
    }

    @Override
    void set(@Nullable Object value) {
        throw notAValue();
    }

    @Override
    boolean isSaved() {
        return false;
    }

    @Override
    @Nullable
    LiveActor owner() {
        return null;
    }

    @Override
    ActorWorld world() {
        return world;
    }

    @Override
    Object holder() {
        return type;
    }

    @Override
    Collection<String> childNames() {
        return Stream.concat(
                        Layout.of(type).namedFields().values().stream()
                                .filter(field -> Modifier.isStatic(field.getModifiers()))
                                .map(Field::getName),
                        Arrays.stream(type.getDeclaredClasses()).map(Class::getSimpleName))
                .toList();
    }

    @Override
    Place child(String step) {
        Field field = Layout.of(type).namedFields().get(step);
        if (field != null && Modifier.isStatic(field.getModifiers())) {
            return new FieldPlace(this, type, field);
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            if (nested.getSimpleName().equals(step)) {
                return new ClassPlace(world, nested);
            }
        }
        String name = type.getSimpleName();
        if (field != null) {
            throw new MoltException(
                    name + "." + step + " is not static. Reach it through its object, as in actor.Script.field.");
        }
        throw new MoltException("There is no actor '" + name + "', and the class " + name + " has no static field '"
                + Wording.shorten(step) + "'." + Wording.suggest(step, childNames()));
    }

    private MoltException notAValue() {
        return new MoltException(type.getSimpleName() + " is a class. Name one of its static fields.");
    }
}
