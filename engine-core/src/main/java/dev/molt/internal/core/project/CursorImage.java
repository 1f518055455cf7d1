package dev.molt.internal.core.project;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/**
 * A mouse cursor's image and its hotspot, which is the pixel that marks the mouse position.
 *
 * @param asset null for the system's arrow
 */
@NotRewound
public record CursorImage(@Nullable String asset, int hotspotX, int hotspotY) {
    public static final CursorImage ARROW = new CursorImage(null, 0, 0);
}
