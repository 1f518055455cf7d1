package dev.molt.internal.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.internal.json.BadValue;
import dev.molt.internal.json.Json;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What reading and writing values needs from the world around them: its actors, by id. One scope serves one thread. */
public abstract class Scope {
    /** Leaves room for the levels of the scene that a value stands in. */
    private static final int MAX_DEPTH = Json.MAX_DEPTH - 10;

    private int depth;
    private int deadReferences;

    /** The reference to a live actor or component, or null for one that is gone. */
    protected abstract @Nullable JsonNode referenceTo(Object target);

    /** The actor or component that a reference means. */
    protected abstract @Nullable Object resolve(JsonNode reference, Class<?> type);

    /** Whether values are only checked. Then no script code runs. */
    protected boolean checksOnly() {
        return false;
    }

    /** The class with that name. Only parked values name classes; a scene never does. */
    protected @Nullable Class<?> classNamed(String name) {
        return null;
    }

    /** Hears of a key that its object has no field for. */
    protected void unknownKey(BadValue problem) {
        throw problem;
    }

    final JsonNode writeReference(Object target) {
        JsonNode reference = referenceTo(target);
        if (reference == null) {
            deadReferences += target instanceof Actor || target instanceof Component ? 1 : 0;
            return NullNode.getInstance();
        }
        return reference;
    }

    /** Whether the value is already what the JSON says. A reference to something destroyed is not yet null. */
    final boolean holds(ValueType type, @Nullable Object value, JsonNode json) {
        int deadBefore = deadReferences;
        try {
            return Json.same(type.write(value, this), json) && deadReferences == deadBefore;
        } catch (BadValue cannotBeWritten) {
            return false;
        }
    }

    /** Writes one level deeper. */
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

    /** Its path would be as long as the circle was followed, so only the outermost key is kept. */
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
