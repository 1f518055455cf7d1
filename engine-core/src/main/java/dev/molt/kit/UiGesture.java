package dev.molt.kit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the player did to one control in one frame, such as dragging a slider. When the script then calls
 * {@code ui.slider("Volume", volume, 0, 1)}, the gesture is applied to {@code volume} to give the call's result.
 */
final class UiGesture {
    final List<UiCommand> commands = new ArrayList<>();
    boolean clicked;
    String typed = "";

    /** Where the mouse holds a slider, from 0 to 1 along its track. */
    @Nullable
    Float drag;

    /** The key that a rebinding control has been waiting for. */
    @Nullable
    String newKey;
}
