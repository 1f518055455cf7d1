package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The context for reading and writing property values, mainly to convert between actors and their ids. It is not
 * thread-safe.
 */
@NotRewound
public abstract class Scope {
    /** The deepest nesting of a value. It leaves room for the levels of the scene file that enclose the value. */
    private static final int MAX_DEPTH = Json.MAX_DEPTH - 10;

    /** A record or plain object inside a property's value, with its fields as JSON, not counting parked values. */
    record Found(Object object, JsonNode fields) {}

    private final ParkedParts parkedParts = new ParkedParts();
    private int depth;
    private int deadReferences;

    /**
     * True while JSON that Molt has stored, as in a scene file, is being read. It is false for a value that a person
     * has typed into a command or the inspector.
     */
    private boolean readsStored;

    /**
     * While {@link #writeLive} converts a value to JSON, this collects the records and plain objects that it finds
     * inside the value. It is null at all other times.
     */
    private @Nullable List<Found> met;

    /** Returns the world's parked values. An override must return the same object for all scopes of one world. */
    public ParkedParts parkedParts() {
        return parkedParts;
    }

    /** The reference to a live actor or component, or null for one that is gone. */
    protected abstract @Nullable JsonNode referenceTo(Object target);

    /** The actor or component that a reference means. */
    protected abstract @Nullable Object resolve(JsonNode reference, Class<?> type);

    /** Whether this scope only validates JSON, without building the values. Validation runs no script code. */
    protected boolean checksOnly() {
        return false;
    }

    /**
     * Returns the class with this name, or null if it is unknown. Only values that a reload has parked contain class
     * names. Scene files never do.
     */
    protected @Nullable Class<?> classNamed(String name) {
        return null;
    }

    /** Called for a key that its object has no field for. Unless this throws, the value is parked. */
    protected void unknownKey(BadValue problem) {
        if (!readsStored) {
            throw problem;
        }
    }

    /** Called for a value that does not fit its field in an object. Unless this throws, the value is parked. */
    protected void misfit(BadValue problem) {
        if (!readsStored) {
            throw problem;
        }
    }

    /**
     * Called for a value that does not fit its field. By default it calls {@link #misfit}. Override this one to also
     * get the JSON object that holds the value.
     */
    void badMember(JsonNode object, BadValue problem) {
        misfit(problem);
    }

    /**
     * Called when an item of an array, collection or map cannot be read from its JSON. By default it throws the
     * problem. If an override returns normally instead, the item is left out.
     */
    void badItem(JsonNode container, BadValue problem) {
        throw problem;
    }

    /**
     * Lets a subclass add defaults to {@code values} for the record components that the JSON lacks. It is called only
     * when there is no existing record to copy them from. Any component that is still missing becomes zero or null.
     */
    void fillIn(Class<?> record, Map<String, Attribute> parts, Map<Field, @Nullable Object> values) {}

    final boolean readsStored() {
        return readsStored;
    }

    final @Nullable Object readStored(ValueType type, JsonNode json, @Nullable Object current) {
        boolean outer = readsStored;
        readsStored = true;
        try {
            return type.read(json, current, this);
        } finally {
            readsStored = outer;
        }
    }

    /**
     * Converts the value to JSON without any parked values, and adds each record or plain object inside it to
     * {@code objects}.
     */
    final JsonNode writeLive(ValueType type, @Nullable Object value, List<Found> objects) {
        List<Found> outer = met;
        met = objects;
        try {
            return type.write(value, this);
        } finally {
            met = outer;
        }
    }

    /**
     * Called for each record or plain object that is written. Returns whether the object's parked values should be
     * written with it. During {@link #writeLive}, it collects the object and returns false. At all other times it
     * returns true.
     */
    final boolean meet(Object object, JsonNode fields) {
        if (met != null) {
            met.add(new Found(object, fields));
        }
        return met == null;
    }

    final List<Found> objectsIn(Attribute property, Object holder) {
        return objectsIn(property.type(), Reflect.get(property.field(), holder));
    }

    /**
     * Returns the records and plain objects inside the value. A value that cannot be written has none, as no scene
     * stores it.
     */
    final List<Found> objectsIn(ValueType type, @Nullable Object value) {
        List<Found> objects = new ArrayList<>();
        try {
            writeLive(type, value, objects);
            return objects;
        } catch (BadValue cannotBeWritten) {
            return List.of();
        }
    }

    final JsonNode writeReference(Object target) {
        JsonNode reference = referenceTo(target);
        if (reference == null) {
            deadReferences += target instanceof Actor || target instanceof Component ? 1 : 0;
            return NullNode.getInstance();
        }
        return reference;
    }

    /**
     * Whether the value already equals the JSON. A reference to a destroyed actor is written as null, but does not
     * count as equal to null, so that loading clears the field.
     */
    final boolean holds(ValueType type, @Nullable Object value, JsonNode json) {
        int deadBefore = deadReferences;
        try {
            return Json.same(type.write(value, this), json) && deadReferences == deadBefore;
        } catch (BadValue cannotBeWritten) {
            return false;
        }
    }

    /** Runs the writer one nesting level deeper. It throws at the depth limit, which a circular value soon reaches. */
    final JsonNode nested(Supplier<JsonNode> writer) {
        if (depth >= MAX_DEPTH) {
            throw new Circular();
        }
        depth++;
        try {
            return writer.get();
        } finally {
            depth--;
        }
    }

    /** Thrown for a circular value. Its path would be very long, so only the outermost key is kept. */
    private static final class Circular extends BadValue {
        private static final long serialVersionUID = 1;

        Circular() {
            super("it holds itself, or is nested too deep to be saved. Make the field transient or private.");
        }

        @Override
        public BadValue under(String key) {
            return key.matches("\\d+") ? this : new Circular().rootedAt(key);
        }

        private BadValue rootedAt(String key) {
            return super.under(key);
        }
    }
}
