package dev.molt.internal.core.property;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Component;
import dev.molt.FormerName;
import dev.molt.Property;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.script.Reflect;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one class and its superclasses, as far as they are open to reflection. Superclass fields come first.
 */
public final class Layout {
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    private final List<Field> instanceFields = new ArrayList<>();
    private final List<Field> staticFields = new ArrayList<>();
    private volatile @Nullable Map<String, Attribute> properties;

    private Layout(Class<?> type) {
        if (type == Component.class) {
            return;
        }
        if (type.getSuperclass() != null) {
            instanceFields.addAll(of(type.getSuperclass()).instanceFields);
            staticFields.addAll(of(type.getSuperclass()).staticFields);
        }
        for (Field field : isJdk(type) ? new Field[0] : type.getDeclaredFields()) {
            if (field.trySetAccessible()) {
                (Modifier.isStatic(field.getModifiers()) ? staticFields : instanceFields).add(field);
            }
        }
    }

    public static Layout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    /** Invalidates the cached layout. Call it when a patch has changed the members of the class or of a superclass. */
    public static void forget(Class<?> type) {
        LAYOUTS.remove(type);
        Reflect.forget(type);
    }

    public static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    public static List<String> formerNames(AnnotatedElement element) {
        FormerName former = element.getAnnotation(FormerName.class);
        return former == null ? List.of() : List.of(former.value());
    }

    /** Returns an error message if the field has {@code @Property} but is static, or of a type that cannot be saved. */
    public static Optional<String> misuse(Field field) {
        if (!field.isAnnotationPresent(Property.class)) {
            return Optional.empty();
        }
        if (Modifier.isStatic(field.getModifiers())) {
            return Optional.of("'" + field.getName() + "' is static, so it cannot be a property. Remove @Property.");
        }
        if (TypeRules.of(field) == null) {
            return Optional.of("'" + field.getName() + "' cannot be a property: a "
                    + field.getGenericType().getTypeName() + " cannot be saved. Remove @Property, or change the type.");
        }
        return Optional.empty();
    }

    /** Returns all instance fields, including those that the compiler generated. */
    public List<Field> instanceFields() {
        return instanceFields;
    }

    public List<Field> staticFields() {
        return staticFields;
    }

    /**
     * Returns the field with this name, or null. If several classes of the hierarchy declare one, the field of the most
     * derived class is returned.
     */
    public @Nullable Field declaredField(String name) {
        return Stream.concat(instanceFields.stream(), staticFields.stream())
                .filter(field -> field.getName().equals(name))
                .reduce((a, b) -> a.getDeclaringClass().isAssignableFrom(b.getDeclaringClass()) ? b : a)
                .orElse(null);
    }

    /**
     * Returns the fields declared in source code, by name, with static ones last. A subclass's field hides its
     * superclass's.
     */
    public Map<String, Field> namedFields() {
        Map<String, Field> named = new LinkedHashMap<>();
        instanceFields.stream()
                .filter(field -> !field.isSynthetic())
                .forEach(field -> named.put(field.getName(), field));
        staticFields.stream()
                .filter(field -> !field.isSynthetic())
                .forEach(field -> named.merge(
                        field.getName(),
                        field,
                        (a, b) -> a.getDeclaringClass().isAssignableFrom(b.getDeclaringClass()) ? b : a));
        return named;
    }

    public Map<String, Attribute> properties() {
        Map<String, Attribute> known = properties;
        if (known == null) {
            known = new LinkedHashMap<>();
            for (Field field : instanceFields) {
                ValueType type = isExposed(field) ? TypeRules.of(field) : null;
                if (type != null) {
                    known.put(field.getName(), new Attribute(field, type));
                }
            }
            properties = known;
        }
        return known;
    }

    /** The property that has, or once had, that name. */
    public @Nullable Attribute property(String name) {
        return Successors.attribute(name, properties());
    }

    public ObjectNode write(Object holder, Scope scope) {
        ObjectNode json = Json.object();
        for (Attribute property : properties().values()) {
            json.set(property.name(), property.write(holder, scope));
        }
        return json;
    }

    private static boolean isExposed(Field field) {
        int modifiers = field.getModifiers();
        return Modifier.isPublic(modifiers) && !Modifier.isFinal(modifiers) && !Modifier.isTransient(modifiers)
                || field.isAnnotationPresent(Property.class);
    }
}
