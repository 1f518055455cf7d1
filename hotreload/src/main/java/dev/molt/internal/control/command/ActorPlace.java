package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.json.BadValue;
import java.lang.reflect.Type;
import java.util.List;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** The {@link Place} of one of an actor's own attributes, such as {@code door.position}. */
final class ActorPlace extends Place {
    static final List<String> NAMES = List.of("name", "parent", "position", "rotation", "scale", "layer");

    private final LiveActor actor;
    private final String name;

    ActorPlace(LiveActor actor, String name) {
        this.actor = actor;
        this.name = name;
    }

    @Override
    Type type() {
        return switch (name) {
            case "name" -> String.class;
            case "parent" -> Actor.class;
            case "rotation" -> float.class;
            case "layer" -> int.class;
            default -> Vector2f.class;
        };
    }

    @Override
    @Nullable
    Object get() {
        return switch (name) {
            case "name" -> actor.name();
            case "parent" -> actor.parent();
            case "rotation" -> (Object) actor.rotation();
            case "layer" -> (Object) actor.layer();
            case "scale" -> actor.scale();
            default -> actor.position();
        };
    }

    @Override
    void set(@Nullable Object value) {
        if (name.equals("parent")) {
            actor.setParent((Actor) value);
        } else if (value instanceof String text) {
            actor.setName(text);
        } else if (value instanceof Float radians) {
            actor.setRotation(radians);
        } else if (value instanceof Integer layer) {
            actor.setLayer(layer);
        } else if (value instanceof Vector2f vector) {
            ((Vector2f) requireNonNull(get())).set(vector);
        } else {
            throw new BadValue("it cannot be null.");
        }
    }

    @Override
    boolean isSaved() {
        return true;
    }

    @Override
    LiveActor owner() {
        return actor;
    }

    @Override
    Object holder() {
        return actor;
    }
}
