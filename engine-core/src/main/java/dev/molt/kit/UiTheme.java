package dev.molt.kit;

import dev.molt.Color;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Vector2fc;

/** A {@link Ui}'s properties, with the default in place of each bad one, so that a menu always stays usable. */
record UiTheme(
        UiPage.Placement placement,
        String font,
        float textSize,
        float titleSize,
        float rowHeight,
        float spacing,
        float padding,
        float cornerRadius,
        Color textColor,
        Color panelColor,
        Color controlColor,
        Color focusColor,
        Color accentColor,
        Color backdropColor,
        String focusSound,
        String clickSound,
        String keyPrompt) {
    private static final int MAX_LENGTH = 100_000;

    static UiTheme of(Ui ui) {
        Vector2fc anchor = checked(ui, "anchor", each -> each.anchor, UiTheme::isAnchor, "two numbers from 0 to 1");
        return new UiTheme(
                new UiPage.Placement(anchor.x(), anchor.y(), size(ui, "width", each -> each.width)),
                Objects.requireNonNullElse(ui.font, ""),
                size(ui, "textSize", each -> each.textSize),
                size(ui, "titleSize", each -> each.titleSize),
                size(ui, "rowHeight", each -> each.rowHeight),
                gap(ui, "spacing", each -> each.spacing),
                gap(ui, "padding", each -> each.padding),
                gap(ui, "cornerRadius", each -> each.cornerRadius),
                color(ui, "textColor", each -> each.textColor),
                color(ui, "panelColor", each -> each.panelColor),
                color(ui, "controlColor", each -> each.controlColor),
                color(ui, "focusColor", each -> each.focusColor),
                color(ui, "accentColor", each -> each.accentColor),
                color(ui, "backdropColor", each -> each.backdropColor),
                Objects.requireNonNullElse(ui.focusSound, ""),
                Objects.requireNonNullElse(ui.clickSound, ""),
                Objects.requireNonNullElse(ui.keyPrompt, ""));
    }

    private static boolean isAnchor(Vector2fc point) {
        return point.x() >= 0 && point.x() <= 1 && point.y() >= 0 && point.y() <= 1;
    }

    private static float size(Ui ui, String name, Function<Ui, Float> property) {
        return checked(
                ui, name, property, value -> value > 0 && value <= MAX_LENGTH, "a number above 0, up to " + MAX_LENGTH);
    }

    private static float gap(Ui ui, String name, Function<Ui, Float> property) {
        return checked(
                ui, name, property, value -> value >= 0 && value <= MAX_LENGTH, "a number from 0 to " + MAX_LENGTH);
    }

    private static Color color(Ui ui, String name, Function<Ui, Color> property) {
        return checked(ui, name, property, value -> true, "a colour");
    }

    /**
     * Returns the property's value if it is valid. If it is invalid, or a scene or a command has set it to null, this
     * logs a warning and returns the default.
     */
    private static <T> T checked(Ui ui, String name, Function<Ui, T> property, Predicate<T> valid, String remedy) {
        T value = property.apply(ui);
        if (value != null && valid.test(value)) {
            return value;
        }
        ui.world()
                .warn("The Ui of '" + ui.actor().name() + "' uses the default in place of its " + name + ". Give "
                        + remedy + ".");
        return property.apply(new Ui());
    }
}
