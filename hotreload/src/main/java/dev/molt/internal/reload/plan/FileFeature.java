package dev.molt.internal.reload.plan;

import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Features that few files have, and that a reload must ask about. {@link Program} indexes the files by them, so no
 * reload searches all.
 */
public enum FileFeature {
    /** A {@code hashCode}, {@code equals}, {@code compareTo} or comparator. */
    KEY_CODE,
    SORTED_CONTAINER,
    RESET_FIELDS,
    STATIC_INITIALIZER,
    /** A {@code Function} or the like, which other code may pass to {@code Comparator.comparing}. */
    KEY_FUNCTION,
    /**
     * The file looks up method handles or var handles by name. The JVM answers those look-ups itself, and cannot find
     * members that a patch has added.
     */
    HANDLE_LOOKUP;

    public static final List<String> HASHING_METHODS = List.of("hashCode()I", "equals(Ljava/lang/Object;)Z");
    public static final List<String> ORDERING_METHODS =
            List.of("compareTo(Ljava/lang/Object;)I", "compare(Ljava/lang/Object;Ljava/lang/Object;)I");

    private static final List<String> SORTED_NAMES =
            List.of("/TreeMap", "/TreeSet", "/TreeMulti", "/TreeBa", "Priority", "SkipList");
    private static final List<String> FINDERS = List.of(
            "java/lang/invoke/MethodHandles$Lookup",
            "sun/misc/Unsafe",
            "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
            "java/util/concurrent/atomic/AtomicLongFieldUpdater",
            "java/util/concurrent/atomic/AtomicReferenceFieldUpdater");
    private static final List<String> LOOKUPS = List.of("find", "unreflectVarHandle", "newUpdater", "FieldOffset");

    static List<String> namesOf(Unit unit) {
        return Arrays.stream(values())
                .filter(trait -> unit.classes().values().stream().anyMatch(trait::isIn))
                .map(FileFeature::name)
                .toList();
    }

    private boolean isIn(ClassLinks type) {
        return switch (this) {
            case KEY_CODE ->
                type.mentioned().contains("java/util/Comparator")
                        || !Collections.disjoint(type.members().keySet(), HASHING_METHODS)
                        || !Collections.disjoint(type.members().keySet(), ORDERING_METHODS);
            case SORTED_CONTAINER ->
                type.mentioned().stream().anyMatch(name -> name.contains("/") && hasAny(name, SORTED_NAMES));
            case RESET_FIELDS -> type.mentioned().contains("dev/molt/ResetOnReload");
            case STATIC_INITIALIZER -> type.members().containsKey("<clinit>()V");
            case KEY_FUNCTION -> !Collections.disjoint(type.mentioned(), MethodSummary.KEY_FUNCTIONS);
            case HANDLE_LOOKUP ->
                !Collections.disjoint(type.mentioned(), FINDERS)
                        && type.uses().stream()
                                .anyMatch(use -> FINDERS.contains(use.owner()) && hasAny(use.member(), LOOKUPS));
        };
    }

    private static boolean hasAny(String text, List<String> parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }
}
