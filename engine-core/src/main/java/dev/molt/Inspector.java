package dev.molt;

import java.util.List;

/**
 * An immediate-mode editor for one component: {@link Component#editor} calls these each time it is shown or used.
 * A widget returns its value, which is the one passed in unless somebody has just changed it, so assign the result
 * back. A label names its widget in commands. A use that changes the component's saved data is one undo step.
 */
public interface Inspector {
    /** An editor for every property, nested objects and collections included. */
    void defaults();

    void label(String text);

    /** Whether it has just been clicked. */
    boolean button(String label);

    float slider(String label, float value, float min, float max);

    boolean checkbox(String label, boolean value);

    String text(String label, String value);

    /** One of the options, each shown as its {@code toString}. */
    <T> T choice(String label, T value, List<? extends T> options);

    /** One of the enum's constants. */
    default <E extends Enum<E>> E choice(String label, E value) {
        return choice(label, value, List.of(value.getDeclaringClass().getEnumConstants()));
    }

    Color color(String label, Color value);

    /** Shows a fraction from 0 to 1. */
    void progress(String label, float fraction);

    /** Shows a series of numbers. */
    void plot(String label, float... values);
}
