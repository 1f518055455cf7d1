package dev.molt.internal.reload.bytecode;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;

/**
 * A field whose map gets an entry for each constant of an enum, or each row of a static table, as {@code stock} does in
 * {@code for (Ore ore : Ore.values()) stock.put(ore, 0)}.
 *
 * @param filler the method with that loop
 * @param key what the loop uses as a row's key: the row itself, a field of it, or something that it computes
 */
public record FilledMap(FieldName field, FieldName table, MethodSummary.Call filler, Value key, Value value) {
    /** Describes the key or the value that the loop would put into the map for a new enum constant or table row. */
    public sealed interface Value {}

    public record Constant(Object value) implements Value {}

    /** An empty collection or map of that JDK class. */
    public record Empty(String className) implements Value {}

    public record WholeRow() implements Value {}

    /** An enum constant's {@code name()}. */
    public record RowName() implements Value {}

    /** The value of the named field of the enum constant or table row, such as {@code ore.price}. */
    public record OfRow(String field) implements Value {}

    /** Only running the loop that fills the map can tell the key or value, or whether it adds an entry at all. */
    public record Computed() implements Value {}

    /**
     * Finds the maps that the classes in {@code users} fill with an entry for each item of one of the {@code tables}. A
     * table is a static array or list, or an enum's constants.
     */
    public static List<FilledMap> allIn(List<ClassNode> users, Set<FieldName> tables, ValueTracer.Classes classes) {
        return new FilledMapFinder(tables, new ValueTracer(classes)).findIn(users);
    }
}
