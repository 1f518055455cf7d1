package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Color;
import dev.molt.Inspector;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.property.ValueType;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of a component's {@code editor} hook, which declares its widgets in immediate mode. The pass collects them
 * as plain data, and can click or set one of them, the target.
 */
final class WidgetPass implements Inspector {
    private final ComponentPlace component;
    private final Scope scope;
    private final @Nullable String target;

    /** The value to set the target widget to. It is null if the target is a button to click. */
    private final @Nullable NewValue given;

    private final ArrayNode widgets = Json.array();
    private final Map<String, @Nullable Object> values = new HashMap<>();
    private final List<String> buttons = new ArrayList<>();
    private boolean worked;

    private WidgetPass(ComponentPlace component, @Nullable String target, @Nullable NewValue given) {
        this.component = component;
        this.target = target;
        this.given = given;
        scope = component.owner().world().scope();
    }

    static WidgetPass show(ComponentPlace component) {
        return new WidgetPass(component, null, null).run();
    }

    static void click(ComponentPlace component, String label) {
        WidgetPass pass = new WidgetPass(component, label, null).run();
        if (!pass.worked) {
            throw new MoltException("There is no button '" + Wording.shorten(label) + "'."
                    + (pass.buttons.isEmpty()
                            ? " Add one with ui.button() in the script's editor."
                            : Wording.suggest(label, pass.buttons)));
        }
    }

    static void enter(ComponentPlace component, String label, NewValue given) {
        new WidgetPass(component, label, given).run();
    }

    ArrayNode widgets() {
        return widgets;
    }

    /** Returns the value of each widget that can be set, keyed by its label. */
    Map<String, @Nullable Object> values() {
        return values;
    }

    @Override
    public void defaults() {
        widgets.addAll(Inspection.properties(component, component.path()));
    }

    @Override
    public void label(String text) {
        add("label", text);
    }

    @Override
    public boolean button(String label) {
        add("button", label);
        buttons.add(label);
        return given == null && takes(label);
    }

    @Override
    public float slider(String label, float value, float min, float max) {
        addValue("slider", label, value, float.class)
                .<ObjectNode>set("min", Json.number(min))
                .set("max", Json.number(max));
        float result = entered(label, value, Float.class);
        if (Float.compare(result, value) != 0 && !(result >= min && result <= max)) {
            throw new BadValue(result + " is out of range. '" + label + "' takes " + min + " to " + max + ".");
        }
        return result;
    }

    @Override
    public boolean checkbox(String label, boolean value) {
        addValue("checkbox", label, value, boolean.class);
        return entered(label, value, Boolean.class);
    }

    @Override
    public String text(String label, String value) {
        addValue("text", label, value, String.class);
        return entered(label, value, String.class);
    }

    @Override
    public <T> T choice(String label, T value, List<? extends T> options) {
        List<String> names = options.stream().map(String::valueOf).toList();
        String current = String.valueOf(value);
        addValue("choice", label, current, String.class).set("options", Json.strings(names));
        String chosen = entered(label, current, String.class);
        if (chosen.equals(current)) {
            return value;
        }
        List<String> matches = names.contains(chosen)
                ? List.of(chosen)
                : names.stream().filter(chosen::equalsIgnoreCase).toList();
        if (matches.size() != 1) {
            throw new BadValue(
                    "'" + Wording.shorten(chosen) + "' is not one of the options." + Wording.suggest(chosen, names));
        }
        return options.get(names.indexOf(matches.get(0)));
    }

    @Override
    public Color color(String label, Color value) {
        addValue("color", label, value, Color.class);
        return entered(label, value, Color.class);
    }

    @Override
    public void progress(String label, float fraction) {
        add("progress", label).set("value", Json.number(fraction));
    }

    @Override
    public void plot(String label, float... series) {
        add("plot", label).set("value", typeOf(float[].class).write(series, scope));
    }

    private WidgetPass run() {
        component.get().editor(this);
        return this;
    }

    private ObjectNode add(String kind, String label) {
        return widgets.addObject().put("kind", kind).put("label", String.valueOf(label));
    }

    private ObjectNode addValue(String kind, String label, @Nullable Object value, Class<?> type) {
        values.putIfAbsent(label, value);
        return add(kind, label)
                .put("field", component.path() + "." + Printable.name(label))
                .set("value", typeOf(type).show(value, scope));
    }

    /** Whether this widget is the one to click or set. If several have the target's label, only the first is. */
    private boolean takes(String label) {
        boolean now = !worked && label.equals(target);
        worked |= now;
        return now;
    }

    private <T> T entered(String label, T value, Class<T> type) {
        if (given == null || !takes(label)) {
            return value;
        }
        Object entry = typeOf(type).read(given.asJson(typeOf(type)), null, scope);
        if (entry == null) {
            throw new BadValue("it cannot be null.");
        }
        return type.cast(entry);
    }

    private static ValueType typeOf(Class<?> type) {
        return requireNonNull(TypeRules.of(type));
    }
}
