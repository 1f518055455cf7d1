package dev.molt;

import java.util.List;

/**
 * An immediate-mode GUI for one component's panel in the inspector. {@link Component#editor} calls these methods each
 * time the panel is refreshed or the user operates a widget. A widget returns the value passed in, unless the user has
 * just changed it, so assign the result back: {@code speed = ui.slider("Speed", speed, 0, 10)}. Commands refer to a
 * widget by its label. Each interaction that changes the component's saved data is one undo step.
 */
public interface Inspector {
    /** Shows the standard widget for every property, nested objects and collections included. */
    void defaults();

    void label(String text);

    /** Shows a button, and returns whether it has just been clicked. */
    boolean button(String label);

    float slider(String label, float value, float min, float max);

    boolean checkbox(String label, boolean value);

    String text(String label, String value);

    /** Lets the user choose among the options, each shown as its {@code toString}, and returns the chosen one. */
    <T> T choice(String label, T value, List<? extends T> options);

    /** Lets the user choose among the enum's constants, and returns the chosen one. */
    default <E extends Enum<E>> E choice(String label, E value) {
        return choice(label, value, List.of(value.getDeclaringClass().getEnumConstants()));
    }

    Color color(String label, Color value);

    /** Shows a fraction from 0 to 1. */
    void progress(String label, float fraction);

    /** Shows a series of numbers. */
    void plot(String label, float... values);
}
