/**
 * The sprite sheets that Aseprite and TexturePacker export as JSON, as immutable data. Begin at {@code SheetReader}.
 */
@NullMarked
package dev.molt.internal.core.sheet;

import org.jspecify.annotations.NullMarked;
