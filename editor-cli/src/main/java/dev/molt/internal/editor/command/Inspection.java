package dev.molt.internal.editor.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.ValueTypes;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An actor's inspector as plain data, for any front to show. A widget has a {@code kind} and a {@code label}; one that
 * can be changed also has its {@code value} and the {@code field} that {@code set} takes for it.
 */
final class Inspection {
    private static final int MAX_ITEMS = 100;
    private static final int MAX_DEPTH = 8;

    /** Objects that hold each other could otherwise unfold into millions of rows. */
    private static final int MAX_ROWS = 5000;

    private int rows;

    private Inspection() {}

    static ObjectNode of(LiveActor actor) {
        ObjectNode panel = Json.object().put("id", actor.id()).put("name", actor.name());
        ArrayNode attributes = panel.putArray("widgets");
        for (String name : ActorPlace.NAMES) {
            attributes.add(
                    new Inspection().widget(new ActorPlace(actor, name), name, "#" + actor.id() + "." + name, 0));
        }
        ArrayNode components = panel.putArray("components");
        for (Slot slot : actor.slots()) {
            ObjectNode component =
                    components.addObject().put("script", slot.scriptName()).put("title", ReportCommands.describe(slot));
            component.set(
                    "widgets",
                    slot.component() == null
                            ? Json.array()
                            : actor.world()
                                    .faults()
                                    .onRequest(
                                            "the editor of " + slot + " failed",
                                            () -> WidgetPass.show(new ComponentPlace(slot))
                                                    .widgets()));
            if (slot.parked() != null) {
                component.set("parked", slot.parked());
            }
        }
        return panel;
    }

    /** A widget for each property of the place's value. */
    static ArrayNode properties(Place place, String path) {
        return new Inspection().properties(place, path, 0);
    }

    private ArrayNode properties(Place place, String path, int depth) {
        Class<?> type = requireNonNull(place.get()).getClass();
        Collection<String> names = type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : Layout.of(type).properties().keySet();
        return Json.array()
                .addAll(names.stream()
                        .map(name -> widget(place.child(name), name, path + "." + name, depth))
                        .toList());
    }

    private ObjectNode widget(Place place, String label, String path, int depth) {
        rows++;
        Class<?> type = ValueTypes.erasure(place.type());
        Object value = place.get();
        String kind = kindOf(type);
        ObjectNode widget = Json.object().put("kind", kind).put("label", label).put("field", path);
        if (value == null || !(kind.equals("list") || kind.equals("object"))) {
            widget.set("value", new ValueView(place.world().scope()).of(place));
        } else if (depth >= MAX_DEPTH || rows > MAX_ROWS) {
            widget.put("more", true);
        } else if (kind.equals("list")) {
            addItems(widget, place, value, path, depth + 1);
        } else {
            widget.set("children", properties(place, path, depth + 1));
        }
        if (type.isEnum()) {
            widget.set(
                    "options",
                    Json.strings(Arrays.stream(type.getEnumConstants())
                            .map(constant -> ((Enum<?>) constant).name())
                            .toList()));
        }
        Field ranged = place.rangedField();
        Range range = ranged == null ? null : ranged.getAnnotation(Range.class);
        if (range != null && kind.equals("number")) {
            widget.put("min", range.min()).put("max", range.max());
        }
        return widget;
    }

    private void addItems(ObjectNode widget, Place place, Object container, String path, int depth) {
        int size = container instanceof Map<?, ?> map
                ? map.size()
                : container instanceof Collection<?> items ? items.size() : Array.getLength(container);
        Stream<String> keys = container instanceof Map<?, ?> map
                ? map.keySet().stream().map(ItemPlace::nameOfKey)
                : IntStream.range(0, size).mapToObj(String::valueOf);
        widget.put("size", size)
                .putArray("children")
                .addAll(keys.limit(MAX_ITEMS)
                        .map(key -> {
                            String step = "[" + Printable.name(key) + "]";
                            return widget(new ItemPlace(place, container, key), step, path + step, depth);
                        })
                        .toList());
        if (size > MAX_ITEMS) {
            widget.put("more", true);
        }
    }

    private static String kindOf(Class<?> declared) {
        Class<?> type = MethodType.methodType(declared).wrap().returnType();
        if (type.isArray() || Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "list";
        }
        if (type.isInterface() || Component.class.isAssignableFrom(type)) {
            return "reference";
        }
        if (type.isEnum() || ValueTypes.isVector(type)) {
            return type.isEnum() ? "choice" : "vector";
        }
        return Number.class.isAssignableFrom(type)
                ? "number"
                : Map.<Class<?>, String>of(
                                Boolean.class,
                                "checkbox",
                                String.class,
                                "text",
                                Character.class,
                                "text",
                                Color.class,
                                "color")
                        .getOrDefault(type, "object");
    }
}
