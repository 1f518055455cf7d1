package dev.molt.internal.core.input;

import dev.molt.internal.core.rewind.NotRewound;

/**
 * What the window contributes to one frame's input. The window's own size is not part of it, because scripts see only
 * the view.
 *
 * @param viewWidth the width of a view that has expanded to the window's shape, or zero if the view has the size from
 *     molt.json
 */
@NotRewound
public record WindowState(boolean fullscreen, int viewWidth, int viewHeight) {
    public static final WindowState DEFAULT = new WindowState(false, 0, 0);
}
