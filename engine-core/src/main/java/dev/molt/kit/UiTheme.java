package dev.molt.kit;

import dev.molt.Color;
import java.util.Objects;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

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
    private static final float MAX_LENGTH = 100_000;

    static UiTheme of(Ui ui) {
        Ui usual = new Ui();
        Vector2fc anchor = checked(ui, "anchor", ui.anchor, isAnchor(ui.anchor), usual.anchor, "two numbers from 0 to 1");
        return new UiTheme(
                new UiPage.Placement(anchor.x(), anchor.y(), size(ui, "width", ui.width, usual.width)),
                Objects.requireNonNullElse(ui.font, ""),
                size(ui, "textSize", ui.textSize, usual.textSize),
                size(ui, "titleSize", ui.titleSize, usual.titleSize),
                size(ui, "rowHeight", ui.rowHeight, usual.rowHeight),
                gap(ui, "spacing", ui.spacing, usual.spacing),
                gap(ui, "padding", ui.padding, usual.padding),
                gap(ui, "cornerRadius", ui.cornerRadius, usual.cornerRadius),
                color(ui, "textColor", ui.textColor, usual.textColor),
                color(ui, "panelColor", ui.panelColor, usual.panelColor),
                color(ui, "controlColor", ui.controlColor, usual.controlColor),
                color(ui, "focusColor", ui.focusColor, usual.focusColor),
                color(ui, "accentColor", ui.accentColor, usual.accentColor),
                color(ui, "backdropColor", ui.backdropColor, usual.backdropColor),
                Objects.requireNonNullElse(ui.focusSound, ""),
                Objects.requireNonNullElse(ui.clickSound, ""),
                Objects.requireNonNullElse(ui.keyPrompt, ""));
    }

    private static boolean isAnchor(@Nullable Vector2fc point) {
        return point != null && point.x() >= 0 && point.x() <= 1 && point.y() >= 0 && point.y() <= 1;
    }

    private static float size(Ui ui, String name, float value, float usual) {
        return checked(ui, name, value, value > 0 && value <= MAX_LENGTH, usual, "a number above 0, up to 100000");
    }

    private static float gap(Ui ui, String name, float value, float usual) {
        return checked(ui, name, value, value >= 0 && value <= MAX_LENGTH, usual, "a number from 0 to 100000");
    }

    private static Color color(Ui ui, String name, @Nullable Color value, Color usual) {
        return checked(ui, name, value, true, usual, "a colour");
    }

    private static <T> T checked(Ui ui, String name, @Nullable T value, boolean valid, T usual, String remedy) {
        if (value != null && valid) {
            return value;
        }
        ui.world().warn("The Ui of '" + ui.actor().name() + "' uses the default in place of its " + name + ". Give " + remedy + ".");
        return usual;
    }
}
