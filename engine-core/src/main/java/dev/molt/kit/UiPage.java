package dev.molt.kit;

import dev.molt.MoltException;
import dev.molt.kit.UiWidget.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the widgets of one frame into panels, rows and columns, and gives each its id. */
final class UiPage {
    record Placement(float anchorX, float anchorY, float width) {
        static Placement checked(float anchorX, float anchorY, float width) {
            if (!(anchorX >= 0 && anchorX <= 1 && anchorY >= 0 && anchorY <= 1 && width > 0 && Float.isFinite(width))) {
                throw new MoltException("A panel cannot have the anchors " + anchorX + ", " + anchorY
                        + " and the width " + width + ". Give anchors from 0 to 1, and a width in pixels above 0.");
            }
            return new Placement(anchorX, anchorY, width);
        }
    }

    /** A panel and its widgets. If {@code placement} is null, the {@link Ui}'s own anchor and width apply. */
    record Panel(@Nullable Placement placement, UiWidget content) {}

    final List<Panel> panels = new ArrayList<>();

    /** Whether a script has called {@link Ui#back} in this frame. */
    boolean wantsBack;

    private final List<String> names = new ArrayList<>();

    /** The row or column that takes the next widget. */
    private UiWidget parent = emptyColumn();

    UiPage() {
        panels.add(new Panel(null, parent));
    }

    static UiPage sample() {
        UiPage page = new UiPage();
        page.add(Kind.TITLE, "Title");
        page.add(Kind.LABEL, "A label");
        page.add(Kind.SLIDER, "Slider").fill = 0.6f;
        page.add(Kind.TOGGLE, "Toggle").fill = 1;
        page.add(Kind.TEXT_FIELD, "Text field").value = "Text";
        page.nest(page.add(Kind.ROW, ""), () -> {
            page.add(Kind.BUTTON, "Button");
            page.add(Kind.DISABLED_BUTTON, "Disabled");
        });
        return page;
    }

    /**
     * Adds a widget to the current row or column, and returns it. Its id is made of its kind and its label without
     * digits, so that "Retry (3)" is still the same button as "Retry (2)". Widgets that would get the same id are
     * numbered in order.
     */
    UiWidget add(Kind kind, @Nullable String label) {
        if (label == null) {
            throw new MoltException("A widget's label is null. Give a text, which may be empty.");
        }
        StringBuilder name = new StringBuilder(kind.name()).append(' ');
        label.codePoints().filter(letter -> !Character.isDigit(letter)).forEach(name::appendCodePoint);
        UiWidget widget = new UiWidget(kind, label, name + " " + Collections.frequency(names, name.toString()));
        names.add(name.toString());
        parent.children.add(widget);
        return widget;
    }

    void panel(Placement placement, Runnable body) {
        UiWidget content = emptyColumn();
        panels.add(new Panel(placement, content));
        nest(content, body);
    }

    void nest(UiWidget container, Runnable body) {
        UiWidget outer = parent;
        parent = container;
        try {
            body.run();
        } finally {
            parent = outer;
        }
    }

    private static UiWidget emptyColumn() {
        return new UiWidget(Kind.COLUMN, "", "");
    }
}
