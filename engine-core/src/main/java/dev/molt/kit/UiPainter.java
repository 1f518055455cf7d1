package dev.molt.kit;

import dev.molt.Canvas;
import dev.molt.Canvas.Align;
import dev.molt.Color;
import dev.molt.kit.UiLayout.Box;
import dev.molt.kit.UiLayout.PanelBox;
import org.joml.Vector2fc;

/** Draws a layout. Text is measured only here, to fit it into the box that the layout has given it. */
final class UiPainter {
    /** How far a baseline lies below the middle of the capital letters, as a part of the text's size. */
    private static final float BASELINE = 0.36f;

    private final UiTheme theme;
    private final UiInteraction state;

    UiPainter(UiTheme theme, UiInteraction state) {
        this.theme = theme;
        this.state = state;
    }

    void paint(Canvas target, UiLayout layout, Vector2fc view) {
        Canvas canvas =
                theme.font().isEmpty() ? target.screen() : target.screen().font(theme.font());
        if (theme.backdropColor().a() > 0 && layout.panels().stream().anyMatch(PanelBox::hasControls)) {
            canvas.rect(0, 0, view.x(), view.y(), theme.backdropColor());
        }
        for (PanelBox panel : layout.panels()) {
            plate(canvas, panel.frame(), 0, theme.panelColor());
            panel.boxes().forEach(box -> widget(canvas, box));
        }
    }

    private void widget(Canvas canvas, Box box) {
        UiWidget widget = box.widget();
        if (widget.kind.isControl()) {
            background(canvas, box);
        }
        switch (widget.kind) {
            case TITLE -> line(canvas, box, theme.titleSize(), theme.accentColor());
            case LABEL -> line(canvas, box, theme.textSize(), theme.textColor());
            case BUTTON -> caption(canvas, box, theme.textColor());
            case DISABLED_BUTTON -> {
                plate(canvas, box, 0, faded(theme.controlColor()));
                caption(canvas, box, faded(theme.textColor()));
            }
            case TOGGLE -> toggle(canvas, box);
            case SLIDER -> slider(canvas, box);
            case TEXT_FIELD -> textField(canvas, box);
            default -> rebind(canvas, box);
        }
    }

    private void background(Canvas canvas, Box box) {
        boolean focused = state.hasFocus(box.widget());
        Color color = focused || state.isHovered(box.widget()) ? theme.focusColor() : theme.controlColor();
        if (focused) {
            plate(canvas, box, Math.max(1, box.scale() * theme.rowHeight() / 22), theme.accentColor());
        }
        plate(canvas, box, 0, state.isHeld(box.widget()) ? color.lerp(theme.accentColor(), 0.25f) : color);
    }

    private void toggle(Canvas canvas, Box box) {
        float height = Math.min(box.scale() * theme.rowHeight() * 0.5f, box.width() / 6);
        float left = box.x() + box.width() - box.inset() - 2 * height;
        float on = box.widget().fill;
        name(canvas, box, left);
        canvas.roundRect(
                left,
                box.centreY() - height / 2,
                2 * height,
                height,
                height / 2,
                on > 0 ? theme.accentColor() : well());
        canvas.circle(
                left + height * (0.5f + on),
                box.centreY(),
                height * 0.38f,
                on > 0 ? theme.controlColor() : theme.textColor());
    }

    private void slider(Canvas canvas, Box box) {
        float thickness = box.scale() * theme.rowHeight() / 7;
        float top = box.centreY() - thickness / 2;
        float filled = box.trackWidth() * box.widget().fill;
        name(canvas, box, box.valueX());
        canvas.roundRect(box.valueX(), top, box.trackWidth(), thickness, thickness / 2, well());
        canvas.roundRect(box.valueX(), top, filled, thickness, thickness / 2, theme.accentColor());
        canvas.circle(box.valueX() + filled, box.centreY(), thickness * 1.4f, theme.textColor());
        value(canvas, box, box.widget().value, box.valueX() + box.trackWidth() + box.inset(), theme.textColor());
    }

