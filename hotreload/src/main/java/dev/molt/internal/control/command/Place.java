package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Actor;
import dev.molt.Asset;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Containers;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.report.Wording;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A location that holds one value, which a command can read or set: a field, an item of a container, or an actor's
 * attribute. A place is used for one command, and not kept.
 */
abstract class Place {
    abstract Type type();

    abstract @Nullable Object get();

    abstract void set(@Nullable Object value);

    /** Whether this value is written to the scene file. */
    abstract boolean isSaved();

    /** Returns the actor that this value belongs to, or null if it is reached through a static field. */
    abstract @Nullable LiveActor owner();

    ActorWorld world() {
        return requireNonNull(owner()).world();
    }

    /**
     * Returns the actor or slot that must be in the scene file for this value to be saved. For a static field, it
     * returns the class.
     */
    abstract Object holder();

    /** The field whose {@code @Range} limits this value, if there is one. */
    @Nullable
    Field rangedField() {
        return null;
    }

    /**
     * Returns the {@code @Asset} annotation of the field that holds this value, either directly or as an item of a
     * container. Returns null if there is none.
     */
    @Nullable
    Asset assetMark() {
        return null;
    }

    /**
     * Tells this place that the object in it was modified, and not replaced. If that object is in a set, its hash code
     * may have changed, so the set is filled again.
     */
    void changedInside() {}

    /**
     * Returns the names of the value's fields, which {@link #child} accepts unless the value is an actor. It is empty for
     * null and for a container.
     */
    Collection<String> childNames() {
        Object value = get();
        return value == null || Containers.hasItems(value)
                ? List.of()
                : Layout.of(value.getClass()).namedFields().keySet();
    }

    Place child(String step) {
        Object value = get();
        if (value == null) {
            throw new MoltException("There is no '" + Wording.shorten(step)
                    + "' to reach, as what comes before it is null. Set that first.");
        }
        if (value instanceof LiveActor actor && ActorPlace.NAMES.contains(step)) {
            return new ActorPlace(actor, step);
        }
        Slot other =
                value instanceof Component component && !(this instanceof ComponentPlace) ? Slot.of(component) : null;
        if (other != null && !other.removed()) {
            return new ComponentPlace(other).child(step);
        }
        Field field = value instanceof Actor
                ? null
                : Layout.of(value.getClass()).namedFields().get(step);
        if (field != null) {
            return new FieldPlace(this, value, field);
        }
        if (Containers.hasItems(value)) {
            return new ItemPlace(this, value, step);
        }
        throw new MoltException(value.getClass().getSimpleName() + " has no field '" + Wording.shorten(step) + "'."
                + Wording.suggest(step, value instanceof Actor ? ActorPlace.NAMES : childNames()));
    }

    void assign(NewValue given, Scope scope) {
        ValueType type = valueType();
        JsonNode json = given.asJson(type);
        Object value = type.readTyped(json, get(), scope);
        requireInRange(json);
        set(value);
    }

    void requireInRange(JsonNode json) {
        Field ranged = rangedField();
        Optional<String> outside = ranged == null ? Optional.empty() : Attribute.outOfRange(ranged, json);
        if (outside.isPresent()) {
            throw new BadValue(outside.get());
        }
    }

    private ValueType valueType() {
        Object current = get();
        ValueType type = TypeRules.of(type());
        if (type == null && current != null) {
            type = TypeRules.of(current.getClass());
        }
        if (type == null) {
            throw new BadValue("a " + type().getTypeName() + " cannot be set from a command.");
        }
        return type;
    }
}
