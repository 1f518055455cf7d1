package dev.molt.kit;

import dev.molt.Input;
import dev.molt.kit.UiLayout.Box;
import dev.molt.kit.UiWidget.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Turns a frame's input into moves of the focus and gestures on controls, and hides what it has used from the game. */
final class UiInteraction {
    private static final String CLICK = "mouse-left";

    /**
     * The seconds after which a control that is waiting for a new key binding gives up. A gamepad has no other way to
     * cancel, as any of its buttons could be the new binding.
     */
    private static final float REBIND_PATIENCE = 5;

    final TextEditing editing = new TextEditing();

    private final UiKeyReader keys = new UiKeyReader();
    private final UiFocus focus = new UiFocus();
    private final Map<String, UiGesture> gestures = new LinkedHashMap<>();
    private final Vector2f lastMouse = new Vector2f(Float.NaN);

    /**
     * The last known duration of a frame in real seconds. It is kept because {@code dt} is 0 at a time scale of 0, when
     * a held key must still repeat in a pause menu.
     */
    private float frameSeconds = 1 / 60f;

    private boolean navigation = true;
    private boolean back;
    private boolean focusMoved;
    private String hoveredId = "";

    /** The control that is held down, and the key or button that holds it. */
    private String heldId = "";

    private String heldKey = "";

    /** The rebinding control that waits for a key. */
    private String listeningId = "";

    private float listenedSeconds;

    void takeInput(Input input, UiLayout shown, boolean withNavigation, float seconds) {
        frameSeconds = seconds > 0 ? seconds : frameSeconds;
        navigation = withNavigation;
        dropGestures();
        keys.beginFrame(input, frameSeconds);
        focus.follow(shown.controls());
        String focusedBefore = focus.id();
        if (!listeningId.isEmpty() && listeningId.equals(focus.id())) {
            listen(input);
        } else {
            listeningId = "";
            readMouse(input, shown);
            if (navigation && shown.wantsBack()) {
                back = keys.take(input, UiCommand.BACK) != null;
            }
            boolean typing = focus.isOn(Kind.TEXT_FIELD) && isFocusShown();
            if (typing) {
                readText(input);
            }
            if (navigation && focus.box() != null) {
                navigate(input);
                keys.hideLeftSticks(input);
            }
            followHeldControl(input, shown);
            if (typing) {
                keys.takePresses(input, key -> !key.startsWith("mouse-") && !key.startsWith("pad"));
            }
        }
        focusMoved = !focus.id().equals(focusedBefore);
        editing.follow(focus.id());
        keys.hideTakenKeys(input);
    }

    /** Returns what the player did to the widget in this frame, such as a click. If nothing, the gesture is empty. */
    UiGesture gestureOn(UiWidget widget) {
        return Objects.requireNonNullElseGet(gestures.get(widget.id), UiGesture::new);
    }

    /**
     * Returns whether "back" was pressed, and clears that. Only the first caller sees the press, so it closes one menu,
     * and not also the parent menu that then shows.
     */
    boolean takeBack() {
        boolean pressed = back;
        back = false;
        return pressed;
    }

    void dropGestures() {
        gestures.clear();
        back = false;
    }

    boolean clicked() {
        return back || gestures.values().stream().anyMatch(gesture -> gesture.clicked || gesture.newKey != null);
    }

    boolean focusMoved() {
        return focusMoved;
    }

    String focusedLabel() {
        Box box = focus.box();
        return box == null || !isFocusShown() ? "" : box.widget().label;
    }

    /** The actions of the menu's rebinding controls. */
    List<String> actionsShown() {
        return focus.controls().stream()
                .map(Box::widget)
                .filter(widget -> widget.kind == Kind.REBIND)
                .map(widget -> widget.action)
                .toList();
    }

    boolean hasFocus(UiWidget widget) {
        return isFocusShown() && widget.id.equals(focus.id());
    }

    boolean isHovered(UiWidget widget) {
        return widget.id.equals(hoveredId);
    }

    boolean isHeld(UiWidget widget) {
        return widget.id.equals(heldId);
    }

    boolean isListening(UiWidget widget) {
        return widget.id.equals(listeningId);
    }

    /**
     * Whether the focused control is shown as focused. With navigation off, that is true only for a text field that the
     * player has clicked.
     */
    private boolean isFocusShown() {
        return navigation || editing.wasClicked(focus.id());
    }

    private void listen(Input input) {
        keys.hideLeftSticks(input);
        input.consumeTyped();
        List<String> pressed = keys.takePresses(input, key -> true);
        listenedSeconds += frameSeconds;
        if (!pressed.isEmpty() && !pressed.contains("escape")) {
            gesture(listeningId).newKey = pressed.get(0);
        }
        if (!pressed.isEmpty() || listenedSeconds > REBIND_PATIENCE) {
            listeningId = "";
        }
    }

