package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Asset;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.Range;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Describes an actor's inspector as JSON, which both the window and the terminal can show. A widget has a {@code kind}
 * and a {@code label}. A field's widget also has the path that {@code set} takes, as {@code field}, and either its
 * {@code value} or, for a list or an object, its {@code children}.
 */
final class Inspection {
    private static final int MAX_ITEMS = 100;
    private static final int MAX_DEPTH = 8;

    /**
     * The most rows that one inspection shows. Objects that refer to each other could otherwise expand into millions of
     * rows.
     */
    private static final int MAX_ROWS = 5000;

    private int rows;

    /** The index of the first item to show of the outermost list. */
    private int firstItem;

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
            if (slot.component() != null
                    && !Layout.of(slot.component().getClass()).namedFields().containsKey(ComponentPlace.ENABLED)) {
                component
                        .putObject("enabled")
                        .put("kind", "checkbox")
                        .put("label", ComponentPlace.ENABLED)
                        .put("field", new ComponentPlace(slot).path() + "." + ComponentPlace.ENABLED)
                        .put("value", slot.enabled());
            }
            CoroutineLabels.addTo(component.withArrayProperty("widgets"), slot);
            if (slot.parked() != null) {
                component.set("parked", slot.parked());
            }
        }
        PrefabMarks.addTo(panel, actor);
        return panel;
    }

    /**
     * Returns the widget of one field. For a list, the rows begin at the index {@code first}. If the list has no such
     * index, they are those of its last page.
     */
    static ObjectNode ofField(Place place, String path, int first) {
        Inspection inspection = new Inspection();
        inspection.firstItem = first;
        return inspection.widget(place, path, path, 0);
    }

    /** Returns the names of a record class's components, or of any other class's properties. */
    static Collection<String> partsOf(Class<?> type) {
        return type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : Layout.of(type).properties().keySet();
    }

    /** A widget for each property of the place's value. */
    static ArrayNode properties(Place place, String path) {
        return new Inspection().properties(place, path, 0);
    }

    private ArrayNode properties(Place place, String path, int depth) {
        return Json.array()
                .addAll(partsOf(requireNonNull(place.get()).getClass()).stream()
                        .map(name -> widget(place.child(name), name, path + "." + name, depth))
                        .toList());
    }

    private ObjectNode widget(Place place, String label, String path, int depth) {
        rows++;
        Class<?> type = TypeRules.erasure(place.type());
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
        addOptions(widget, type);
        if (!type.isPrimitive() && (kind.equals("reference") || !(place instanceof ActorPlace))) {
            widget.put("nullable", true);
        }
        ReferenceChoices.caption(value).ifPresent(caption -> widget.put("target", caption));
        Asset asset = place.assetMark();
        if (asset != null && type == String.class) {
            widget.put("asset", asset.value().name());
        }
        Field ranged = place.rangedField();
        Range range = ranged == null ? null : ranged.getAnnotation(Range.class);
        if (range != null && kind.equals("number")) {
            widget.put("min", range.min()).put("max", range.max());
        }
        return widget;
    }

    private void addItems(ObjectNode widget, Place place, Object container, String path, int depth) {
        int size = Items.count(container);
        int wanted = depth == 1 ? firstItem : 0;
        int first = wanted < size ? wanted : Math.max(0, size - 1) / MAX_ITEMS * MAX_ITEMS;
        int end = Math.min(size, first + MAX_ITEMS);
        ArrayNode children = widget.put("size", size).putArray("children");
        if (container instanceof Map<?, ?> map) {
            MapKeys keys = new MapKeys(place, map);
            List<String> names = keys.names();
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            for (int i = first; i < end; i++) {
                String step = "[" + Printable.name(names.get(i)) + "]";
                String caption = keys.caption(entries.get(i).getKey());
                children.add(widget(new ItemPlace(place, map, entries.get(i)), step, path + step, depth)
                        .put("key", caption));
            }
        } else {
            for (int i = first; i < end; i++) {
                String step = "[" + i + "]";
                children.add(widget(new ItemPlace(place, container, String.valueOf(i)), step, path + step, depth));
            }
        }
        if (size > children.size()) {
            widget.put("more", true).put("first", first);
        }
        widget.put("pageSize", MAX_ITEMS).put("movable", Items.canBeReordered(container));
        addQuestion(widget, place, container);
    }

    /**
     * Adds {@code asks}, which tells the inspector what to ask for before an {@code add}: the key for a map, or the
     * actor for a collection of references that may reject null.
     */
    private static void addQuestion(ObjectNode widget, Place place, Object container) {
        Class<?> type = TypeRules.erasure(TypeRules.argument(place.type(), 0));
        String kind = kindOf(type);
        if (container instanceof Map<?, ?>
                || kind.equals("reference") && container instanceof Collection<?> && !(container instanceof List<?>)) {
            ObjectNode asks = widget.putObject("asks").put("kind", kind);
            // The inspector's dialog needs an example that lists the class's fields. Variant 0 of DefaultValues would
            // be an empty JSON object, so ask for variant 1.
            asks.set("example", DefaultValues.of(type, null, kind.equals("object") && !type.isRecord() ? 1 : 0));
            addOptions(asks, type);
        }
    }

    private static void addOptions(ObjectNode widget, Class<?> type) {
        if (type.isEnum()) {
            widget.set(
                    "options",
                    Json.strings(Arrays.stream(type.getEnumConstants())
                            .map(MapKeys::textOf)
                            .toList()));
        }
    }

    static String kindOf(Class<?> declared) {
        Class<?> type = MethodType.methodType(declared).wrap().returnType();
        if (type.isArray() || Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "list";
        }
        if (type.isInterface() || Component.class.isAssignableFrom(type)) {
            return "reference";
        }
        if (type.isEnum() || TypeRules.isVector(type)) {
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