    private void textField(Canvas canvas, Box box) {
        String text = box.widget().value;
        float size = theme.textSize() * box.scale();
        float margin = box.inset() / 2;
        float width = box.x() + box.width() - margin - box.valueX();
        name(canvas, box, box.valueX());
        canvas.roundRect(
                box.valueX(),
                box.y() + margin,
                width,
                box.height() - 2 * margin,
                theme.cornerRadius() * box.scale() / 2,
                well());
        boolean focused = state.hasFocus(box.widget());
        float caret = focused ? canvas.textWidth(text.substring(0, state.editing.caretIn(text)), size) : 0;
        // A long text scrolls, so that the caret stays in sight.
        float left = box.valueX() + margin - Math.max(0, caret - (width - 3 * margin));
        canvas.push();
        canvas.clip(box.valueX(), box.y(), width, box.height());
        canvas.text(text, left, box.centreY() + BASELINE * size, size, theme.textColor());
        if (focused) {
            canvas.rect(left + caret, box.centreY() - size / 2, Math.max(1, size / 11), size, theme.accentColor());
        }
        canvas.pop();
    }

    private void rebind(Canvas canvas, Box box) {
        boolean listening = state.isListening(box.widget());
        name(canvas, box, box.valueX());
        value(canvas, box, listening ? theme.keyPrompt() : box.widget().value, box.valueX(), theme.accentColor());
    }

    private void line(Canvas canvas, Box box, float size, Color color) {
        text(canvas, box, box.widget().label, box.centreX(), box.width(), Align.CENTER, size, color);
    }

    private void caption(Canvas canvas, Box box, Color color) {
        text(
                canvas,
                box,
                box.widget().label,
                box.centreX(),
                box.width() - 2 * box.inset(),
                Align.CENTER,
                theme.textSize(),
                color);
    }

    /** Draws the label at the control's left, ending before {@code right}. */
    private void name(Canvas canvas, Box box, float right) {
        float left = box.x() + box.inset();
        text(
                canvas,
                box,
                box.widget().label,
                left,
                right - left - box.inset(),
                Align.LEFT,
                theme.textSize(),
                theme.textColor());
    }

    /** Draws the text at the control's right, beginning after {@code left}. */
    private void value(Canvas canvas, Box box, String text, float left, Color color) {
        float right = box.x() + box.width() - box.inset();
        text(canvas, box, text, right, right - left, Align.RIGHT, theme.textSize(), color);
    }

    /**
     * Draws the text centred vertically in the widget's box. The font shrinks if the text is wider than {@code room}.
     */
    private void text(
            Canvas canvas, Box box, String text, float x, float room, Align align, float fullSize, Color color) {
        if (text.isEmpty() || room <= 0) {
            return;
        }
        float size = fullSize * box.scale();
        size *= Math.min(1, room / canvas.textWidth(text, size));
        float firstLine = box.centreY() - (UiLayout.lineCount(text) - 1) * UiLayout.LINE_HEIGHT * size / 2;
        canvas.text(text, x, firstLine + BASELINE * size, size, color, align);
    }

    /** Fills the box, grown on each side by {@code border}. */
    private void plate(Canvas canvas, Box box, float border, Color color) {
        float radius = theme.cornerRadius() > 0 ? theme.cornerRadius() * box.scale() + border : 0;
        canvas.roundRect(
                box.x() - border, box.y() - border, box.width() + 2 * border, box.height() + 2 * border, radius, color);
    }

    /** Returns the background colour for the recessed parts of a control, such as a slider's track. */
    private Color well() {
        return theme.controlColor().lerp(theme.panelColor().withAlpha(1), 0.85f);
    }

    private static Color faded(Color color) {
        return color.withAlpha(color.a() * 0.4f);
    }
}
