package dev.molt.internal.control.command;

import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Scope;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Place} of a widget in a script's own inspector, named by its label. Reading or setting it calls the
 * script's {@code editor} hook.
 */
final class WidgetPlace extends InnerPlace {
    private final ComponentPlace component;
    private final String label;

    private WidgetPlace(ComponentPlace component, String label) {
        super(component);
        this.component = component;
        this.label = label;
    }

    /**
     * Returns the place of the widget with that label. Returns null unless the component's {@code editor} hook shows
     * such a widget, and the widget has a value that can be set.
     */
    static @Nullable WidgetPlace find(ComponentPlace component, String label) {
        return WidgetPass.show(component).values().containsKey(label) ? new WidgetPlace(component, label) : null;
    }

    @Override
    Type type() {
        return Object.class;
    }

    @Override
    @Nullable
    Object get() {
        return WidgetPass.show(component).values().get(label);
    }

    @Override
    void set(@Nullable Object value) {
        throw new BadValue("a widget is set as a whole.");
    }

    @Override
    void assign(NewValue given, Scope scope) {
        WidgetPass.enter(component, label, given);
    }

    @Override
    boolean isSaved() {
        return true;
    }
}
