package dev.molt.internal.core.property;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what an old name means, where fields or constants may have been renamed. */
public final class Successors {
    private Successors() {}

    /**
     * Returns the field or enum constant among {@code present} that inherits the values stored under {@code name}, or
     * null. Normally that is the one which still has the name, and otherwise the one that lists it as a former name.
     * But if one edit of the source renames {@code hp} to {@code health} and adds another {@code hp}, then
     * {@code health} inherits the old values.
     *
     * @param isNew tests whether a name did not exist in the previous version of the class
     */
    public static <T> @Nullable T of(
            String name,
            Collection<T> present,
            Function<T, String> nameOf,
            Function<T, List<String>> formerNamesOf,
            Predicate<String> isNew) {
        T namesake = null;
        T marked = null;
        for (T each : present) {
            if (nameOf.apply(each).equals(name)) {
                namesake = each;
            } else if (formerNamesOf.apply(each).contains(name)) {
                if (isNew.test(nameOf.apply(each))) {
                    return each;
                }
                marked = marked == null ? each : marked;
            }
        }
        return namesake != null ? namesake : marked;
    }

    /**
     * Returns the field that a name in stored data refers to, or null. It is unknown which version of the class wrote
     * the data, so a field that has the name now always wins over one that had it formerly.
     */
    public static @Nullable Field field(String name, Collection<Field> present) {
        return of(name, present, Field::getName, Layout::formerNames, any -> false);
    }

    /** The field among {@code present} that takes over from a field of the class's previous version. */
    public static @Nullable Field field(Field old, Collection<Field> present) {
        Layout before = Layout.of(old.getDeclaringClass());
        return of(
                old.getName(),
                present,
                Field::getName,
                Layout::formerNames,
                name -> before.declaredField(name) == null);
    }

    static @Nullable Attribute attribute(String name, Map<String, Attribute> present) {
        Attribute namesake = present.get(name);
        return namesake != null
                ? namesake
                : of(name, present.values(), Attribute::name, each -> Layout.formerNames(each.field()), any -> false);
    }
}
