package dev.molt.kit;

import dev.molt.kit.UiLayout.Box;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Tracks which control has the keyboard and gamepad focus, and moves the focus between controls. */
final class UiFocus {
    private List<Box> controls = List.of();
    private int index;

    /**
     * Updates the focus for a new frame, whose controls are {@code next}. If most of the previous controls are gone,
     * this counts as another menu, and its first control gets the focus. Otherwise the focused control keeps it, or, if
     * that is gone, the control that now has its place in the list gets it.
     */
    void follow(List<Box> next) {
        List<String> ids = next.stream().map(box -> box.widget().id).toList();
        long kept =
                controls.stream().filter(box -> ids.contains(box.widget().id)).count();
        Box focused = box();
        if (focused == null || kept * 2 < controls.size()) {
            index = 0;
        } else if (ids.contains(focused.widget().id)) {
            index = ids.indexOf(focused.widget().id);
        } else {
            index = Math.max(0, Math.min(index, next.size() - 1));
        }
        controls = next;
    }

    List<Box> controls() {
        return controls;
    }

    @Nullable
    Box box() {
        return controls.isEmpty() ? null : controls.get(index);
    }

    /** The focused control's id, or an empty text. */
    String id() {
        return controls.isEmpty() ? "" : controls.get(index).widget().id;
    }

    boolean isOn(UiWidget.Kind kind) {
        return !controls.isEmpty() && controls.get(index).widget().kind == kind;
    }

    void set(Box box) {
        index = controls.indexOf(box);
    }

    /** Moves by that many controls, in the order in which the script listed them. */
    void step(int count) {
        index = Math.floorMod(index + count, controls.size());
    }

    /**
     * Moves to the nearest control in that direction, where one of x and y is 0 and the other 1 or -1. Up and down wrap
     * around.
     */
    void move(int x, int y) {
        Box from = controls.get(index);
        ToDoubleFunction<Box> ahead = box -> x != 0
                ? x * (box.centreX() - from.centreX()) - (box.width() + from.width()) / 2
                : y * (box.centreY() - from.centreY()) - (box.height() + from.height()) / 2;
        ToDoubleFunction<Box> aside = box -> x != 0
                ? Math.abs(box.centreY() - from.centreY())
                : Math.max(0, Math.abs(box.centreX() - from.centreX()) - (box.width() + from.width()) / 2 + 1);
        // Controls that touch may overlap by a rounding error.
        List<Box> candidates =
                controls.stream().filter(box -> ahead.applyAsDouble(box) > -0.5).toList();
        Comparator<Box> nearest =
                Comparator.comparingDouble(box -> ahead.applyAsDouble(box) + 2 * aside.applyAsDouble(box));
        if (candidates.isEmpty() && y != 0) {
            controls.stream()
                    .min(Comparator.comparingDouble(box -> y * box.centreY() + 2 * aside.applyAsDouble(box)))
                    .ifPresent(this::set);
        } else {
            candidates.stream().min(nearest).ifPresent(this::set);
        }
    }
}
