package dev.molt.internal.core.world;

import dev.molt.internal.core.project.CursorImage;
import org.jspecify.annotations.Nullable;

/**
 * What a window should show around the game's picture, from molt.json and the scripts' calls together.
 *
 * @param icon an asset's name, or null for the system's icon
 */
public record WindowLook(String title, @Nullable String icon, CursorImage cursor, boolean cursorVisible) {}
