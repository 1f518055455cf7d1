package dev.molt.internal.carry;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Layout;
import dev.molt.internal.property.Records;
import dev.molt.internal.script.Reflect;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object that stays, of a script that is not reloaded or of a library. Its fields are mended in place. */
final class Survivor extends Slotted {
    private final List<Field> fields;

    Survivor(Object object, List<Field> fields) {
        super(object, object, partsOf(object, fields));
        this.fields = fields;
    }

    /** Null where nothing in such an object can need mending. */
    static @Nullable Function<Object, Node> maker(Class<?> type, Carry carry) {
        if (ObjectMapper.class.isAssignableFrom(type)) {
            // Its caches are keyed by class, and would be wrong if mended.
            return mapper -> {
                ((ObjectMapper) mapper).clearCaches();
                return Node.fixed(mapper, mapper);
            };
        }
        if (type.getName().startsWith("com.fasterxml.") || ClassLoader.class.isAssignableFrom(type)) {
            return null;
        }
        List<Field> fields;
        try {
            fields = Layout.of(type).instanceFields().stream()
                    .filter(field -> carry.succession.reach().mayLead(field.getGenericType()))
                    .toList();
        } catch (LinkageError | TypeNotPresentException optionalDependency) {
            return null;
        }
        if (fields.isEmpty() && !JdkBase.keepsContents(type)) {
            return null;
        }
        return type.isRecord() && ScriptLoader.of(type) == null
                ? record -> new LibraryRecord(record, fields)
                : object -> new Survivor(object, fields);
    }

    private static @Nullable Object[] partsOf(Object object, List<Field> fields) {
        boolean hasContents = JdkBase.keepsContents(object);
        @Nullable Object[] parts = new Object[fields.size() + (hasContents ? 1 : 0)];
        for (int i = 0; i < fields.size(); i++) {
            parts[i] = Reflect.get(fields.get(i), object);
        }
        if (hasContents) {
            parts[fields.size()] = new Contents(object, object);
        }
        return parts;
    }

    @Override
    void write(int index, @Nullable Object value, Carry carry) {
        if (index == fields.size() || value == original(parts[index])) {
            return;
        }
        Field field = fields.get(index);
        if (Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers())) {
            carry.notes.warn(ScriptLoader.placeOf(field.getDeclaringClass(), field.getName()) + ": '" + field.getName()
                    + "' is an interface's field, so it keeps an object of the old code. Move it to a class.");
        } else if (value == null || field.getType().isInstance(value)) {
            carry.journal.set(field, old, value);
        } else {
            carry.notes.noLongerFits(
                    ScriptLoader.placeOf(field.getDeclaringClass(), field.getName()) + ": '" + field.getName() + "'",
                    value,
                    field.getType());
            carry.journal.set(field, old, null);
        }
    }

    /** Enum constants cannot carry their hash codes, so libGDX's tables, which keep keys in a plain array, are rehashed. */
    @Override
    void verify(Carry carry) {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.getName().equals("keyTable")
                    && field.getDeclaringClass().getName().startsWith("com.badlogic.")
                    && parts[i] instanceof ArrayItems keys
                    && keys.anyPartChanges(carry)) {
                rehash(field.getDeclaringClass(), keys.parts.length, carry);
            }
        }
    }

    private void rehash(Class<?> table, int capacity, Carry carry) {
        for (Method method : table.getDeclaredMethods()) {
            if (method.getName().equals("resize") && method.getParameterCount() == 1 && method.trySetAccessible()) {
                // Resizing swaps the arrays for new ones, so undoing it means putting the old ones back.
                Layout.of(table)
                        .instanceFields()
                        .forEach(field -> carry.journal.set(field, old, Reflect.get(field, old)));
                Reflect.call(method, old, capacity);
            }
        }
    }

    /** A library's record cannot be written to, so it is made anew. */
    private static final class LibraryRecord extends Derived {
        private final List<Field> fields;

        LibraryRecord(Object record, List<Field> fields) {
            super(record, partsOf(record, fields));
            this.fields = fields;
        }

        @Override
        boolean readsParts() {
            return true;
        }

        @Override
        Object rebuild(Carry carry) {
            Map<Field, @Nullable Object> values = new HashMap<>();
            for (int i = 0; i < parts.length; i++) {
                values.put(fields.get(i), carry.resolve(parts[i]));
            }
            return Records.make(old.getClass(), old, values);
        }
    }
}
