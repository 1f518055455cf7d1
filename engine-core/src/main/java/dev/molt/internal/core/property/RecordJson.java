package dev.molt.internal.core.property;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Scalars;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts the records of saved games to JSON and back. Do not cache an instance: it refers to the record's class, and
 * would keep that class loaded after a reload.
 */
public final class RecordJson<R extends Record> {
    /**
     * A record that was read.
     *
     * @param skipped the values that did not fit, each with its full path
     */
    public record Result<R>(R value, List<BadValue> skipped) {}

    private final Class<R> recordClass;
    private final ObjectType type;

    /** Creates a converter. Throws a {@link MoltException} if a record component's type cannot be saved. */
    public RecordJson(Class<R> recordClass) {
        this.recordClass = recordClass;
        if (!isOwnRecord(recordClass)) {
            throw new MoltException(recordClass.getSimpleName() + " cannot be a saved game. Use a record of your own.");
        }
        requireSaveable(recordClass, new HashSet<>());
        type = (ObjectType) requireNonNull(TypeRules.withRecords(recordClass));
    }

    /** Converts the record to JSON. Throws {@link BadValue} if the record contains itself. */
    public ObjectNode write(Record value) {
        return (ObjectNode) type.write(value, new RecordScope());
    }

    /**
     * Reads a record, and takes missing values from {@code defaults}. Throws {@link BadValue} if the JSON is not an
     * object, or the record's constructor rejects the values.
     */
    public Result<R> read(JsonNode json, @Nullable R defaults) {
        RecordScope scope = new RecordScope();
        R value = recordClass.cast(requireNonNull(scope.readStored(type, Scalars.object(json), defaults)));
        scope.skipped.forEach(skipped -> addPath(json, skipped));
        return new Result<>(
                value, scope.skipped.stream().map(RecordScope.Skipped::problem).toList());
    }

    /**
     * Copies the keys that the record class no longer has from the old JSON into {@code newer}. For example, if
     * {@code gold} was removed from the record, the file keeps its value in case it is added again.
     *
     * <p>Returns false if overwriting the old JSON would still lose data. That is so if a value could not be read, or
     * an unknown key lies inside a list or map, where old items cannot be matched with new ones.
     */
    public boolean carryOver(JsonNode old, Record value, ObjectNode newer) {
        RecordScope scope = new RecordScope();
        scope.readStored(type, Scalars.object(old), value);
        return copyUnknown(type, old, newer) == scope.unknownKeys && scope.skipped.isEmpty();
    }

    /** Copies the keys that match no field into {@code newer}, also in nested records, and returns their number. */
    private static int copyUnknown(ObjectType type, JsonNode old, ObjectNode newer) {
        int copied = 0;
        for (Map.Entry<String, JsonNode> member : old.properties()) {
            Attribute part = type.part(member.getKey());
            if (part == null) {
                newer.set(member.getKey(), member.getValue());
                copied++;
            } else if (part.type() instanceof ObjectType inner && newer.get(part.name()) instanceof ObjectNode into) {
                copied += copyUnknown(inner, member.getValue(), into);
            }
        }
        return copied;
    }

    /**
     * Completes the JSON path in the error for a saved game's value that could not be read. It searches {@code from}
     * for the JSON object or array that held the value, and prepends the keys and indexes that lead there. Returns
     * whether the search succeeded.
     */
    @SuppressWarnings("ReferenceEquality")
    private static boolean addPath(JsonNode from, RecordScope.Skipped skipped) {
        if (from == skipped.container()) {
            return true;
        }
        for (int i = 0; from.isArray() && i < from.size(); i++) {
            if (addPath(from.get(i), skipped)) {
                skipped.problem().under(i);
                return true;
            }
        }
        for (Map.Entry<String, JsonNode> member : from.properties()) {
            if (addPath(member.getValue(), skipped)) {
                skipped.problem().under(member.getKey());
                return true;
            }
        }
        return false;
    }

    private static void requireSaveable(Class<?> record, Set<Class<?>> seen) {
        for (RecordComponent part : seen.add(record) ? record.getRecordComponents() : new RecordComponent[0]) {
            if (!isSaveable(part.getGenericType(), seen)) {
                throw new MoltException(
                        record.getSimpleName() + "." + part.getName() + " cannot be in a saved game,"
                                + " as its type is " + part.getGenericType().getTypeName()
                                + ". Use numbers, booleans, strings,"
                                + " enums, colours, vectors such as Vector2f, records, and arrays, collections and maps of those.");
            }
        }
    }

    /**
     * Whether a saved game can hold a value of this type. It cannot hold plain objects, whose private fields would be
     * lost, nor actors, which cease to exist when play ends.
     */
    private static boolean isSaveable(Type type, Set<Class<?>> seen) {
        Class<?> raw = TypeRules.erasure(type);
        if (ScalarType.of(raw) != null || VectorType.covers(raw) || raw.isEnum()) {
            return true;
        } else if (isOwnRecord(raw)) {
            requireSaveable(raw, seen);
            return true;
        }
        return (raw.isArray() || Containers.covers(raw))
                && isSaveable(TypeRules.itemOf(type), seen)
                && (raw.isArray() || isSaveable(TypeRules.argument(type, 0), seen));
    }

    private static boolean isOwnRecord(Class<?> type) {
        return type.isRecord() && !Layout.isJdk(type) && ScalarType.of(type) == null;
    }
}
