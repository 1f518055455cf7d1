package dev.molt.kit;

import java.util.ArrayList;
import java.util.List;

/** One widget that a script has listed in one frame. It holds what to show, but not where. */
final class UiWidget {
    enum Kind {
        ROW,
        COLUMN,
        TITLE,
        LABEL,
        DISABLED_BUTTON,
        BUTTON,
        TOGGLE,
        SLIDER,
        TEXT_FIELD,
        REBIND;

        /** Whether the player can operate this kind of widget. */
        boolean isControl() {
            return compareTo(BUTTON) >= 0;
        }
    }

    final Kind kind;
    final String label;

    /** Identifies the widget from one frame to the next, although each frame creates a new object for it. */
    final String id;

    final List<UiWidget> children = new ArrayList<>();

    /** The text beside the label: a slider's number, a field's text or an action's keys. */
    String value = "";

    /** How far a slider or toggle is filled, from 0 to 1. */
    float fill;

    /** The action of a rebinding control. */
    String action = "";

    UiWidget(Kind kind, String label, String id) {
        this.kind = kind;
        this.label = label;
        this.id = id;
    }
}
