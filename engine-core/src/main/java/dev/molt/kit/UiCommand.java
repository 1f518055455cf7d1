package dev.molt.kit;

import java.util.List;

/** What a key or a pad's button means in a menu. */
enum UiCommand {
    UP(List.of("up"), List.of("up", "left-stick-up")),
    DOWN(List.of("down"), List.of("down", "left-stick-down")),
    LEFT(List.of("left"), List.of("left", "left-stick-left")),
    RIGHT(List.of("right"), List.of("right", "left-stick-right")),
    NEXT(List.of("tab"), List.of()),
    ACCEPT(List.of("enter"), List.of("a")),
    /** Activates the focused control, as {@link #ACCEPT} does, except in a text field. */
    SPACE(List.of("space"), List.of()),
    BACK(List.of("escape"), List.of("b")),
    HOME(List.of("home"), List.of()),
    END(List.of("end"), List.of()),
    BACKSPACE(List.of("backspace"), List.of("y")),
    DELETE(List.of("delete"), List.of()),
    ADD_LETTER(List.of(), List.of("x")),
    NEXT_LETTER(List.of(), List.of("right-shoulder")),
    PREVIOUS_LETTER(List.of(), List.of("left-shoulder"));

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> keys;

    /**
     * The gamepad buttons for this command. Their names have no prefix such as "pad-" or "pad2-", as any gamepad may
     * operate a menu.
     */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> padButtons;

    UiCommand(List<String> keys, List<String> padButtons) {
        this.keys = keys;
        this.padButtons = padButtons;
    }

    boolean repeats() {
        return this != ACCEPT && this != SPACE && this != BACK;
    }
}
