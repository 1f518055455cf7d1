package dev.molt.kit;

import dev.molt.kit.UiWidget.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * The places of a page's widgets in the view. They follow from the page, the theme and the view's size alone. No text
 * is measured, as fonts differ between machines and back ends, and a replay's click must land on the same widget.
 */
record UiLayout(List<PanelBox> panels, boolean wantsBack) {
    /** The distance between two baselines, as a multiple of the text's size, as the canvas has it. */
    static final float LINE_HEIGHT = 1.2f;

    /**
     * A widget's rectangle in the view. {@code scale} multiplies each of the theme's lengths, and is below 1 in a panel
     * that was shrunk to fit the view.
     */
    record Box(UiWidget widget, float x, float y, float width, float height, float scale) {
        boolean contains(Vector2fc point) {
            return point.x() >= x && point.x() < x + width && point.y() >= y && point.y() < y + height;
        }

        float centreX() {
            return x + width / 2;
        }

        float centreY() {
            return y + height / 2;
        }

        /** The gap between a control's edge and its content. */
        float inset() {
            return Math.min(height * 0.3f, width * 0.05f);
        }

        /**
         * Returns the x at which a slider's track or a text field's text begins. The label is drawn to the left of it.
         */
        float valueX() {
            return x + (widget.label.isEmpty() ? inset() : width * 0.4f);
        }

        /** Returns the length of a slider's track. The slider's value is drawn to the right of the track. */
        float trackWidth() {
            return x + width * 0.8f - valueX();
        }

        boolean isOnTrack(Vector2fc point) {
            return point.x() >= valueX() - inset() && point.x() <= valueX() + trackWidth() + inset();
        }
    }

    record PanelBox(Box frame, List<Box> boxes) {
        boolean hasControls() {
            return boxes.stream()
                    .anyMatch(box -> box.widget.kind.isControl() || box.widget.kind == Kind.DISABLED_BUTTON);
        }
    }

    static UiLayout of(UiPage page, UiTheme theme, Vector2fc view) {
        List<PanelBox> panels = page.panels.stream()
                .filter(panel -> !panel.content().children.isEmpty())
                .map(panel -> place(panel, theme, view))
                .toList();
        return new UiLayout(panels, page.wantsBack);
    }

    List<Box> controls() {
        return panels.stream()
                .flatMap(panel -> panel.boxes.stream())
                .filter(box -> box.widget.kind.isControl())
                .toList();
    }

    /**
     * Returns the frontmost panel at the point, or null. Panels without controls, such as a score display, are ignored,
     * so that clicks pass through them.
     */
    @Nullable
    PanelBox panelAt(Vector2fc point) {
        return panels.stream()
                .filter(panel -> panel.frame.contains(point) && panel.hasControls())
                .reduce((behind, inFront) -> inFront)
                .orElse(null);
    }

    @Nullable
    Box controlAt(Vector2fc point) {
        PanelBox panel = panelAt(point);
        return panel == null
                ? null
                : panel.boxes.stream()
                        .filter(box -> box.widget.kind.isControl() && box.contains(point))
                        .findFirst()
                        .orElse(null);
    }

    private static PanelBox place(UiPage.Panel panel, UiTheme theme, Vector2fc view) {
        UiPage.Placement placement = Objects.requireNonNullElse(panel.placement(), theme.placement());
        float padding = Math.min(theme.padding(), placement.width() / 4);
        float width = placement.width();
        float height = heightOf(panel.content(), theme) + 2 * padding;
        float scale = Math.min(1, Math.min(view.x() / (width + 2 * padding), view.y() / (height + 2 * padding)));
        float gap = padding * scale;
        float x = gap + (view.x() - width * scale - 2 * gap) * placement.anchorX();
        float y = gap + (view.y() - height * scale - 2 * gap) * placement.anchorY();
        Box frame = new Box(panel.content(), x, y, width * scale, height * scale, scale);
        List<Box> boxes = new ArrayList<>();
        fill(
                new Box(panel.content(), x + gap, y + gap, frame.width - 2 * gap, frame.height - 2 * gap, scale),
                theme,
                boxes);
        return new PanelBox(frame, boxes);
    }

    /** Adds the box to the list, or for a row or column, the boxes of its parts. */
    private static void fill(Box box, UiTheme theme, List<Box> boxes) {
        List<UiWidget> parts = box.widget.children;
        float gap = theme.spacing() * box.scale;
        if (box.widget.kind == Kind.ROW) {
            float between = Math.min(gap, box.width / (2 * parts.size()));
            float stride = (box.width + between) / parts.size();
            for (int i = 0; i < parts.size(); i++) {
                fill(
                        new Box(parts.get(i), box.x + i * stride, box.y, stride - between, box.height, box.scale),
                        theme,
                        boxes);
            }
        } else if (box.widget.kind == Kind.COLUMN) {
            float y = box.y;
            for (UiWidget part : parts) {
                float height = heightOf(part, theme) * box.scale;
                fill(new Box(part, box.x, y, box.width, height, box.scale), theme, boxes);
                y += height + gap;
            }
        } else {
            boxes.add(box);
        }
    }

    private static float heightOf(UiWidget widget, UiTheme theme) {
        int lines = lineCount(widget.label);
        double[] parts = widget.children.stream()
                .mapToDouble(part -> heightOf(part, theme))
                .toArray();
        return switch (widget.kind) {
            case ROW -> (float) Arrays.stream(parts).max().orElse(0);
            case COLUMN -> (float) Arrays.stream(parts).sum() + Math.max(0, parts.length - 1) * theme.spacing();
            case TITLE -> lines * LINE_HEIGHT * theme.titleSize();
            case LABEL -> lines * LINE_HEIGHT * theme.textSize();
            default -> theme.rowHeight() + (lines - 1) * LINE_HEIGHT * theme.textSize();
        };
    }

    static int lineCount(String text) {
        return 1 + (int) text.chars().filter(letter -> letter == '\n').count();
    }
}
