package dev.molt.internal.reload.carry;

import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the type variables that a class gives its superclasses. With {@code Health extends Stat<Integer>}, a field
 * of type {@code T} in {@code Stat} is an {@code Integer}.
 */
final class TypeVariables {
    private record Generic(Type raw, @Nullable Type owner, List<Type> arguments) implements ParameterizedType {
        @Override
        public Type[] getActualTypeArguments() {
            return arguments.toArray(Type[]::new);
        }

        @Override
        public Type getRawType() {
            return raw;
        }

        @Override
        public @Nullable Type getOwnerType() {
            return owner;
        }
    }

    private TypeVariables() {}

    static Type generic(Class<?> raw, List<Type> arguments) {
        return new Generic(raw, null, arguments);
    }

    /** The type arguments of the JDK's collection or map that the class extends; empty if it extends none. */
    static List<Type> ofItems(Class<?> type) {
        Class<?> base = JdkClasses.baseOf(type);
        boolean isContainer = Collection.class.isAssignableFrom(base) || Map.class.isAssignableFrom(base);
        return !isContainer || Modifier.isAbstract(base.getModifiers())
                ? List.of()
                : Arrays.stream(base.getTypeParameters())
                        .map(variable -> resolve(variable, type))
                        .toList();
    }

    /** Replaces the type variables in {@code type} with the subclass's arguments. One without an argument stays. */
    static Type resolve(Type type, Class<?> subclass) {
        if (type instanceof ParameterizedType generic) {
            List<Type> arguments = Arrays.stream(generic.getActualTypeArguments())
                    .map(argument -> resolve(argument, subclass))
                    .toList();
            return new Generic(generic.getRawType(), generic.getOwnerType(), arguments);
        }
        for (Class<?> each = subclass;
                each != null && type instanceof TypeVariable<?> variable;
                each = each.getSuperclass()) {
            if (each.getSuperclass() == variable.getGenericDeclaration()
                    && each.getGenericSuperclass() instanceof ParameterizedType above) {
                return resolve(
                        above.getActualTypeArguments()[
                                List.of(each.getSuperclass().getTypeParameters())
                                        .indexOf(variable)],
                        subclass);
            }
        }
        return type;
    }
}