    private void readMouse(Input input, UiLayout shown) {
        Vector2fc mouse = input.mouseInView();
        Box under = shown.controlAt(mouse);
        boolean moved = lastMouse.isFinite() && !lastMouse.equals(mouse);
        lastMouse.set(mouse);
        if (moved || !navigation) {
            hoveredId = under == null ? "" : under.widget().id;
        }
        // Hovering moves the focus, but never into or out of a text field. Otherwise a nudge of the mouse could start
        // or interrupt typing.
        if (moved
                && under != null
                && heldId.isEmpty()
                && !focus.isOn(Kind.TEXT_FIELD)
                && under.widget().kind != Kind.TEXT_FIELD) {
            focus.set(under);
        }
        if (input.pressed(UiKeyReader.raw(CLICK))) {
            editing.click(under != null && under.widget().kind == Kind.TEXT_FIELD ? under.widget().id : "");
        }
        if (shown.panelAt(mouse) != null) {
            keys.takePress(input, "mouse-right");
            keys.takePress(input, "mouse-middle");
            if (keys.takePress(input, CLICK) && under != null) {
                focus.set(under);
                // Drag a slider only if the click is on its track. A click on its label would otherwise set it to its
                // minimum.
                if (under.widget().kind != Kind.SLIDER || under.isOnTrack(mouse)) {
                    hold(CLICK);
                }
            }
        }
    }

    private void readText(Input input) {
        UiGesture gesture = gesture(focus.id());
        gesture.typed = input.typed();
        input.consumeTyped();
        TextEditing.COMMANDS.stream()
                .filter(command -> keys.take(input, command) != null)
                .forEach(gesture.commands::add);
        if (!navigation && (keys.take(input, UiCommand.ACCEPT) != null || keys.take(input, UiCommand.BACK) != null)) {
            editing.click("");
        }
    }

    private void navigate(Input input) {
        String before = focus.id();
        if (!focus.isOn(Kind.TEXT_FIELD)) {
            sideways(input, UiCommand.LEFT, -1);
            sideways(input, UiCommand.RIGHT, 1);
        }
        if (keys.take(input, UiCommand.UP) != null) {
            focus.move(0, -1);
        }
        if (keys.take(input, UiCommand.DOWN) != null) {
            focus.move(0, 1);
        }
        if (keys.take(input, UiCommand.NEXT) != null) {
            focus.step(input.down(UiKeyReader.raw("shift")) ? -1 : 1);
        }
        String accept = keys.take(input, UiCommand.ACCEPT);
        if (accept == null && !focus.isOn(Kind.TEXT_FIELD)) {
            accept = keys.take(input, UiCommand.SPACE);
        }
        if (accept != null && (focus.isOn(Kind.SLIDER) || focus.isOn(Kind.TEXT_FIELD))) {
            // A slider or a text field has nothing to click, so there the accept key (such as Enter) moves the focus to
            // the next control.
            focus.step(1);
        } else if (accept != null) {
            hold(accept);
        }
        if (!focus.id().equals(before)) {
            hoveredId = "";
        }
    }

    private void sideways(Input input, UiCommand command, int x) {
        if (keys.take(input, command) == null) {
            return;
        }
        if (focus.isOn(Kind.SLIDER)) {
            gesture(focus.id()).commands.add(command);
        } else {
            focus.move(x, 0);
        }
    }

    private void hold(String key) {
        heldId = focus.id();
        heldKey = key;
    }

    /**
     * Handles the control that is held down: it drags a slider, or reports a click when the key or mouse button is
     * released. Waiting for the release means that a scene which a button opens never finds that key still down.
     */
    private void followHeldControl(Input input, UiLayout shown) {
        Box box = focus.box();
        if (box == null || !box.widget().id.equals(heldId)) {
            heldId = "";
            return;
        }
        boolean byMouse = heldKey.equals(CLICK);
        boolean released = input.released(UiKeyReader.raw(heldKey));
        if (byMouse && box.widget().kind == Kind.SLIDER) {
            gesture(heldId).drag = (lastMouse.x - box.valueX()) / box.trackWidth();
        } else if (released && (!byMouse || box.equals(shown.controlAt(lastMouse)))) {
            gesture(heldId).clicked = true;
            listeningId = box.widget().kind == Kind.REBIND ? heldId : "";
            listenedSeconds = 0;
        }
        if (released || !input.down(UiKeyReader.raw(heldKey))) {
            heldId = "";
        }
    }

    private UiGesture gesture(String id) {
        return gestures.computeIfAbsent(id, absent -> new UiGesture());
    }
}
