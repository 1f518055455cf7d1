package dev.molt.internal.control.command;

import dev.molt.Color;
import dev.molt.Component;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.StockScripts;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists the fields of an actor's scripts that are not properties, and the parts of those that the user has unfolded.
 * The editor asks several times a second, so unlike {@link ValueView} it must not disturb the game. It reads fields,
 * and calls methods only on JDK classes that cannot call back into a script: never a script's {@code toString},
 * {@code hashCode} or {@code iterator}. It takes no identity hash either, as a replay must hand those out in the same
 * order.
 */
final class PrivateFields {
    private static final int MAX_ITEMS = 100;
    private static final int MAX_TEXT = 200;

    /** Mutable JDK classes whose {@code toString} is safe to call, as it calls no method of a script's object. */
    private static final Set<Class<?>> PRINTABLE =
            Set.of(StringBuilder.class, AtomicBoolean.class, AtomicInteger.class, AtomicLong.class, BitSet.class);

    private final Set<String> unfolded;
    private final List<FieldRow> rows = new ArrayList<>();

    private PrivateFields(Set<String> unfolded) {
        this.unfolded = unfolded;
    }

    /**
     * Returns the rows for each of the actor's components, by script name. Molt's stock components, such as
     * {@code Sprite}, are left out. Call it on the game thread.
     */
    static Map<String, List<FieldRow>> of(LiveActor actor, Set<String> unfolded) {
        Map<String, List<FieldRow>> scripts = new HashMap<>();
        for (Slot slot : actor.slots()) {
            Component component = slot.component();
            if (component != null && !StockScripts.defines(component.getClass())) {
                List<Field> fields = new ArrayList<>(fieldsOf(component));
                Layout.of(component.getClass()).properties().values().forEach(each -> fields.remove(each.field()));
                PrivateFields reader = new PrivateFields(unfolded);
                reader.addFields(component, fields, slot.scriptName(), 0);
                scripts.put(slot.scriptName(), List.copyOf(reader.rows));
            }
        }
        return scripts;
    }

    private void addFields(Object holder, List<Field> fields, String path, int depth) {
        for (Field field : fields) {
            OpenField open = OpenField.of(field);
            String inner = path + "." + field.getName();
            if (open.isPendingIn(holder)) {
                rows.add(new FieldRow(inner, depth, field.getName(), "(not used yet)", false));
            } else {
                add(inner, depth, field.getName(), open.get(holder));
            }
        }
    }

    private void add(String path, int depth, String name, @Nullable Object given) {
        Object value = unwrapped(given);
        boolean isContainer = value != null && PlainContainers.covers(value);
        List<Field> fields = value == null || !isOpen(value) ? List.of() : fieldsOf(value);
        int size = value != null && isContainer ? Items.count(value) : 0;
        rows.add(new FieldRow(path, depth, name, text(value), size > 0 || !fields.isEmpty()));
        if (value != null && unfolded.contains(path)) {
            addFields(value, fields, path, depth + 1);
            if (isContainer) {
                addItems(value, size, path, depth + 1);
            }
        }
    }

    private void addItems(Object container, int size, String path, int depth) {
        List<PlainContainers.Item> items = PlainContainers.first(container, MAX_ITEMS);
        for (int i = 0; i < items.size(); i++) {
            String name = container instanceof Map<?, ?> ? text(items.get(i).key()) : "[" + i + "]";
            add(path + "[" + i + "]", depth, name, items.get(i).value());
        }
        if (size > MAX_ITEMS) {
            rows.add(new FieldRow(path + "[]", depth, "…", (size - MAX_ITEMS) + " more", false));
        }
    }

    private static @Nullable Object unwrapped(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.orElse(null);
        }
        return value instanceof AtomicReference<?> reference ? reference.get() : value;
    }

    private static String text(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        return scalar(value).orElseGet(() -> {
            if (PlainContainers.covers(value)) {
                return Wording.count(Items.count(value), "item");
            }
            String type = value.getClass().getName();
            return type.substring(Math.max(
                                    type.lastIndexOf('.'),
                                    type.replaceFirst("\\$\\d+$", "").lastIndexOf('$'))
                            + 1)
                    + (value instanceof Record && isOpen(value) ? summary(value) : "");
        });
    }

    /**
     * Returns a record's field values on one line, such as {@code (3, 4)}. Without them, the records that are a map's
     * keys would all have the same label.
     */
    private static String summary(Object record) {
        return fieldsOf(record).stream()
                .map(OpenField::of)
                .map(part -> part.isPendingIn(record)
                        ? "…"
                        : Optional.ofNullable(part.get(record))
                                .flatMap(PrivateFields::scalar)
                                .orElse("…"))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /**
     * Returns the text for a value that the editor shows on a single row, such as a number, a string or a vector. It is
     * empty for other values, such as a list.
     */
    private static Optional<String> scalar(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof String string) {
            return Optional.of('"' + (string.length() > MAX_TEXT ? string.substring(0, MAX_TEXT) + "…" : string) + '"');
        } else if (value instanceof Enum<?> constant) {
            return Optional.of(constant.name());
        } else if (value instanceof LiveActor || value instanceof Component) {
            return ReferenceChoices.caption(value).or(() -> Optional.of("(not in the world)"));
        } else if (value instanceof Forwarder || type.isHidden()) {
            return Optional.of("(callback)");
        } else if (TypeRules.isVector(type) || value instanceof Color) {
            return Optional.of(fieldsOf(value).stream()
                    .map(axis -> String.valueOf(Reflect.get(axis, value)))
                    .collect(Collectors.joining(", ")));
        }
        return ObjectKind.of(type) == ObjectKind.VALUE || PRINTABLE.contains(type)
                ? Optional.of(Wording.shorten(value.toString()))
                : Optional.empty();
    }

    /**
     * Whether the value's fields may be listed. They are not for the engine's internal objects, nor for a value that
     * {@link #scalar} shows as one text.
     */
    private static boolean isOpen(Object value) {
        return !value.getClass().getName().startsWith("dev.molt.internal.")
                && scalar(value).isEmpty();
    }

    private static List<Field> fieldsOf(Object holder) {
        try {
            return Layout.of(holder.getClass()).instanceFields().stream()
                    .filter(field -> !field.isSynthetic())
                    .toList();
        } catch (LinkageError missingType) {
            // A library's class may have a field whose type is in an optional dependency.
            return List.of();
        }
    }
}
