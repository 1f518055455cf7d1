package dev.molt.internal.core.input;

import dev.molt.internal.core.rewind.NotRewound;

/**
 * The window's mode and the size of the game's view, as part of one frame's input. The window's own size is left out,
 * because scripts see only the view, which is the area of the game that is scaled to fit the window.
 *
 * @param viewWidth the view's width if it has been expanded to match the window's aspect ratio, or zero if the view has
 *     the size from molt.json
 */
@NotRewound
public record WindowState(boolean fullscreen, int viewWidth, int viewHeight) {
    public static final WindowState DEFAULT = new WindowState(false, 0, 0);
}
