package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Hook;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Place} of a component. A path continues from it to a field, or to the {@code enabled} flag. */
final class ComponentPlace extends Place {
    static final String ENABLED = "enabled";

    private final Slot slot;

    ComponentPlace(Slot slot) {
        this.slot = slot;
    }

    @Override
    Type type() {
        return Component.class;
    }

    @Override
    Component get() {
        Component component = slot.component();
        if (component == null) {
            throw parked(slot);
        }
        return component;
    }

    static MoltException parked(Slot slot) {
        if (slot.actor().isPlaceholder()) {
            return new MoltException(slot + " is parked, as the prefab '"
                    + requireNonNull(slot.actor().link()).prefabName()
                    + "' is missing or broken, or lacks this actor. 'log' says more.");
        }
        return new MoltException(
                slot + " is parked, as its script is missing or does not load. 'status' shows the errors.");
    }

    @Override
    void set(@Nullable Object value) {
        throw new MoltException("Name one of the fields of " + slot + ".");
    }

    @Override
    boolean isSaved() {
        return true;
    }

    @Override
    LiveActor owner() {
        return slot.actor();
    }

    @Override
    Object holder() {
        return slot;
    }

    /** The component's path, as a command names it. */
    String path() {
        return "#" + slot.actor().id() + "." + Printable.name(slot.scriptName());
    }

    @Override
    Collection<String> childNames() {
        return Stream.concat(super.childNames().stream(), Stream.of(ENABLED))
                .distinct()
                .toList();
    }

    @Override
    Place child(String step) {
        if (slot.component() == null) {
            throw parked(slot);
        }
        if (!step.equals(ENABLED) || super.childNames().contains(ENABLED)) {
            // Look for the name among the component's properties first, then among the labels of the widgets that its
            // editor hook shows, and last among its other fields.
            boolean hasOwnEditor = requireNonNull(slot.script()).overrides(Hook.EDITOR);
            Place widget =
                    hasOwnEditor && !Layout.of(get().getClass()).properties().containsKey(step)
                            ? WidgetPlace.find(this, step)
                            : null;
            return widget != null ? widget : super.child(step);
        }
        return new InnerPlace(this) {
            @Override
            Type type() {
                return boolean.class;
            }

            @Override
            Object get() {
                return slot.enabled();
            }

            @Override
            void set(@Nullable Object value) {
                slot.setEnabled(Boolean.TRUE.equals(value));
            }

            @Override
            boolean isSaved() {
                return true;
            }
        };
    }
}
